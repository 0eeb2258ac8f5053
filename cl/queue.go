package cl

// Queue is a cl_command_queue.
type Queue uintptr

// QueueProperty is a name or a value in a list of cl_queue_properties.
type QueueProperty uint64

// Events is the last three arguments of an enqueue call. Left out, they are 0, NULL and NULL.
type Events struct {
	Wait []Event
	Out  *Event
	// Miscount is added to num_events_in_wait_list, for negative tests.
	Miscount int
}

func withEvents(events []Events, args ...any) []any {
	var e Events
	if len(events) > 0 {
		e = events[0]
	}
	const roomForErrcode = 1
	all := append(make([]any, 0, len(args)+3+roomForErrcode), args...)
	return append(all, len(e.Wait)+e.Miscount, e.Wait, e.Out)
}

// CreateQueue is clCreateCommandQueue.
func (c Context) CreateQueue(device Device, mode QueueMode) (Queue, error) {
	return create[Queue](clCreateCommandQueue, c, device, mode)
}

// CreateQueueWithProperties is clCreateCommandQueueWithProperties.
func (c Context) CreateQueueWithProperties(device Device, properties []QueueProperty) (Queue, error) {
	return create[Queue](clCreateCommandQueueWithProperties, c, device, properties)
}

// SetProperty is clSetCommandQueueProperty.
func (q Queue) SetProperty(mode QueueMode, enable bool, old *QueueMode) error {
	return call(clSetCommandQueueProperty, q, mode, enable, old)
}

// SetDefaultDeviceQueue is clSetDefaultDeviceCommandQueue.
func (c Context) SetDefaultDeviceQueue(device Device, queue Queue) error {
	return call(clSetDefaultDeviceCommandQueue, c, device, queue)
}

// Info is clGetCommandQueueInfo.
func (q Queue) Info(name QueueInfo) Query { return query(clGetCommandQueueInfo, q, name) }

// Flush is clFlush.
func (q Queue) Flush() error { return call(clFlush, q) }

// Finish is clFinish.
func (q Queue) Finish() error { return call(clFinish, q) }

// Marker is clEnqueueMarkerWithWaitList.
func (q Queue) Marker(events ...Events) error {
	return call(clEnqueueMarkerWithWaitList, withEvents(events, q)...)
}

// Barrier is clEnqueueBarrierWithWaitList.
func (q Queue) Barrier(events ...Events) error {
	return call(clEnqueueBarrierWithWaitList, withEvents(events, q)...)
}

// Marker11 is clEnqueueMarker of OpenCL 1.1.
func (q Queue) Marker11(event *Event) error { return call(clEnqueueMarker, q, event) }

// Barrier11 is clEnqueueBarrier of OpenCL 1.1.
func (q Queue) Barrier11() error { return call(clEnqueueBarrier, q) }

// WaitForEvents11 is clEnqueueWaitForEvents of OpenCL 1.1.
func (q Queue) WaitForEvents11(count int, events []Event) error {
	return call(clEnqueueWaitForEvents, q, count, events)
}

// Retain is clRetainCommandQueue.
func (q Queue) Retain() error { return call(clRetainCommandQueue, q) }

// Release is clReleaseCommandQueue.
func (q Queue) Release() error { return call(clReleaseCommandQueue, q) }
