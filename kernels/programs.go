package kernels

import _ "embed" // for the sources

// Stamp is a small program whose options change what it stores and which kernels it has.
//
//go:embed stamp.cl
var Stamp string

// WorkItems has kernels in which each work-item stores where it is, and kernels that are only asked about.
//
//go:embed work_items.cl
var WorkItems string

// Reports has the functions with which a kernel stores what its arguments are.
//
//go:embed reports.cl
var Reports string

// Pipes has the kernels "produce" and "consume", which move words into a pipe and out of it.
//
//go:embed pipes.cl
var Pipes string

// NewestLanguage returns the option that builds for OpenCL C 3.0, or for 2.0 on an older device.
func NewestLanguage(isOpenCL3 bool) string {
	if isOpenCL3 {
		return "-cl-std=CL3.0"
	}
	return "-cl-std=CL2.0"
}

// Signatures has kernels that are there for their declarations.
//
//go:embed signatures.cl
var Signatures string
