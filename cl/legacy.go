package cl

import (
	"slices"
	"strings"
	"unsafe"
)

// HasSetProperty reports whether clSetCommandQueueProperty can be called. OpenCL 1.1 removed it,
// so an ICD may leave its place in the dispatch table empty, and a loader would then jump to NULL.
func (q Queue) HasSetProperty() bool {
	f := &Funcs[clSetCommandQueueProperty]
	if f.address == 0 {
		return false
	}
	device, _ := Value[Device](q.Info(InfoQueueDevice))
	platform, _ := Value[Platform](device.Info(InfoDevicePlatform))
	if extensions, _ := Text(platform.Info(InfoPlatformExtensions)); !slices.Contains(strings.Fields(extensions), "cl_khr_icd") {
		return true
	}
	table := **(**unsafe.Pointer)(unsafe.Pointer(&q))
	return *(*uintptr)(unsafe.Add(table, f.slot*int(unsafe.Sizeof(table)))) != 0
}
