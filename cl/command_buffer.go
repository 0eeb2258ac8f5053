package cl

// CommandBuffer is a cl_command_buffer_khr, and the functions that take it.
type CommandBuffer struct {
	Handle  uintptr
	Through *Extension
}

// CommandBufferProperty is a name or a value in a list of cl_command_buffer_properties_khr.
type CommandBufferProperty uint64

// SyncPoint is a cl_sync_point_khr.
type SyncPoint uint32

// SyncPoints is what orders a recorded command. The zero value waits for nothing.
type SyncPoints struct {
	Wait []SyncPoint
	Out  *SyncPoint
}

// CreateCommandBuffer is clCreateCommandBufferKHR, of cl_khr_command_buffer.
func (x *Extension) CreateCommandBuffer(queues []Queue, properties []CommandBufferProperty) (CommandBuffer, error) {
	c := x.prepare(clCreateCommandBufferKHR, []any{len(queues), queues, properties, newErrcode()}).invoke(settleErrcode)
	return CommandBuffer{c.Result, x}, c.err()
}

func (b CommandBuffer) call(id funcID, args ...any) error {
	return b.Through.prepare(id, args).invoke(settleStatus).err()
}

// record passes no queue, no properties and no mutable_handle, as only further extensions allow them.
func (b CommandBuffer) record(id funcID, points SyncPoints, own ...any) error {
	args := append([]any{b, Queue(0), nil}, own...)
	return b.call(id, append(args, len(points.Wait), points.Wait, points.Out, nil)...)
}

// Barrier is clCommandBarrierWithWaitListKHR.
func (b CommandBuffer) Barrier(points SyncPoints) error {
	return b.record(clCommandBarrierWithWaitListKHR, points)
}

// FillBuffer is clCommandFillBufferKHR.
func (b CommandBuffer) FillBuffer(buffer Mem, pattern []byte, patternSize, offset, size int, points SyncPoints) error {
	return b.record(clCommandFillBufferKHR, points, buffer, pattern, patternSize, offset, size)
}

// CopyBuffer is clCommandCopyBufferKHR.
func (b CommandBuffer) CopyBuffer(src, dst Mem, srcOffset, dstOffset, size int, points SyncPoints) error {
	return b.record(clCommandCopyBufferKHR, points, src, dst, srcOffset, dstOffset, size)
}

// CopyBufferRect is clCommandCopyBufferRectKHR.
func (b CommandBuffer) CopyBufferRect(src, dst Mem, srcOrigin, dstOrigin, region *Vec, srcPitch, dstPitch Pitch, points SyncPoints) error {
	return b.record(clCommandCopyBufferRectKHR, points, src, dst, srcOrigin, dstOrigin, region, srcPitch.Row, srcPitch.Slice, dstPitch.Row, dstPitch.Slice)
}

// Finalize is clFinalizeCommandBufferKHR.
func (b CommandBuffer) Finalize() error { return b.call(clFinalizeCommandBufferKHR, b) }

// Enqueue is clEnqueueCommandBufferKHR. With no queues, it takes those of the recording.
func (b CommandBuffer) Enqueue(queues []Queue, events ...Events) error {
	return b.call(clEnqueueCommandBufferKHR, withEvents(events, len(queues), queues, b)...)
}

// Retain is clRetainCommandBufferKHR.
func (b CommandBuffer) Retain() error { return b.call(clRetainCommandBufferKHR, b) }

// Release is clReleaseCommandBufferKHR.
func (b CommandBuffer) Release() error { return b.call(clReleaseCommandBufferKHR, b) }
