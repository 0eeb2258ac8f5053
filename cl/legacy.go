package cl

// HasSetProperty reports whether clSetCommandQueueProperty can be called. OpenCL 1.1 removed it,
// so an ICD may leave its place in the dispatch table empty, and a loader would then jump to NULL.
func (q Queue) HasSetProperty() bool {
	f := &Funcs[clSetCommandQueueProperty]
	if f.address == 0 {
		return false
	}
	device, _ := Value[Device](q.Info(InfoQueueDevice))
	platform, _ := Value[Platform](device.Info(InfoDevicePlatform))
	return !platform.isICD() || dispatchEntry(uintptr(q), f) != 0
}
