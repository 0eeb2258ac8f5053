package cl

// USM is the name of the extension for unified shared memory, whose functions follow.
const USM = "cl_intel_unified_shared_memory"

// Revision returns the revision of one of the device's extensions, or 0 if the device does not tell.
func (d Device) Revision(extension string) Version { return d.revisionOf(extension) }

func (x *Extension) call(id funcID, args ...any) error {
	return x.prepare(id, args).invoke(settleStatus).err()
}

func (x *Extension) allocate(id funcID, args ...any) (Pointer, error) {
	c := x.prepare(id, append(args, newErrcode())).invoke(settleErrcode)
	return Pointer(c.Result), c.err()
}

// HostMemAlloc is clHostMemAllocINTEL.
func (x *Extension) HostMemAlloc(context Context, properties []MemProperty, size, alignment int) (Pointer, error) {
	return x.allocate(clHostMemAllocINTEL, context, properties, size, alignment)
}

// DeviceMemAlloc is clDeviceMemAllocINTEL.
func (x *Extension) DeviceMemAlloc(context Context, device Device, properties []MemProperty, size, alignment int) (Pointer, error) {
	return x.allocate(clDeviceMemAllocINTEL, context, device, properties, size, alignment)
}

// SharedMemAlloc is clSharedMemAllocINTEL.
func (x *Extension) SharedMemAlloc(context Context, device Device, properties []MemProperty, size, alignment int) (Pointer, error) {
	return x.allocate(clSharedMemAllocINTEL, context, device, properties, size, alignment)
}

// MemFree is clMemFreeINTEL.
func (x *Extension) MemFree(context Context, memory Pointer) error {
	return x.call(clMemFreeINTEL, context, memory)
}

// MemBlockingFree is clMemBlockingFreeINTEL.
func (x *Extension) MemBlockingFree(context Context, memory Pointer) error {
	return x.call(clMemBlockingFreeINTEL, context, memory)
}

// MemAllocInfo is clGetMemAllocInfoINTEL.
func (x *Extension) MemAllocInfo(context Context, memory Pointer, name AllocInfo) Query {
	return Query{id: clGetMemAllocInfoINTEL, subject: []any{context, memory, name}, through: x}
}

// MemFill is clEnqueueMemFillINTEL.
func (x *Extension) MemFill(q Queue, memory Pointer, pattern []byte, patternSize, size int, events ...Events) error {
	return x.call(clEnqueueMemFillINTEL, withEvents(events, q, memory, pattern, patternSize, size)...)
}

// Memcpy is clEnqueueMemcpyINTEL.
func (x *Extension) Memcpy(q Queue, blocking bool, dst, src Pointer, size int, events ...Events) error {
	return x.call(clEnqueueMemcpyINTEL, withEvents(events, q, blocking, dst, src, size)...)
}

// MigrateMem is clEnqueueMigrateMemINTEL.
func (x *Extension) MigrateMem(q Queue, memory Pointer, size int, flags MigrationFlags, events ...Events) error {
	return x.call(clEnqueueMigrateMemINTEL, withEvents(events, q, memory, size, flags)...)
}

// MemAdvise is clEnqueueMemAdviseINTEL.
func (x *Extension) MemAdvise(q Queue, memory Pointer, size int, advice uint32, events ...Events) error {
	return x.call(clEnqueueMemAdviseINTEL, withEvents(events, q, memory, size, advice)...)
}
