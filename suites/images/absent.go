package images

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/suites/internal/negative"
)

// optionalFormats are those that a device lists only with a feature.
type optionalFormats struct {
	feature harness.Requirement
	include func(access cl.MemFlags, kind cl.MemType, format cl.ImageFormat) bool
}

var optionalFeature = harness.NewAxis("feature",
	harness.V("read_write", optionalFormats{readWriteImages, func(access cl.MemFlags, _ cl.MemType, _ cl.ImageFormat) bool {
		return access == cl.MemKernelReadAndWrite
	}}),
	harness.V("depth", optionalFormats{depthImages, func(_ cl.MemFlags, _ cl.MemType, format cl.ImageFormat) bool {
		return format.Order == cl.OrderDepth
	}}),
	harness.V("3d_writes", optionalFormats{writes3D, func(access cl.MemFlags, kind cl.MemType, _ cl.ImageFormat) bool {
		return kind == image3D && access != cl.MemReadOnly
	}}),
)

var _ = add(harness.Test{
	Name:  "formats_optional",
	Rule:  harness.Rule{Call: "clGetSupportedImageFormats", Text: "lists no formats of an optional feature that the device lacks"},
	Needs: harness.Needs{harness.OpenCL(3, 0)},
	Axes:  harness.Axes{optionalFeature},
	Run: func(t *harness.T) {
		optional := optionalFeature.Of(t)
		if optional.feature.Met(t.Device) {
			t.Skip("the rule is for devices without %s", optional.feature.What)
		}
		for _, access := range []cl.MemFlags{cl.MemReadOnly, cl.MemWriteOnly, cl.MemReadWrite, cl.MemKernelReadAndWrite} {
			for _, n := range types {
				formats := slices.DeleteFunc(harness.Must(t.Context().ImageFormats(access, n.kind)), func(f cl.ImageFormat) bool { return !optional.include(access, n.kind, f) })
				t.As(result.WrongQuery, func() {
					harness.Equal(t, "the number of such formats for "+n.kind.String()+" and "+access.String(), len(formats), 0)
				})
			}
		}
	},
})

var _ = add(harness.Test{
	Name:  "on_buffer_unsupported",
	Rule:  harness.Rule{Call: "clCreateImage", Text: "gives CL_INVALID_OPERATION for a 2D image on a buffer if the device lacks cl_khr_image2d_from_buffer"},
	Needs: harness.Needs{harness.OpenCL(3, 0)},
	Run: func(t *harness.T) {
		if t.Device.HasExtension("cl_khr_image2d_from_buffer") {
			t.Skip("the rule is for devices without cl_khr_image2d_from_buffer")
		}
		const side = 64
		desc := cl.ImageDesc{Type: image2D, Width: side, Height: side, Mem: t.Buffer(0, side*side*rgba8.Size).Mem}
		negative.Refuse(t, func() error {
			return negative.ErrorOf(t.Context().CreateImage(cl.MemReadOnly, &rgba8.ImageFormat, &desc, nil))
		}, cl.ErrInvalidOperation)
	},
})
