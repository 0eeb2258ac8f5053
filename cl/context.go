package cl

// Context is a cl_context.
type Context uintptr

// Notify is a context's error callback. The zero value passes NULL for it and for user_data.
type Notify struct {
	Func func()
	// StrayUserData passes user_data without a function, which is an error.
	StrayUserData bool
}

func (n Notify) args() (Callback, uintptr) {
	switch {
	case n.Func != nil:
		return register(contextEntry, func(_, _ uintptr) { n.Func() })
	case n.StrayUserData:
		return 0, 1
	}
	return 0, 0
}

// CreateContext is clCreateContext.
func CreateContext(properties []ContextProperty, count int, devices []Device, notify Notify) (Context, error) {
	entry, userData := notify.args()
	return create[Context](clCreateContext, properties, count, devices, entry, userData)
}

// CreateContextFromType is clCreateContextFromType.
func CreateContextFromType(properties []ContextProperty, kind DeviceType, notify Notify) (Context, error) {
	entry, userData := notify.args()
	return create[Context](clCreateContextFromType, properties, kind, entry, userData)
}

// Info is clGetContextInfo.
func (c Context) Info(name ContextInfo) Query { return query(clGetContextInfo, c, name) }

// SetDestructorCallback is clSetContextDestructorCallback.
func (c Context) SetDestructorCallback(notify func(Context)) error {
	return setDestructor(clSetContextDestructorCallback, c, notify)
}

// Retain is clRetainContext.
func (c Context) Retain() error { return call(clRetainContext, c) }

// Release is clReleaseContext.
func (c Context) Release() error { return call(clReleaseContext, c) }
