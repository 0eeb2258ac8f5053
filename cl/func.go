package cl

import (
	"fmt"
	"reflect"
	"slices"
)

type funcID int

// Func is the signature of an OpenCL function, and what a call of it does if it succeeds.
type Func struct {
	ID      int // its index in Funcs
	Name    string
	Returns string
	Params  []Param

	// Version is the version of OpenCL that brought a core function, and Extension is "" for one.
	Version   Version
	Extension string
	// Revisions are those of the extension that have this signature, or nil for all.
	Revisions []Version

	// Creates is the C type of the objects that it makes, with one reference each.
	// It returns one, unless CreatesIn names the parameter that takes an array of them.
	Creates, CreatesIn string
	// EventOut is the index of the parameter that takes a command's event, or 0 for none.
	EventOut int

	Retains, Releases bool // its first argument
	Allocates, Frees  bool // shared virtual memory or unified shared memory
	Maps, Unmaps      bool // a memory object or shared virtual memory
	Enqueues          bool // a command, in a queue
	Records           bool // a command, in a command buffer
	MovesData         bool // its command reads, writes, copies or fills
	IsQuery           bool // it ends in param_value_size, param_value and param_value_size_ret
	OnlyAnswers       bool // it changes nothing but what its arguments point to
	Builds            bool // it compiles or links a program
	SetsStatus        bool // of a user event

	slot    int // in an ICD's dispatch table
	address uintptr
}

// Param is a parameter's name and C type.
type Param struct{ Name, Type string }

// Lookup returns the function of a name, with its newest signature, or nil.
func Lookup(name string) *Func {
	for i := range Funcs {
		if Funcs[i].Name == name {
			return &Funcs[i]
		}
	}
	return nil
}

// Index returns the position of a parameter, or -1.
func (f *Func) Index(param string) int {
	return slices.IndexFunc(f.Params, func(p Param) bool { return p.Name == param })
}

// Version is a cl_version: a version of OpenCL, or a revision of an extension.
type Version uint32

// MakeVersion is CL_MAKE_VERSION.
func MakeVersion(major, minor, patch int) Version { return Version(major<<22 | minor<<12 | patch) }

// Major is CL_VERSION_MAJOR.
func (v Version) Major() int { return int(v >> 22) }

// Minor is CL_VERSION_MINOR.
func (v Version) Minor() int { return int(v >> 12 & 0x3ff) }

func (v Version) String() string { return fmt.Sprintf("%d.%d.%d", v.Major(), v.Minor(), int(v&0xfff)) }

// Object is a handle that has a count of references.
type Object interface{ Release() error }

// Arg returns the argument for a parameter, or nil.
func (c *Call) Arg(param string) any {
	if i := c.Func.Index(param); i >= 0 && i < len(c.Args) {
		return c.Args[i]
	}
	return nil
}

// Event returns what is in the call's event parameter, or 0.
func (c *Call) Event() Event {
	if i := c.Func.EventOut; i > 0 && i < len(c.Args) {
		if out, _ := c.Args[i].(*Event); out != nil {
			return *out
		}
	}
	return 0
}

// Created returns the objects that a successful call made, but not a command's event.
// An array that takes objects must have started out as zeros.
func (c *Call) Created() (objects []Object) {
	if c.Func.CreatesIn == "" {
		if object := c.object(c.Result); object != nil {
			return []Object{object}
		}
		return nil
	}
	if array := reflect.ValueOf(c.Arg(c.Func.CreatesIn)); array.Kind() == reflect.Slice {
		for _, item := range array.Seq2() {
			if object := c.object(uintptr(item.Uint())); object != nil {
				objects = append(objects, object)
			}
		}
	}
	return objects
}

func (c *Call) object(handle uintptr) Object {
	if handle == 0 {
		return nil
	}
	switch c.Func.Creates {
	case "cl_device_id":
		return Device(handle)
	case "cl_context":
		return Context(handle)
	case "cl_command_queue":
		return Queue(handle)
	case "cl_mem":
		return Mem(handle)
	case "cl_sampler":
		return Sampler(handle)
	case "cl_program":
		return Program(handle)
	case "cl_kernel":
		return Kernel(handle)
	case "cl_event":
		return Event(handle)
	case "cl_semaphore_khr":
		return Semaphore{SemaphoreHandle(handle), c.Through}
	case "cl_command_buffer_khr":
		if original, ok := c.Arg("command_buffer").(CommandBuffer); ok { // the call is another extension's
			return CommandBuffer{handle, original.Through}
		}
		return CommandBuffer{handle, c.Through}
	}
	return nil
}
