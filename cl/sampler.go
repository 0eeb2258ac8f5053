package cl

// Sampler is a cl_sampler.
type Sampler uintptr

// SamplerProperty is a name or a value in a list of cl_sampler_properties.
type SamplerProperty uint64

// CreateSampler is clCreateSampler.
func (c Context) CreateSampler(normalized bool, addressing AddressingMode, filter FilterMode) (Sampler, error) {
	return create[Sampler](clCreateSampler, c, normalized, addressing, filter)
}

// CreateSamplerWithProperties is clCreateSamplerWithProperties.
func (c Context) CreateSamplerWithProperties(properties []SamplerProperty) (Sampler, error) {
	return create[Sampler](clCreateSamplerWithProperties, c, properties)
}

// Info is clGetSamplerInfo.
func (s Sampler) Info(name SamplerInfo) Query { return query(clGetSamplerInfo, s, name) }

// Retain is clRetainSampler.
func (s Sampler) Retain() error { return call(clRetainSampler, s) }

// Release is clReleaseSampler.
func (s Sampler) Release() error { return call(clReleaseSampler, s) }
