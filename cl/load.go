package cl

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/ebitengine/purego"
)

// ErrNoLoader means that the machine has no OpenCL ICD loader.
var ErrNoLoader = errors.New("no OpenCL loader was found")

// Load binds the machine's ICD loader and returns its platforms.
func Load() ([]Platform, error) {
	var failures []error
	for _, name := range loaderNames {
		library, err := openLibrary(name)
		if err == nil {
			loaderAddress = symbol(library, "clGetPlatformIDs")
			return bindExports(library)
		}
		failures = append(failures, err)
	}
	return nil, fmt.Errorf("%w (%w)", ErrNoLoader, failures[0])
}

// LoadDriver returns the platforms of one driver's library. An ICD is called through the loader
// if that offers it, so that the loader's layers apply, and otherwise through its dispatch table.
func LoadDriver(name string) ([]Platform, error) {
	offered, _ := Load() // a driver needs no loader
	library, err := openLibrary(name)
	if err != nil {
		return nil, err
	}
	list := icdEntry(library)
	if list == 0 {
		if symbol(library, "clGetPlatformIDs") == 0 {
			return nil, fmt.Errorf("%s is not an OpenCL driver: it has neither clIcdGetPlatformIDsKHR nor clGetPlatformIDs", name)
		}
		loaderAddress = 0
		return bindExports(library)
	}
	loaderEntry := Funcs[clGetPlatformIDs].address
	Funcs[clGetPlatformIDs].address = list
	own, err := platforms()
	if err != nil || len(own) == 0 {
		return nil, err
	}
	if slices.Contains(offered, own[0]) {
		Funcs[clGetPlatformIDs].address = loaderEntry
	} else {
		bindDispatchTable(own[0])
	}
	return own, nil
}

func bindExports(library uintptr) ([]Platform, error) {
	for i := range Funcs {
		if f := &Funcs[i]; f.Extension == "" {
			f.address = symbol(library, f.Name)
		}
	}
	return platforms()
}

func platforms() ([]Platform, error) {
	found, err := enumerate(GetPlatformIDs)
	if errors.Is(err, ErrPlatformNotFoundKHR) {
		return nil, nil
	}
	return found, err
}

// icdEntry finds clIcdGetPlatformIDsKHR, which an ICD need not export by name.
func icdEntry(library uintptr) uintptr {
	const entry = "clIcdGetPlatformIDsKHR"
	lookUp := symbol(library, "clGetExtensionFunctionAddress")
	if address := symbol(library, entry); address != 0 || lookUp == 0 {
		return address
	}
	address, _, _ := purego.SyscallN(lookUp, uintptr(unsafe.Pointer(&cString(entry)[0])))
	return address
}

var withoutLoader bool

// bindDispatchTable does the loader's job. An older driver's table is shorter, but the
// slots past its end belong to calls newer than the platform, which are never made.
func bindDispatchTable(platform Platform) {
	for i := range Funcs {
		if f := &Funcs[i]; f.slot > 0 {
			f.address = dispatchEntry(uintptr(platform), f)
		}
	}
	withoutLoader, loaderAddress = true, 0
}

// dispatchTable returns the address with which each object of an ICD starts.
func dispatchTable(object uintptr) unsafe.Pointer {
	return **(**unsafe.Pointer)(unsafe.Pointer(&object))
}

func dispatchEntry(object uintptr, f *Func) uintptr {
	return *(*uintptr)(unsafe.Add(dispatchTable(object), f.slot*int(unsafe.Sizeof(object))))
}

var nullHandleErrors = map[string]Error{
	"cl_device_id": ErrInvalidDevice, "cl_context": ErrInvalidContext, "cl_command_queue": ErrInvalidCommandQueue,
	"cl_mem": ErrInvalidMemObject, "cl_sampler": ErrInvalidSampler, "cl_program": ErrInvalidProgram,
	"cl_kernel": ErrInvalidKernel, "cl_event": ErrInvalidEvent,
}

// loaderCheck refuses a NULL first handle when no loader is there to do so: an ICD never sees one.
func loaderCheck(c *Call) Error {
	if !withoutLoader || c.Through != nil || len(c.Args) == 0 || c.Words[0] != 0 {
		return Success
	}
	return nullHandleErrors[c.Func.Params[0].Type]
}
