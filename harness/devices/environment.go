package devices

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/clconform/clconform/harness/result"
)

// SelectAsCTS applies those of the Khronos CTS's variables that getenv has:
// CL_PLATFORM_INDEX, CL_DEVICE_TYPE and CL_DEVICE_INDEX.
func SelectAsCTS(all []result.Device, getenv func(string) string) ([]result.Device, error) {
	platform, err := indexVariable(getenv, "CL_PLATFORM_INDEX")
	if err != nil {
		return nil, err
	}
	position, err := indexVariable(getenv, "CL_DEVICE_INDEX")
	if err != nil {
		return nil, err
	}
	kind := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(getenv("CL_DEVICE_TYPE"))), "cl_device_type_")
	switch {
	case kind == "default": // few drivers mark their default device, and it is the first
		kind, position = "", max(position, 0)
	case kind == "all":
		kind = ""
	case kind != "" && !slices.Contains(types, kind):
		return nil, fmt.Errorf("CL_DEVICE_TYPE=%s is not one of %s, default or all", getenv("CL_DEVICE_TYPE"), strings.Join(types, ", "))
	}
	seen := map[int]int{}
	return Select(all, func(d result.Device) bool {
		if platform >= 0 && d.PlatformIndex != platform || kind != "" && !slices.Contains(d.Types, kind) {
			return false
		}
		seen[d.PlatformIndex]++
		return position < 0 || seen[d.PlatformIndex] == position+1
	}), nil
}

// indexVariable returns -1 for a variable that is not set.
func indexVariable(getenv func(string) string, name string) (int, error) {
	text := strings.TrimSpace(getenv(name))
	if text == "" {
		return -1, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 {
		return 0, fmt.Errorf("%s=%s is not an index from 0", name, text)
	}
	return n, nil
}
