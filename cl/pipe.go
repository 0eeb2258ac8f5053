package cl

// PipeProperty is a name or a value in a list of cl_pipe_properties.
type PipeProperty uintptr

// CreatePipe is clCreatePipe.
func (c Context) CreatePipe(flags MemFlags, packetSize, packets int, properties []PipeProperty) (Mem, error) {
	return create[Mem](clCreatePipe, c, flags, packetSize, packets, properties)
}

// PipeInfo is clGetPipeInfo.
func (m Mem) PipeInfo(name PipeInfo) Query { return query(clGetPipeInfo, m, name) }
