package cl

// Event is a cl_event.
type Event uintptr

// CreateUserEvent is clCreateUserEvent.
func (c Context) CreateUserEvent() (Event, error) { return create[Event](clCreateUserEvent, c) }

// SetStatus is clSetUserEventStatus.
func (e Event) SetStatus(status ExecStatus) error { return call(clSetUserEventStatus, e, status) }

// WaitForEvents is clWaitForEvents.
func WaitForEvents(count int, events []Event) error { return call(clWaitForEvents, count, events) }

// Wait waits for the events.
func Wait(events ...Event) error { return WaitForEvents(len(events), events) }

// Info is clGetEventInfo.
func (e Event) Info(name EventInfo) Query { return query(clGetEventInfo, e, name) }

// Status asks for the event's execution status.
func (e Event) Status() (ExecStatus, error) {
	return Value[ExecStatus](e.Info(InfoEventCommandExecutionStatus))
}

// ProfilingInfo is clGetEventProfilingInfo.
func (e Event) ProfilingInfo(name ProfilingInfo) Query {
	return query(clGetEventProfilingInfo, e, name)
}

// SetCallback is clSetEventCallback.
func (e Event) SetCallback(status ExecStatus, notify func(Event, ExecStatus)) error {
	if notify == nil {
		return call(clSetEventCallback, e, status, nil, nil)
	}
	entry, userData := register(eventEntry, func(event, status uintptr) { notify(Event(event), ExecStatus(status)) })
	return call(clSetEventCallback, e, status, entry, userData)
}

// Retain is clRetainEvent.
func (e Event) Retain() error { return call(clRetainEvent, e) }

// Release is clReleaseEvent.
func (e Event) Release() error { return call(clReleaseEvent, e) }
