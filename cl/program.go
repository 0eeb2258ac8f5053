package cl

import "reflect"

// Program is a cl_program.
type Program uintptr

// Kernel is a cl_kernel.
type Kernel uintptr

// Source is the one string of a program, laid out as a char**.
type Source struct{ Text CString }

// CreateProgram is clCreateProgramWithSource.
func (c Context) CreateProgram(source string) (Program, error) {
	return create[Program](clCreateProgramWithSource, c, 1, &Source{cString(source)}, nil)
}

// Build is clBuildProgram, for all devices of the program.
func (p Program) Build(options string) error {
	return call(clBuildProgram, p, 0, nil, cString(options), nil, nil)
}

// Info is clGetProgramInfo.
func (p Program) Info(name ProgramInfo) Query { return query(clGetProgramInfo, p, name) }

// BuildInfo is clGetProgramBuildInfo.
func (p Program) BuildInfo(device Device, name BuildInfo) Query {
	return query(clGetProgramBuildInfo, p, device, name)
}

// Retain is clRetainProgram.
func (p Program) Retain() error { return call(clRetainProgram, p) }

// Release is clReleaseProgram.
func (p Program) Release() error { return call(clReleaseProgram, p) }

// CreateKernel is clCreateKernel.
func (p Program) CreateKernel(name string) (Kernel, error) {
	return create[Kernel](clCreateKernel, p, cString(name))
}

// SetArg is clSetKernelArg for a handle, a number of fixed size, or an array of numbers.
// An [SVMArgument], a [USMArgument] and an [AddressArgument] are set with their own calls.
func (k Kernel) SetArg(index int, value any) error {
	if pointer, ok := value.(pointerArgument); ok {
		return pointer.setOn(k, index)
	}
	held := reflect.New(reflect.TypeOf(value))
	held.Elem().Set(reflect.ValueOf(value))
	return call(clSetKernelArg, k, index, int(held.Type().Elem().Size()), held.Interface())
}

// Clone is clCloneKernel.
func (k Kernel) Clone() (Kernel, error) { return create[Kernel](clCloneKernel, k) }

// Info is clGetKernelInfo.
func (k Kernel) Info(name KernelInfo) Query { return query(clGetKernelInfo, k, name) }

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
