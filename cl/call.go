// Package cl is a thin binding of OpenCL 1.1 to 3.1 on purego.
//
// It validates nothing, so that negative tests get bad arguments through to the driver.
// A size_t is an int (-8 is 2^64-8), a nil slice or pointer is NULL, and so is a zero handle.
// Every error is an [Error].
package cl

import (
	"reflect"
	"runtime"
	"sync/atomic"
	"unsafe"

	"github.com/ebitengine/purego"
)

// MaxArgs is the most parameters that a core function has.
const MaxArgs = 14

// Call is one call into the driver.
type Call struct {
	Func     *Func
	Args     []any           // as the binding passed them
	Words    [MaxArgs]uint64 // the first of them, as the driver received them
	Returned bool
	Result   uintptr // the handle or pointer, for a function that returns one
	Status   Error
	Through  *Extension // nil for a core function
	address  uintptr
}

// Word returns an argument as the driver received it. One past [MaxArgs] is 0 in a Call that has no Args.
func (c *Call) Word(i int) uint64 {
	switch {
	case i < MaxArgs:
		return c.Words[i]
	case i < len(c.Args):
		return word(c.Args[i])
	}
	return 0
}

// Observer sees every call, on the thread that makes it.
type Observer interface {
	Before(*Call)
	After(*Call)
}

var (
	observer    atomic.Pointer[Observer]
	omitErrcode atomic.Bool
)

// Observe sets the process's one observer.
func Observe(o Observer) { observer.Store(&o) }

// WithoutErrcode passes NULL as errcode_ret in every call that the process makes while f runs.
func WithoutErrcode(f func()) {
	omitErrcode.Store(true)
	defer omitErrcode.Store(false)
	f()
}

// call makes a call that returns a status.
func call(id funcID, args ...any) error { return prepare(id, args).invoke(settleStatus).err() }

// create makes a call that returns a handle or pointer and ends in errcode_ret.
func create[H ~uintptr](id funcID, args ...any) (H, error) {
	c := prepare(id, append(args, newErrcode())).invoke(settleErrcode)
	return H(c.Result), c.err()
}

func prepare(id funcID, args []any) *Call {
	return &Call{Func: &Funcs[id], Args: args, address: Funcs[id].address}
}

func newErrcode() *Error {
	if omitErrcode.Load() {
		return nil
	}
	return new(ErrNotStored)
}

func settleStatus(c *Call, result uintptr) { c.Status = Error(result) }

func settlePointer(c *Call, result uintptr) {
	if c.Result = result; result == 0 && c.Status == Success {
		c.Status = ErrNullResult
	}
}

func settleErrcode(c *Call, result uintptr) {
	if code := c.Args[len(c.Args)-1].(*Error); code != nil {
		c.Status = *code
	}
	settlePointer(c, result)
}

func (c *Call) err() error {
	if c.Status == Success {
		return nil
	}
	return c.Status
}

func (c *Call) invoke(settle func(c *Call, result uintptr)) *Call {
	args := c.Args
	for i, arg := range args[:min(len(args), MaxArgs)] {
		c.Words[i] = word(arg)
	}
	watcher := observer.Load()
	if watcher != nil {
		(*watcher).Before(c)
	}
	if c.address == 0 {
		c.Status = ErrNoSuchFunction
	} else if code := loaderCheck(c); code != Success {
		c.Status = code
		if out, ok := args[len(args)-1].(*Error); ok && out != nil {
			*out = code
		}
	} else {
		var slots [2 * MaxArgs]uintptr
		result, _, _ := purego.SyscallN(c.address, c.machineWords(slots[:0])...)
		settle(c, result)
	}
	c.Returned = true
	if watcher != nil {
		(*watcher).After(c)
	}
	runtime.KeepAlive(args)
	return c
}

// machineWords lays the arguments out. On 32-bit Arm a bit-field takes an aligned pair of slots.
func (c *Call) machineWords(slots []uintptr) []uintptr {
	for i, arg := range c.Args {
		if unsafe.Sizeof(uintptr(0)) == 8 || reflect.ValueOf(arg).Kind() != reflect.Uint64 {
			slots = append(slots, uintptr(c.Word(i)))
			continue
		}
		if runtime.GOARCH == "arm" && len(slots)%2 == 1 {
			slots = append(slots, 0)
		}
		slots = append(slots, uintptr(c.Word(i)), uintptr(c.Word(i)>>32))
	}
	return slots
}

// word converts an argument. What an argument points to is on the heap, where Go never moves it.
func word(arg any) uint64 {
	switch v := reflect.ValueOf(arg); {
	case !v.IsValid():
		return 0
	case v.CanInt():
		return uint64(v.Int())
	case v.CanUint():
		return v.Uint()
	case v.Kind() == reflect.Bool:
		if v.Bool() {
			return 1
		}
		return 0
	case v.Kind() == reflect.Struct:
		return v.Field(0).Uint() // the handle of an extension's object
	default:
		return uint64(v.Pointer())
	}
}

// Pointer is an address in host memory.
type Pointer uintptr

// PointerTo returns the address of memory that is not on the Go heap.
func PointerTo(memory []byte) Pointer { return Pointer(unsafe.Pointer(unsafe.SliceData(memory))) }

// Bytes returns the memory at the address.
func (p Pointer) Bytes(size int) []byte { return unsafe.Slice(*(**byte)(unsafe.Pointer(&p)), size) }

// CString is text that ends in NUL.
type CString []byte

func cString(text string) CString { return append([]byte(text), 0) }
