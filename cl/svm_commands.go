package cl

import (
	"slices"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

// SVMFree is clEnqueueSVMFree, without a callback.
func (q Queue) SVMFree(memory []Pointer, events ...Events) error {
	return q.SVMFreeBy(len(memory), memory, nil, events...)
}

// SVMFreeBy is clEnqueueSVMFree.
func (q Queue) SVMFreeBy(count int, memory []Pointer, free func(Queue, []Pointer), events ...Events) error {
	if free == nil {
		return call(clEnqueueSVMFree, withEvents(events, q, count, memory, nil, nil)...)
	}
	entry, userData := register(freeEntry, func(queue, list uintptr) {
		pointers, _ := freeLists.LoadAndDelete(list)
		free(Queue(queue), pointers.([]Pointer))
	})
	return call(clEnqueueSVMFree, withEvents(events, q, count, memory, entry, userData)...)
}

var (
	// freeLists carries the list of each call of freeEntry to its handler, which takes only numbers.
	freeLists sync.Map
	freeEntry = sync.OnceValue(func() uintptr {
		return purego.NewCallback(func(queue uintptr, count uint32, list *Pointer, id uintptr) uintptr {
			var pointers []Pointer
			if list != nil {
				pointers = slices.Clone(unsafe.Slice(list, count))
			}
			key := lastHandler.Add(1)
			freeLists.Store(key, pointers)
			return route(id, queue, key)
		})
	})
)

// SVMMemcpy is clEnqueueSVMMemcpy. Either address may be one in host memory.
func (q Queue) SVMMemcpy(blocking bool, dst, src Pointer, size int, events ...Events) error {
	return call(clEnqueueSVMMemcpy, withEvents(events, q, blocking, dst, src, size)...)
}

// SVMMemFill is [Queue.SVMFill] with all of the pattern.
func (q Queue) SVMMemFill(memory Pointer, pattern []byte, size int, events ...Events) error {
	return q.SVMFill(memory, pattern, len(pattern), size, events...)
}

// SVMFill is clEnqueueSVMMemFill.
func (q Queue) SVMFill(memory Pointer, pattern []byte, patternSize, size int, events ...Events) error {
	return call(clEnqueueSVMMemFill, withEvents(events, q, memory, pattern, patternSize, size)...)
}

// SVMMap is clEnqueueSVMMap.
func (q Queue) SVMMap(blocking bool, flags MapFlags, memory Pointer, size int, events ...Events) error {
	return call(clEnqueueSVMMap, withEvents(events, q, blocking, flags, memory, size)...)
}

// SVMUnmap is clEnqueueSVMUnmap.
func (q Queue) SVMUnmap(memory Pointer, events ...Events) error {
	return call(clEnqueueSVMUnmap, withEvents(events, q, memory)...)
}

// SVMMigrateMem is [Queue.SVMMigrate] for whole allocations.
func (q Queue) SVMMigrateMem(memory []Pointer, flags MigrationFlags, events ...Events) error {
	return q.SVMMigrate(len(memory), memory, nil, flags, events...)
}

// SVMMigrate is clEnqueueSVMMigrateMem.
func (q Queue) SVMMigrate(count int, memory []Pointer, sizes []int, flags MigrationFlags, events ...Events) error {
	return call(clEnqueueSVMMigrateMem, withEvents(events, q, count, memory, sizes, flags)...)
}
