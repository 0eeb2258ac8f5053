package cl

// Semaphores is the name of the extension whose functions follow.
const Semaphores = "cl_khr_semaphore"

// SemaphoreHandle is a cl_semaphore_khr.
type SemaphoreHandle uintptr

// Semaphore is a handle, and the functions that take it.
type Semaphore struct {
	Handle  SemaphoreHandle
	Through *Extension
}

// SemaphoreProperty is a name or a value in a list of cl_semaphore_properties_khr.
type SemaphoreProperty uint64

// CreateSemaphore is clCreateSemaphoreWithPropertiesKHR.
func (x *Extension) CreateSemaphore(context Context, properties []SemaphoreProperty) (Semaphore, error) {
	c := x.prepare(clCreateSemaphoreWithPropertiesKHR, []any{context, properties, newErrcode()}).invoke(settleErrcode)
	return Semaphore{SemaphoreHandle(c.Result), x}, c.err()
}

// SignalSemaphores is clEnqueueSignalSemaphoresKHR, without payloads.
func (x *Extension) SignalSemaphores(q Queue, count int, semaphores []SemaphoreHandle, events ...Events) error {
	return x.call(clEnqueueSignalSemaphoresKHR, withEvents(events, q, count, semaphores, nil)...)
}

// WaitSemaphores is clEnqueueWaitSemaphoresKHR, without payloads.
func (x *Extension) WaitSemaphores(q Queue, count int, semaphores []SemaphoreHandle, events ...Events) error {
	return x.call(clEnqueueWaitSemaphoresKHR, withEvents(events, q, count, semaphores, nil)...)
}

// Info is clGetSemaphoreInfoKHR.
func (s Semaphore) Info(name SemaphoreInfo) Query {
	return Query{id: clGetSemaphoreInfoKHR, subject: []any{s, name}, through: s.Through}
}

// Retain is clRetainSemaphoreKHR.
func (s Semaphore) Retain() error { return s.Through.call(clRetainSemaphoreKHR, s) }

// Release is clReleaseSemaphoreKHR.
func (s Semaphore) Release() error { return s.Through.call(clReleaseSemaphoreKHR, s) }
