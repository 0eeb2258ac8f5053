package cl

// DeviceAndHostTimer is clGetDeviceAndHostTimer.
func (d Device) DeviceAndHostTimer(device, host *uint64) error {
	return call(clGetDeviceAndHostTimer, d, device, host)
}

// HostTimer is clGetHostTimer.
func (d Device) HostTimer(host *uint64) error { return call(clGetHostTimer, d, host) }
