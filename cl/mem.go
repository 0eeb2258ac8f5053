package cl

// Mem is a cl_mem.
type Mem uintptr

// MemProperty is a name or a value in a list of cl_mem_properties.
type MemProperty uint64

// Info is clGetMemObjectInfo.
func (m Mem) Info(name MemInfo) Query { return query(clGetMemObjectInfo, m, name) }

// SetDestructorCallback is clSetMemObjectDestructorCallback.
func (m Mem) SetDestructorCallback(notify func(Mem)) error {
	return setDestructor(clSetMemObjectDestructorCallback, m, notify)
}

// Retain is clRetainMemObject.
func (m Mem) Retain() error { return call(clRetainMemObject, m) }

// Release is clReleaseMemObject.
func (m Mem) Release() error { return call(clReleaseMemObject, m) }

// Unmap is clEnqueueUnmapMemObject.
func (q Queue) Unmap(mem Mem, mapped Pointer, events ...Events) error {
	return call(clEnqueueUnmapMemObject, withEvents(events, q, mem, mapped)...)
}

// Migrate is clEnqueueMigrateMemObjects.
func (q Queue) Migrate(count int, mems []Mem, flags MigrationFlags, events ...Events) error {
	return call(clEnqueueMigrateMemObjects, withEvents(events, q, count, mems, flags)...)
}
