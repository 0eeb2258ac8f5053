package cl

// Platform is a cl_platform_id.
type Platform uintptr

// Device is a cl_device_id.
type Device uintptr

// GetPlatformIDs is clGetPlatformIDs.
func GetPlatformIDs(capacity int, platforms []Platform, count *uint32) error {
	return call(clGetPlatformIDs, capacity, platforms, count)
}

// Info is clGetPlatformInfo.
func (p Platform) Info(name PlatformInfo) Query { return query(clGetPlatformInfo, p, name) }

// GetDeviceIDs is clGetDeviceIDs.
func (p Platform) GetDeviceIDs(kind DeviceType, capacity int, devices []Device, count *uint32) error {
	return call(clGetDeviceIDs, p, kind, capacity, devices, count)
}

// Devices lists the platform's devices of a type.
func (p Platform) Devices(kind DeviceType) ([]Device, error) {
	return enumerate(func(capacity int, devices []Device, count *uint32) error {
		return p.GetDeviceIDs(kind, capacity, devices, count)
	})
}

// Info is clGetDeviceInfo.
func (d Device) Info(name DeviceInfo) Query { return query(clGetDeviceInfo, d, name) }

// CreateSubDevices is clCreateSubDevices.
func (d Device) CreateSubDevices(properties []PartitionProperty, capacity int, devices []Device, count *uint32) error {
	return call(clCreateSubDevices, d, properties, capacity, devices, count)
}

// Retain is clRetainDevice.
func (d Device) Retain() error { return call(clRetainDevice, d) }

// Release is clReleaseDevice.
func (d Device) Release() error { return call(clReleaseDevice, d) }
