package cl

import "unsafe"

// Program is a cl_program.
type Program uintptr

// Source is the one string of a program, laid out as a char**.
type Source struct{ Text CString }

// CreateProgram is clCreateProgramWithSource.
func (c Context) CreateProgram(source string) (Program, error) {
	return create[Program](clCreateProgramWithSource, c, 1, &Source{cString(source)}, nil)
}

// Texts is an array of strings, laid out as a char**.
type Texts []*byte

// TextsOf ends each text with a NUL.
func TextsOf(texts ...string) (list Texts) {
	for _, text := range texts {
		list = append(list, &cString(text)[0])
	}
	return list
}

// CText ends a text with a NUL. A nil [CString] is NULL.
func CText(text string) CString { return cString(text) }

// CreateProgramWithSource is clCreateProgramWithSource.
func (c Context) CreateProgramWithSource(count int, strings Texts, lengths []int) (Program, error) {
	return create[Program](clCreateProgramWithSource, c, count, strings, lengths)
}

// CreateProgramWithBinary is clCreateProgramWithBinary.
func (c Context) CreateProgramWithBinary(count int, devices []Device, lengths []int, binaries []Pointer, status []Error) (Program, error) {
	return create[Program](clCreateProgramWithBinary, c, count, devices, lengths, binaries, status)
}

// CreateProgramWithIL is clCreateProgramWithIL.
func (c Context) CreateProgramWithIL(il []byte, length int) (Program, error) {
	return create[Program](clCreateProgramWithIL, c, il, length)
}

// CreateProgramWithBuiltInKernels is clCreateProgramWithBuiltInKernels.
func (c Context) CreateProgramWithBuiltInKernels(count int, devices []Device, names CString) (Program, error) {
	return create[Program](clCreateProgramWithBuiltInKernels, c, count, devices, names)
}

// SetSpecializationConstant is clSetProgramSpecializationConstant.
func (p Program) SetSpecializationConstant(id, size int, value []byte) error {
	return call(clSetProgramSpecializationConstant, p, id, size, value)
}

// SetDestructorCallback is clSetProgramReleaseCallback.
func (p Program) SetDestructorCallback(notify func(Program)) error {
	return setDestructor(clSetProgramReleaseCallback, p, notify)
}

// Binaries is clGetProgramInfo for CL_PROGRAM_BINARIES, with a place for each device's binary.
func (p Program) Binaries(places []Pointer, sizeRet *int) error {
	return p.Info(InfoProgramBinaries).ask(len(places)*int(unsafe.Sizeof(places[0])), places, sizeRet)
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
