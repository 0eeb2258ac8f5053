package cl

import (
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

// A native kernel has no user_data, so its block of arguments picks the Go function.
var nativeEntry = sync.OnceValue(func() uintptr {
	return purego.NewCallback(func(id *uintptr) uintptr { return route(*id, 0, 0) })
})

// NativeKernel is clEnqueueNativeKernel, without memory objects.
func (q Queue) NativeKernel(run func(), events ...Events) error {
	entry, id := register(nativeEntry, func(_, _ uintptr) { run() })
	return call(clEnqueueNativeKernel, withEvents(events, q, entry, &id, int(unsafe.Sizeof(id)), 0, nil, nil)...)
}
