package cl

import (
	"fmt"
	"syscall"
)

var loaderNames = []string{"OpenCL.dll"}

func openLibrary(name string) (uintptr, error) {
	library, err := syscall.LoadLibrary(name)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", name, err)
	}
	return uintptr(library), nil
}

// symbol returns 0 for a name that the library lacks.
func symbol(library uintptr, name string) uintptr {
	address, _ := syscall.GetProcAddress(syscall.Handle(library), name)
	return address
}
