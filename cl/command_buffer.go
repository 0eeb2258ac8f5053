package cl

// The names of the extensions for command buffers.
const (
	CommandBuffers  = "cl_khr_command_buffer"
	MutableDispatch = "cl_khr_command_buffer_mutable_dispatch"
	MultiDevice     = "cl_khr_command_buffer_multi_device"
)

// CommandBuffer is a cl_command_buffer_khr, and the functions that take it.
type CommandBuffer struct {
	Handle  uintptr
	Through *Extension
}

// CommandBufferProperty is a name or a value in a list of cl_command_buffer_properties_khr.
type CommandBufferProperty uint64

// CommandProperty is a name or a value in a list of cl_command_properties_khr.
type CommandProperty uint64

// SyncPoint is a cl_sync_point_khr.
type SyncPoint uint32

// Recording is the arguments that every call to record a command has. The zero value waits for nothing.
type Recording struct {
	Wait []SyncPoint
	Out  *SyncPoint
	// Only further extensions allow a Queue, Properties and a Handle.
	Queue      Queue
	Properties []CommandProperty
	Handle     *MutableCommand
	// Miscount is added to num_sync_points_in_wait_list, for negative tests.
	Miscount int
}

// CreateCommandBuffer is clCreateCommandBufferKHR, of cl_khr_command_buffer.
func (x *Extension) CreateCommandBuffer(count int, queues []Queue, properties []CommandBufferProperty) (CommandBuffer, error) {
	c := x.prepare(clCreateCommandBufferKHR, []any{count, queues, properties, newErrcode()}).invoke(settleErrcode)
	return CommandBuffer{c.Result, x}, c.err()
}

// RemapCommandBuffer is clRemapCommandBufferKHR, of cl_khr_command_buffer_multi_device.
func (x *Extension) RemapCommandBuffer(b CommandBuffer, automatic bool, count int, queues []Queue, handleCount int, handles, remapped []MutableCommand) (CommandBuffer, error) {
	c := x.prepare(clRemapCommandBufferKHR, []any{b, automatic, count, queues, handleCount, handles, remapped, newErrcode()}).invoke(settleErrcode)
	return CommandBuffer{c.Result, b.Through}, c.err()
}

func (b CommandBuffer) record(id funcID, r Recording, own ...any) error {
	args := append([]any{b, r.Queue, r.Properties}, own...)
	return b.Through.call(id, append(args, len(r.Wait)+r.Miscount, r.Wait, r.Out, r.Handle)...)
}

// Barrier is clCommandBarrierWithWaitListKHR.
func (b CommandBuffer) Barrier(r Recording) error {
	return b.record(clCommandBarrierWithWaitListKHR, r)
}

// FillBuffer is clCommandFillBufferKHR.
func (b CommandBuffer) FillBuffer(buffer Mem, pattern []byte, patternSize, offset, size int, r Recording) error {
	return b.record(clCommandFillBufferKHR, r, buffer, pattern, patternSize, offset, size)
}

// CopyBuffer is clCommandCopyBufferKHR.
func (b CommandBuffer) CopyBuffer(src, dst Mem, srcOffset, dstOffset, size int, r Recording) error {
	return b.record(clCommandCopyBufferKHR, r, src, dst, srcOffset, dstOffset, size)
}

// CopyBufferRect is clCommandCopyBufferRectKHR.
func (b CommandBuffer) CopyBufferRect(src, dst Mem, srcOrigin, dstOrigin, region *Vec, srcPitch, dstPitch Pitch, r Recording) error {
	return b.record(clCommandCopyBufferRectKHR, r, src, dst, srcOrigin, dstOrigin, region, srcPitch.Row, srcPitch.Slice, dstPitch.Row, dstPitch.Slice)
}

// FillImage is clCommandFillImageKHR.
func (b CommandBuffer) FillImage(image Mem, color []byte, origin, region *Vec, r Recording) error {
	return b.record(clCommandFillImageKHR, r, image, color, origin, region)
}

// CopyImage is clCommandCopyImageKHR.
func (b CommandBuffer) CopyImage(src, dst Mem, srcOrigin, dstOrigin, region *Vec, r Recording) error {
	return b.record(clCommandCopyImageKHR, r, src, dst, srcOrigin, dstOrigin, region)
}

// CopyImageToBuffer is clCommandCopyImageToBufferKHR.
func (b CommandBuffer) CopyImageToBuffer(src, dst Mem, origin, region *Vec, offset int, r Recording) error {
	return b.record(clCommandCopyImageToBufferKHR, r, src, dst, origin, region, offset)
}

// CopyBufferToImage is clCommandCopyBufferToImageKHR.
func (b CommandBuffer) CopyBufferToImage(src, dst Mem, offset int, origin, region *Vec, r Recording) error {
	return b.record(clCommandCopyBufferToImageKHR, r, src, dst, offset, origin, region)
}

// NDRangeKernel is clCommandNDRangeKernelKHR.
func (b CommandBuffer) NDRangeKernel(kernel Kernel, dimensions int, offset, global, local *Vec, r Recording) error {
	return b.record(clCommandNDRangeKernelKHR, r, kernel, dimensions, offset, global, local)
}

// SVMMemcpy is clCommandSVMMemcpyKHR.
func (b CommandBuffer) SVMMemcpy(dst, src Pointer, size int, r Recording) error {
	return b.record(clCommandSVMMemcpyKHR, r, dst, src, size)
}

// SVMFill is clCommandSVMMemFillKHR.
func (b CommandBuffer) SVMFill(memory Pointer, pattern []byte, patternSize, size int, r Recording) error {
	return b.record(clCommandSVMMemFillKHR, r, memory, pattern, patternSize, size)
}

// Finalize is clFinalizeCommandBufferKHR.
func (b CommandBuffer) Finalize() error { return b.Through.call(clFinalizeCommandBufferKHR, b) }

// Enqueue is clEnqueueCommandBufferKHR. With no queues, it takes those of the recording.
func (b CommandBuffer) Enqueue(count int, queues []Queue, events ...Events) error {
	return b.Through.call(clEnqueueCommandBufferKHR, withEvents(events, count, queues, b)...)
}

// Info is clGetCommandBufferInfoKHR.
func (b CommandBuffer) Info(name CommandBufferInfo) Query {
	return Query{id: clGetCommandBufferInfoKHR, subject: []any{b, name}, through: b.Through}
}

// Retain is clRetainCommandBufferKHR.
func (b CommandBuffer) Retain() error { return b.Through.call(clRetainCommandBufferKHR, b) }

// Release is clReleaseCommandBufferKHR.
func (b CommandBuffer) Release() error { return b.Through.call(clReleaseCommandBufferKHR, b) }
