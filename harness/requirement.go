package harness

import (
	"fmt"
	"slices"

	"github.com/clconform/clconform/cl"
)

// Requirement is something optional that a case needs. Without it, the case is skipped.
type Requirement struct {
	What string // completes "the device lacks ..."
	// Met may call [Must], as a query that fails is not a missing feature.
	Met func(*Device) bool
}

// Needs is a list of requirements.
type Needs []Requirement

// Has reports whether a requirement is on the list.
func (needs Needs) Has(wanted Requirement) bool {
	return slices.ContainsFunc(needs, func(need Requirement) bool { return need.What == wanted.What })
}

// OpenCL requires a version of both the device and its platform.
func OpenCL(major, minor int) Requirement {
	return Requirement{fmt.Sprintf("OpenCL %d.%d", major, minor), func(d *Device) bool { return d.AtLeast(major, minor) }}
}

// Extension requires a device extension.
func Extension(name string) Requirement {
	return Requirement{name, func(d *Device) bool { return d.HasExtension(name) }}
}

// The optional features.
var (
	Images     = Requirement{"images", func(d *Device) bool { return d.images.get() }}
	Compiler   = Requirement{"a compiler", func(d *Device) bool { return d.compiler.get() }}
	FP16       = Requirement{"fp16", func(d *Device) bool { return d.HasExtension("cl_khr_fp16") }}
	FP64       = Requirement{"fp64", func(d *Device) bool { return d.HasExtension("cl_khr_fp64") }}
	Int64      = Requirement{"64-bit integers", func(d *Device) bool { return !d.Embedded || d.HasExtension("cles_khr_int64") }}
	SubDevices = Requirement{"sub-devices", func(d *Device) bool { return d.subDevices.get() }}
	OutOfOrder = Requirement{"out-of-order queues", func(d *Device) bool { return d.QueueModes&cl.QueueOutOfOrderExecModeEnable != 0 }}
	TwoDevices = Requirement{"a second device on its platform", func(d *Device) bool { return d.paired.get() }}
	// LittleEndian is for tests whose model reads the bytes that a kernel computes with.
	LittleEndian = Requirement{"little-endian byte order", func(d *Device) bool { return d.littleEndian.get() }}
)

// listedFeatures are those that "clconform devices" says a device lacks.
var listedFeatures = Needs{Images, Compiler, FP16, FP64, Int64, OutOfOrder, SubDevices}

func (needs Needs) lackedBy(d *Device) (lacks []string) {
	for _, need := range needs {
		_ = catch(func() { // what is not known is not lacking
			if !need.Met(d) {
				lacks = append(lacks, need.What)
			}
		})
	}
	return lacks
}
