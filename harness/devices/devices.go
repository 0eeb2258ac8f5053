// Package devices chooses among OpenCL devices, by predicate and by comparator.
package devices

import (
	"slices"

	"github.com/clconform/clconform/harness/result"
)

// Predicate says whether a device is wanted.
type Predicate func(result.Device) bool

// Comparator orders two devices, as cmp.Compare does numbers.
type Comparator func(a, b result.Device) int

// Select returns the devices that satisfy the predicate, in their order.
func Select(all []result.Device, wanted Predicate) []result.Device {
	return slices.DeleteFunc(slices.Clone(all), func(d result.Device) bool { return !wanted(d) })
}

// Best returns the greatest device, and of equals the first. It is false if there are none.
func Best(all []result.Device, compare Comparator) (result.Device, bool) {
	if len(all) == 0 {
		return result.Device{}, false
	}
	return slices.MaxFunc(all, compare), true
}
