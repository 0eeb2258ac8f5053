package images

import (
	"encoding/binary"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/pixel"
	"github.com/clconform/clconform/internal/spec"
)

var readWriteImages = command.Feature("read_write images", harness.Needs{openCL20}, cl.InfoDeviceMaxReadWriteImageArgs, ^uint32(0))

var formatAccess = harness.NewAxis("access",
	harness.V("read_only", cl.MemReadOnly),
	harness.V("write_only", cl.MemWriteOnly),
	harness.V("read_write", cl.MemReadWrite),
	harness.V("kernel_read_and_write", cl.MemKernelReadAndWrite, readWriteImages),
)

// required lists the formats that the device's version and profile demand.
func required(d *harness.Device, kind cl.MemType, access cl.MemFlags) (formats []cl.ImageFormat) {
	add := func(order cl.ChannelOrder, types ...cl.ChannelType) {
		for _, data := range types {
			formats = append(formats, cl.ImageFormat{Order: order, Type: data})
		}
	}
	basic := []cl.ChannelType{
		cl.ChannelUnormInt8, cl.ChannelSignedInt8, cl.ChannelSignedInt16, cl.ChannelSignedInt32,
		cl.ChannelUnsignedInt8, cl.ChannelUnsignedInt16, cl.ChannelUnsignedInt32, cl.ChannelHalfFloat, cl.ChannelFloat,
	}
	if access == cl.MemKernelReadAndWrite {
		if !d.Embedded {
			add(cl.OrderR, basic...)
			add(cl.OrderRGBA, basic...)
		}
		return formats
	}
	basic = append(basic, cl.ChannelUnormInt16)
	add(cl.OrderRGBA, basic...)
	if d.Embedded {
		return formats
	}
	add(cl.OrderBGRA, cl.ChannelUnormInt8)
	version2 := d.AtLeast(2, 0) && !d.AtLeast(3, 0)
	if version2 {
		add(cl.OrderRGBA, cl.ChannelSnormInt8, cl.ChannelSnormInt16)
		add(cl.OrderR, append(basic, cl.ChannelSnormInt8, cl.ChannelSnormInt16)...)
		add(cl.OrderRG, append(basic, cl.ChannelSnormInt8, cl.ChannelSnormInt16)...)
	}
	if version2 && access == cl.MemReadOnly && kind != image1DBuffer {
		add(cl.OrderSRGBA, cl.ChannelUnormInt8)
	}
	if (version2 || depthImages.Met(d)) && (kind == image2D || kind == image2DArray) {
		add(cl.OrderDepth, cl.ChannelUnormInt16, cl.ChannelFloat)
	}
	return formats
}

var _ = add(harness.Test{
	Name: "formats_required",
	Rule: harness.Rule{Call: "clGetSupportedImageFormats", Spec: spec.RequiredFormats, Text: "lists the formats that the device's version requires"},
	Axes: harness.Axes{imageType, formatAccess},
	Run: func(t *harness.T) {
		kind, access := imageType.Of(t), formatAccess.Of(t)
		if access != cl.MemReadOnly && kind == image3D {
			require(t, writes3D)
		} else if access != cl.MemReadOnly && kind == image2DArray {
			require(t, writes2DArray)
		}
		want := required(t.Device, kind, access)
		if len(want) == 0 {
			t.Skip("the embedded profile requires no such formats")
		}
		listed := harness.Must(t.Context().ImageFormats(access, kind))
		if missing := slices.DeleteFunc(want, func(f cl.ImageFormat) bool { return slices.Contains(listed, f) }); len(missing) > 0 {
			answer, _ := binary.Append(nil, binary.NativeEndian, listed)
			t.As(result.WrongQuery, func() { t.Reject(answer, "required formats are missing\n%v", missing) })
		}
	},
})

var _ = add(harness.Test{
	Name:  "formats_usable",
	Rule:  harness.Rule{Call: "clCreateImage", Text: "accepts each core format that clGetSupportedImageFormats lists for the type and the flags"},
	Axes:  harness.Axes{imageType, formatAccess},
	Where: func(c harness.Case) bool { return formatAccess.Of(c) != cl.MemKernelReadAndWrite },
	Run: func(t *harness.T) {
		kind, access := imageType.Of(t), formatAccess.Of(t)
		listed := slices.DeleteFunc(harness.Must(t.Context().ImageFormats(access, kind)), func(f cl.ImageFormat) bool { return !pixel.Exists(f.Order, f.Type) })
		if len(listed) == 0 {
			t.Skip("the device lists no such formats")
		}
		for _, format := range listed {
			plain(t, kind, cl.Vec{3, 2, 2}, pixel.Of(format.Order, format.Type), access)
		}
	},
})

// unset is in a result that the driver has to overwrite.
const unset = 0x5a5a5a5a

var room = harness.Plain("room", "one", "one_short", "exact", "spare")

var _ = add(harness.Test{
	Name: "formats_count",
	Rule: harness.Rule{Call: "clGetSupportedImageFormats", Text: "fills at most num_entries entries with supported formats, and counts all of them"},
	Axes: harness.Axes{room},
	Run: func(t *harness.T) {
		all := harness.Must(t.Context().ImageFormats(cl.MemReadOnly, image2D))
		t.As(result.WrongQuery, func() { harness.AtLeast(t, "the number of formats", len(all), 2) })
		capacity := map[string]int{"one": 1, "one_short": len(all) - 1, "exact": len(all), "spare": len(all) + 3}[room.Of(t)]
		entries, total := make([]cl.ImageFormat, len(all)+4), uint32(unset)
		t.Must(t.Context().GetSupportedImageFormats(cl.MemReadOnly, image2D, capacity, entries, &total))
		t.As(result.WrongQuery, func() { harness.Equal(t, "num_image_formats", total, uint32(len(all))) })
		for i, entry := range entries {
			if i < min(capacity, len(all)) && !slices.Contains(all, entry) {
				t.As(result.WrongQuery, func() { t.Failf("entry %d is %v, which the full list lacks", i, entry) })
			} else if i >= capacity && entry != (cl.ImageFormat{}) {
				t.As(result.WrongData, func() { t.Failf("entry %d was written, past num_entries", i) })
			}
		}
	},
})
