package cl

import (
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

// A native kernel has no user_data, so its block of arguments picks the Go function.
var nativeEntry = sync.OnceValue(func() uintptr {
	return purego.NewCallback(func(id *uintptr) uintptr {
		if id == nil {
			return 0
		}
		return route(*id, uintptr(unsafe.Pointer(id)), 0)
	})
})

// NativeKernel is clEnqueueNativeKernel, without memory objects.
func (q Queue) NativeKernel(run func(), events ...Events) error {
	entry, id := register(nativeEntry, func(_, _ uintptr) { run() })
	return call(clEnqueueNativeKernel, withEvents(events, q, entry, &id, int(unsafe.Sizeof(id)), 0, nil, nil)...)
}

// Native is the arguments of clEnqueueNativeKernel between its queue and its events.
type Native struct {
	// Run gets the driver's copy of the block.
	Run func(block Pointer)
	// Block is not on the Go heap. The binding takes its first word for itself.
	Block       []byte
	Size, Count int
	Mems        []Mem
	Places      []Pointer
}

// NativeKernelWith is clEnqueueNativeKernel.
func (q Queue) NativeKernelWith(n Native, events ...Events) error {
	var entry Callback
	var id uintptr
	if n.Run != nil {
		entry, id = register(nativeEntry, func(block, _ uintptr) { n.Run(Pointer(block)) })
	}
	if n.Block != nil {
		*(*uintptr)(unsafe.Pointer(&n.Block[0])) = id
	}
	return call(clEnqueueNativeKernel, withEvents(events, q, entry, n.Block, n.Size, n.Count, n.Mems, n.Places)...)
}
