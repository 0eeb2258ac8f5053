package cl

import "reflect"

// Kernel is a cl_kernel.
type Kernel uintptr

// CreateKernel is clCreateKernel.
func (p Program) CreateKernel(name string) (Kernel, error) { return p.CreateKernelNamed(cString(name)) }

// CreateKernelNamed is clCreateKernel for a name that may be NULL.
func (p Program) CreateKernelNamed(name CString) (Kernel, error) {
	return create[Kernel](clCreateKernel, p, name)
}

// CreateKernels is clCreateKernelsInProgram.
func (p Program) CreateKernels(capacity int, kernels []Kernel, count *uint32) error {
	return call(clCreateKernelsInProgram, p, capacity, kernels, count)
}

// SetArgAt is clSetKernelArg with exactly these arguments. The value is a slice, a pointer or nil.
func (k Kernel) SetArgAt(index, size int, value any) error {
	return call(clSetKernelArg, k, index, size, value)
}

// SetArg is clSetKernelArg for a handle, a number of fixed size, or an array of numbers.
// An [SVMArgument], a [USMArgument] and an [AddressArgument] are set with their own calls.
func (k Kernel) SetArg(index int, value any) error {
	if pointer, ok := value.(pointerArgument); ok {
		return pointer.setOn(k, index)
	}
	held := reflect.New(reflect.TypeOf(value))
	held.Elem().Set(reflect.ValueOf(value))
	return k.SetArgAt(index, int(held.Type().Elem().Size()), held.Interface())
}

// Clone is clCloneKernel.
func (k Kernel) Clone() (Kernel, error) { return create[Kernel](clCloneKernel, k) }

// Info is clGetKernelInfo.
func (k Kernel) Info(name KernelInfo) Query { return query(clGetKernelInfo, k, name) }

// ArgInfo is clGetKernelArgInfo.
func (k Kernel) ArgInfo(index int, name ArgInfo) Query {
	return query(clGetKernelArgInfo, k, index, name)
}

// WorkGroupInfo is clGetKernelWorkGroupInfo.
func (k Kernel) WorkGroupInfo(device Device, name WorkGroupInfo) Query {
	return query(clGetKernelWorkGroupInfo, k, device, name)
}

// SubGroupInfo is clGetKernelSubGroupInfo.
func (k Kernel) SubGroupInfo(device Device, name SubGroupInfo, inputSize int, input []int) Query {
	return query(clGetKernelSubGroupInfo, k, device, name, inputSize, input)
}

// HasSuggestedLocalSize reports whether the loader is new enough to have clGetKernelSuggestedLocalWorkSize.
func HasSuggestedLocalSize() bool { return Funcs[clGetKernelSuggestedLocalWorkSize].address != 0 }

// SuggestedLocalSize is clGetKernelSuggestedLocalWorkSize.
func (q Queue) SuggestedLocalSize(kernel Kernel, dimensions int, offset, global, local *Vec) error {
	return call(clGetKernelSuggestedLocalWorkSize, q, kernel, dimensions, offset, global, local)
}

// SuggestedLocalSize is clGetKernelSuggestedLocalWorkSizeKHR, of cl_khr_suggested_local_work_size.
func (x *Extension) SuggestedLocalSize(q Queue, kernel Kernel, dimensions int, offset, global, local *Vec) error {
	return x.call(clGetKernelSuggestedLocalWorkSizeKHR, q, kernel, dimensions, offset, global, local)
}

// Retain is clRetainKernel.
func (k Kernel) Retain() error { return call(clRetainKernel, k) }

// Release is clReleaseKernel.
func (k Kernel) Release() error { return call(clReleaseKernel, k) }

// NDRangeKernel is clEnqueueNDRangeKernel.
func (q Queue) NDRangeKernel(kernel Kernel, dimensions int, offset, global, local *Vec, events ...Events) error {
	return call(clEnqueueNDRangeKernel, withEvents(events, q, kernel, dimensions, offset, global, local)...)
}

// Task is clEnqueueTask.
func (q Queue) Task(kernel Kernel, events ...Events) error {
	return call(clEnqueueTask, withEvents(events, q, kernel)...)
}
