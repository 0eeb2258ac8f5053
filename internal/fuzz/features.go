package fuzz

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/command"
)

var openCL12 = harness.OpenCL(1, 2)

// features is what the main process knows of a device. The worker skips a sequence that needs something else.
type features struct {
	version string
	lacks   []string
	align   int // of a sub-buffer's origin
}

func offeredBy(device result.Device, all []result.Device, align int) features {
	f := features{device.Version, slices.Clone(device.Lacks), align}
	if !slices.ContainsFunc(all, func(d result.Device) bool { return d.PlatformIndex == device.PlatformIndex && d.Index != device.Index }) {
		f.lacks = append(f.lacks, harness.TwoDevices.What)
	}
	for _, extension := range []string{cl.USM, cl.BufferDeviceAddress, cl.CommandBuffers} {
		if !slices.Contains(device.Extensions, extension) {
			f.lacks = append(f.lacks, extension)
		}
	}
	return f
}

func (f features) lack(need harness.Requirement) bool {
	version, isVersion := strings.CutPrefix(need.What, "OpenCL ")
	if need.What == command.SharedMemory.What {
		version, isVersion = "2.0", true
	}
	return isVersion && f.version < version || slices.Contains(f.lacks, need.What)
}

// needIf notes what the newest step needs of a device.
func (st *state) needIf(used bool, needs ...harness.Requirement) {
	for _, need := range needs {
		if used && !st.needs.Has(need) {
			st.needs = append(st.needs, need)
		}
	}
}

// allNeeds includes the alignment that suits every sub-buffer.
func (st *state) allNeeds() harness.Needs {
	align := st.origins & -st.origins
	return append(slices.Clip(st.needs), harness.Requirement{
		What: fmt.Sprintf("sub-buffers at multiples of %d bytes", align),
		Met:  func(d *harness.Device) bool { return align%d.Align == 0 },
	})
}
