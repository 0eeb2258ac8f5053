package cl

// Vec is an origin or a region.
type Vec [3]int

// Pitch is a row pitch and a slice pitch, in bytes.
type Pitch struct{ Row, Slice int }

// Region is a cl_buffer_region.
type Region struct{ Origin, Size int }

// CreateBuffer is clCreateBuffer.
func (c Context) CreateBuffer(flags MemFlags, size int, host []byte) (Mem, error) {
	return create[Mem](clCreateBuffer, c, flags, size, host)
}

// CreateBufferWithProperties is clCreateBufferWithProperties.
func (c Context) CreateBufferWithProperties(properties []MemProperty, flags MemFlags, size int, host []byte) (Mem, error) {
	return create[Mem](clCreateBufferWithProperties, c, properties, flags, size, host)
}

// CreateSubBuffer is clCreateSubBuffer.
func (m Mem) CreateSubBuffer(flags MemFlags, kind BufferCreateType, region *Region) (Mem, error) {
	return create[Mem](clCreateSubBuffer, m, flags, kind, region)
}

// ReadBuffer is clEnqueueReadBuffer.
func (q Queue) ReadBuffer(buffer Mem, blocking bool, offset, size int, host []byte, events ...Events) error {
	return call(clEnqueueReadBuffer, withEvents(events, q, buffer, blocking, offset, size, host)...)
}

// WriteBuffer is clEnqueueWriteBuffer.
func (q Queue) WriteBuffer(buffer Mem, blocking bool, offset, size int, host []byte, events ...Events) error {
	return call(clEnqueueWriteBuffer, withEvents(events, q, buffer, blocking, offset, size, host)...)
}

// CopyBuffer is clEnqueueCopyBuffer.
func (q Queue) CopyBuffer(src, dst Mem, srcOffset, dstOffset, size int, events ...Events) error {
	return call(clEnqueueCopyBuffer, withEvents(events, q, src, dst, srcOffset, dstOffset, size)...)
}

// FillBuffer is clEnqueueFillBuffer.
func (q Queue) FillBuffer(buffer Mem, pattern []byte, patternSize, offset, size int, events ...Events) error {
	return call(clEnqueueFillBuffer, withEvents(events, q, buffer, pattern, patternSize, offset, size)...)
}

// MapBuffer is clEnqueueMapBuffer.
func (q Queue) MapBuffer(buffer Mem, blocking bool, flags MapFlags, offset, size int, events ...Events) (Pointer, error) {
	return create[Pointer](clEnqueueMapBuffer, withEvents(events, q, buffer, blocking, flags, offset, size)...)
}

// ReadBufferRect is clEnqueueReadBufferRect.
func (q Queue) ReadBufferRect(buffer Mem, blocking bool, origin, hostOrigin, region *Vec, pitch, hostPitch Pitch, host []byte, events ...Events) error {
	return call(clEnqueueReadBufferRect, withEvents(events, q, buffer, blocking, origin, hostOrigin, region,
		pitch.Row, pitch.Slice, hostPitch.Row, hostPitch.Slice, host)...)
}

// WriteBufferRect is clEnqueueWriteBufferRect.
func (q Queue) WriteBufferRect(buffer Mem, blocking bool, origin, hostOrigin, region *Vec, pitch, hostPitch Pitch, host []byte, events ...Events) error {
	return call(clEnqueueWriteBufferRect, withEvents(events, q, buffer, blocking, origin, hostOrigin, region,
		pitch.Row, pitch.Slice, hostPitch.Row, hostPitch.Slice, host)...)
}

// CopyBufferRect is clEnqueueCopyBufferRect.
func (q Queue) CopyBufferRect(src, dst Mem, srcOrigin, dstOrigin, region *Vec, srcPitch, dstPitch Pitch, events ...Events) error {
	return call(clEnqueueCopyBufferRect, withEvents(events, q, src, dst, srcOrigin, dstOrigin, region,
		srcPitch.Row, srcPitch.Slice, dstPitch.Row, dstPitch.Slice)...)
}
