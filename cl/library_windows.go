package cl

import (
	"fmt"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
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

// libraryAt names the file that an address lies in, or returns "".
func libraryAt(address uintptr) string {
	const flags = windows.GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | windows.GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT
	var module windows.Handle
	if windows.GetModuleHandleEx(flags, *(**uint16)(unsafe.Pointer(&address)), &module) != nil {
		return ""
	}
	name := make([]uint16, windows.MAX_LONG_PATH)
	length, _ := windows.GetModuleFileName(module, &name[0], uint32(len(name)))
	return windows.UTF16ToString(name[:length])
}
