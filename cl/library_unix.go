//go:build unix

package cl

import (
	"runtime"
	"unsafe"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

var loaderNames = func() []string {
	if runtime.GOOS == "darwin" {
		return []string{"/System/Library/Frameworks/OpenCL.framework/OpenCL"}
	}
	return []string{"libOpenCL.so.1", "libOpenCL.so"}
}()

func openLibrary(name string) (uintptr, error) {
	return purego.Dlopen(name, purego.RTLD_LAZY|purego.RTLD_LOCAL)
}

// symbol returns 0 for a name that the library lacks.
func symbol(library uintptr, name string) uintptr {
	address, _ := purego.Dlsym(library, name)
	return address
}

// libraryAt names the file that an address lies in, or returns "".
func libraryAt(address uintptr) string {
	dladdr := symbol(purego.RTLD_DEFAULT, "dladdr")
	if dladdr == 0 {
		return ""
	}
	info := new(struct {
		file *byte
		_    [3]uintptr
	})
	if found, _, _ := purego.SyscallN(dladdr, address, uintptr(unsafe.Pointer(info))); int32(found) == 0 {
		return ""
	}
	return unix.BytePtrToString(info.file)
}
