package cl

import (
	"path/filepath"
	"slices"
	"strings"
)

// loaderAddress is an address in the loader, if calls go through one.
var loaderAddress uintptr

// LoaderPath returns the file of the ICD loader, or "" if calls do not go through one.
func LoaderPath() string { return pathOf(loaderAddress) }

// DriverPath returns the file of the platform's driver, or "" if the system cannot tell.
// Layers are no part of the answer, as they leave a platform's own dispatch table alone.
func (p Platform) DriverPath() string {
	if !p.isICD() {
		return pathOf(Funcs[clGetPlatformInfo].address)
	}
	if path := pathOf(dispatchEntry(uintptr(p), &Funcs[clGetPlatformInfo])); path != "" {
		return path
	}
	// A driver of cl_khr_icd 2.0 may leave the table empty.
	return pathOf(uintptr(dispatchTable(uintptr(p))))
}

func (p Platform) isICD() bool {
	extensions, _ := Text(p.Info(InfoPlatformExtensions))
	return slices.Contains(strings.Fields(extensions), "cl_khr_icd")
}

func pathOf(address uintptr) string {
	if address == 0 {
		return ""
	}
	path := libraryAt(address)
	if absolute, err := filepath.Abs(path); path != "" && err == nil {
		return absolute
	}
	return path
}
