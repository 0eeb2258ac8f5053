package cl

// SVMFree is clEnqueueSVMFree, without a callback.
func (q Queue) SVMFree(memory []Pointer, events ...Events) error {
	return call(clEnqueueSVMFree, withEvents(events, q, len(memory), memory, nil, nil)...)
}

// SVMMemcpy is clEnqueueSVMMemcpy. Either address may be one in host memory.
func (q Queue) SVMMemcpy(blocking bool, dst, src Pointer, size int, events ...Events) error {
	return call(clEnqueueSVMMemcpy, withEvents(events, q, blocking, dst, src, size)...)
}

// SVMMemFill is clEnqueueSVMMemFill.
func (q Queue) SVMMemFill(memory Pointer, pattern []byte, size int, events ...Events) error {
	return call(clEnqueueSVMMemFill, withEvents(events, q, memory, pattern, len(pattern), size)...)
}

// SVMMap is clEnqueueSVMMap.
func (q Queue) SVMMap(blocking bool, flags MapFlags, memory Pointer, size int, events ...Events) error {
	return call(clEnqueueSVMMap, withEvents(events, q, blocking, flags, memory, size)...)
}

// SVMUnmap is clEnqueueSVMUnmap.
func (q Queue) SVMUnmap(memory Pointer, events ...Events) error {
	return call(clEnqueueSVMUnmap, withEvents(events, q, memory)...)
}

// SVMMigrateMem is clEnqueueSVMMigrateMem, for whole allocations.
func (q Queue) SVMMigrateMem(memory []Pointer, flags MigrationFlags, events ...Events) error {
	return call(clEnqueueSVMMigrateMem, withEvents(events, q, len(memory), memory, nil, flags)...)
}
