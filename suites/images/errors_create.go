package images

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/suites/internal/negative"
)

// createArgs are the arguments of any call that makes an image.
type createArgs struct {
	context    cl.Context
	properties []cl.MemProperty
	flags      cl.MemFlags
	format     *cl.ImageFormat
	desc       *cl.ImageDesc
	host       []byte
}

type createMistake = negative.Mistake[createArgs]

func descOf(kind cl.MemType) *cl.ImageDesc { return new(imagemodel.ShapeOf(kind, refusedSize).Desc()) }

// createTest starts from a valid image of a type, and adds the mistakes that all the calls share.
func createTest(name, function string, kind cl.MemType, need harness.Requirement, by func(*createArgs) creator, mistakes ...[]createMistake) harness.Test {
	call := createCall(name, function, kind, need, by)
	call.HasErrcode, call.Mistakes = true, append(commonCreateMistakes(), slices.Concat(mistakes...)...)
	return call.Test()
}

func createCall(name, function string, kind cl.MemType, need harness.Requirement, by func(*createArgs) creator) negative.Call[createArgs] {
	return negative.Call[createArgs]{
		Name: name, Func: function, Needs: harness.Needs{need},
		Valid: func(t *harness.T) *createArgs {
			return &createArgs{context: t.Context(), flags: cl.MemReadOnly, format: new(rgba8.ImageFormat), desc: descOf(kind)}
		},
		Invoke: func(a *createArgs) error {
			return negative.ErrorOf(by(a).in(a.context)(a.flags, a.format, a.desc, a.host))
		},
	}
}

func (a *createArgs) fromHost(t *harness.T, flags cl.MemFlags) {
	a.flags, a.host = a.flags|flags, t.HostAt(refusedRoom, 0).Bytes
}

func commonCreateMistakes() []createMistake {
	badFlags := func(name string, flags cl.MemFlags) createMistake {
		return negative.BadValue(name, fmt.Sprintf("the flags are %v", flags), func(t *harness.T, a *createArgs) {
			if a.flags = flags; flags&fromHost != 0 {
				a.fromHost(t, 0)
			}
		})
	}
	// No device supports a format that is not valid, so that error applies too.
	badFormat := func(name, when string, format cl.ImageFormat) createMistake {
		return negative.If(name, when, cl.ErrInvalidImageFormatDescriptor, func(_ *harness.T, a *createArgs) { a.format = &format }).Or(cl.ErrImageFormatNotSupported)
	}
	return []createMistake{
		negative.If("null_context", "the context is NULL", cl.ErrInvalidContext, func(_ *harness.T, a *createArgs) { a.context = 0 }),
		badFlags("flags_unknown", cl.MemReadOnly|1<<62),
		badFlags("flags_unknown_alone", 1<<62),
		badFlags("flags_read_and_write_only", cl.MemReadOnly|cl.MemWriteOnly),
		badFlags("flags_read_write_and_read_only", cl.MemReadWrite|cl.MemReadOnly),
		badFlags("flags_use_and_alloc", cl.MemReadOnly|cl.MemUseHostPtr|cl.MemAllocHostPtr),
		badFlags("flags_use_and_copy", cl.MemReadOnly|cl.MemUseHostPtr|cl.MemCopyHostPtr),
		badFlags("flags_host_read_and_write_only", cl.MemReadOnly|cl.MemHostReadOnly|cl.MemHostWriteOnly),
		badFlags("flags_host_read_only_and_no_access", cl.MemReadOnly|cl.MemHostReadOnly|cl.MemHostNoAccess),
		negative.If("null_format", "image_format is NULL", cl.ErrInvalidImageFormatDescriptor, func(_ *harness.T, a *createArgs) { a.format = nil }),
		badFormat("format_order", "the channel order is undefined", cl.ImageFormat{Order: 0x7fff, Type: cl.ChannelUnormInt8}),
		badFormat("format_type", "the channel data type is undefined", cl.ImageFormat{Order: cl.OrderRGBA, Type: 0x7fff}),
		badFormat("format_packed_rgba", "CL_UNORM_SHORT_565 comes with CL_RGBA", cl.ImageFormat{Order: cl.OrderRGBA, Type: cl.ChannelUnormShort565}),
		negative.If("format_unsupported", "no device supports the format", cl.ErrImageFormatNotSupported, func(t *harness.T, a *createArgs) {
			a.format = unsupportedFormat(t, a.desc.Type)
		}),
		negative.If("use_without_ptr", "CL_MEM_USE_HOST_PTR comes without host_ptr", cl.ErrInvalidHostPtr, func(_ *harness.T, a *createArgs) { a.flags |= cl.MemUseHostPtr }),
		negative.If("copy_without_ptr", "CL_MEM_COPY_HOST_PTR comes without host_ptr", cl.ErrInvalidHostPtr, func(_ *harness.T, a *createArgs) { a.flags |= cl.MemCopyHostPtr }),
		negative.If("ptr_without_flag", "host_ptr comes without a flag that uses it", cl.ErrInvalidHostPtr, func(t *harness.T, a *createArgs) { a.fromHost(t, 0) }),
	}
}

// unsupportedFormat finds a format that every version takes as valid, and that the device lists for no use.
func unsupportedFormat(t *harness.T, kind cl.MemType) *cl.ImageFormat {
	for _, format := range []cl.ImageFormat{
		{Order: cl.OrderIntensity, Type: cl.ChannelSnormInt16}, {Order: cl.OrderRGB, Type: cl.ChannelUnormShort555},
		{Order: cl.OrderRGBx, Type: cl.ChannelUnormInt101010}, {Order: cl.OrderRA, Type: cl.ChannelSignedInt32},
	} {
		listed := func(access cl.MemFlags) bool { return imagemodel.Supported(t, access, kind, format) }
		if !slices.ContainsFunc([]cl.MemFlags{cl.MemReadOnly, cl.MemWriteOnly, cl.MemReadWrite}, listed) {
			return &format
		}
	}
	t.Skip("the device supports every format that this case knows to be rare")
	return nil
}

// sizeMistakes are the wrong sizes and pitches of a type. The calls with a descriptor list them under a second code too.
func sizeMistakes(kind namedType, also ...cl.Error) (list []createMistake) {
	add := func(name, when string, apply func(*harness.T, *createArgs)) {
		list = append(list, negative.If(name+"."+kind.name, when, cl.ErrInvalidImageSize, func(t *harness.T, a *createArgs) {
			a.desc = descOf(kind.kind)
			apply(t, a)
		}).Or(also...).Needs(kind.needs...))
	}
	for axis := range imagemodel.Axes(kind.kind) {
		resize := func(a *createArgs, to int) {
			shape := imagemodel.ShapeOf(kind.kind, cl.Vec{2, 2, 2})
			shape.Size[axis] = to
			a.desc = new(shape.Desc())
		}
		along := "xyz"[axis : axis+1]
		add("zero_"+along, "the size along "+along+" is 0", func(_ *harness.T, a *createArgs) { resize(a, 0) })
		add("above_max_"+along, "the size along "+along+" is above the device's limit", func(t *harness.T, a *createArgs) {
			resize(a, maxSize(t.Device, kind.kind)[axis]+1)
		})
	}
	row := refusedSize[0] * rgba8.Size
	pitched := func(name, when string, flags cl.MemFlags, row, slice int) {
		add(name, when, func(t *harness.T, a *createArgs) {
			if a.desc.RowPitch, a.desc.SlicePitch = row, slice; flags != 0 {
				a.fromHost(t, flags)
			}
		})
	}
	if kind.kind == image2D || kind.kind == image3D {
		pitched("row_pitch_without_ptr", "a row pitch comes without host_ptr", 0, row, 0)
		pitched("row_pitch_small", "the row pitch is less than a row", cl.MemCopyHostPtr, row-rgba8.Size, 0)
		pitched("row_pitch_uneven", "the row pitch is no multiple of the element size", cl.MemCopyHostPtr, row+1, 0)
	}
	if imagemodel.Axes(kind.kind) == 3 {
		slice := row * refusedSize[1]
		pitched("slice_pitch_without_ptr", "a slice pitch comes without host_ptr", 0, 0, slice)
		pitched("slice_pitch_small", "the slice pitch is less than a slice", cl.MemCopyHostPtr, row, slice-row)
		pitched("slice_pitch_uneven", "the slice pitch is no multiple of the row pitch", cl.MemCopyHostPtr, row, slice+rgba8.Size)
	}
	return list
}

const unsupportedField = "the field belongs to an extension, and more than one of the listed errors fits its use"

// fieldMistakes are the fields that must be 0, in the descriptor of a type other than the 2D one of [descriptorMistakes].
func fieldMistakes(kind namedType) []createMistake {
	set := func(name, field string, apply func(*cl.ImageDesc)) createMistake {
		return negative.If(name+"."+kind.name, field+" is not 0", cl.ErrInvalidImageDescriptor, func(t *harness.T, a *createArgs) {
			if a.desc = descOf(kind.kind); kind.kind == image1DBuffer {
				a.onBuffer(t, image1DBuffer, 0)
			}
			apply(a.desc)
		}).Needs(kind.needs...).AnyCode(unsupportedField)
	}
	levels := set("mip_levels", "num_mip_levels", func(d *cl.ImageDesc) { d.MipLevels = 2 })
	if kind.kind != image1DBuffer { // which never has mipmaps
		levels = levels.Needs(noMipmaps)
	}
	return []createMistake{levels, set("samples", "num_samples", func(d *cl.ImageDesc) { d.Samples = 2 })}
}

func descriptorMistakes() []createMistake {
	badDesc := func(name, when string, apply func(*harness.T, *createArgs)) createMistake {
		return negative.If(name, when, cl.ErrInvalidImageDescriptor, apply)
	}
	return []createMistake{
		badDesc("null_desc", "image_desc is NULL", func(_ *harness.T, a *createArgs) { a.desc = nil }),
		// The device supports no format for such a type.
		badDesc("type_buffer", "image_type is CL_MEM_OBJECT_BUFFER", func(_ *harness.T, a *createArgs) { a.desc.Type = cl.MemObjectBuffer }).Or(cl.ErrImageFormatNotSupported),
		badDesc("mip_levels", "num_mip_levels is not 0", func(_ *harness.T, a *createArgs) { a.desc.MipLevels = 2 }).Needs(noMipmaps).AnyCode(unsupportedField),
		badDesc("samples", "num_samples is not 0", func(_ *harness.T, a *createArgs) { a.desc.Samples = 2 }).AnyCode(unsupportedField),
		badDesc("on_buffer_3d", "a 3D image names a buffer", func(t *harness.T, a *createArgs) { a.onBuffer(t, image3D, 0) }).Needs(has3D, without("cl_ext_image_from_buffer")),
		badDesc("on_nothing", "a 1D buffer image names no buffer", func(_ *harness.T, a *createArgs) { a.desc = descOf(image1DBuffer) }),
		badDesc("on_small_buffer", "a 1D buffer image is larger than its buffer", func(t *harness.T, a *createArgs) {
			a.onBuffer(t, image1DBuffer, 0)
			a.desc.Width = refusedRoom/rgba8.Size + 1
		}).Or(cl.ErrInvalidImageSize).OutOfBounds(),
		negative.If("on_buffer_above_max", "a 1D buffer image is wider than the device's limit", cl.ErrInvalidImageSize, func(t *harness.T, a *createArgs) {
			a.onBuffer(t, image1DBuffer, 0)
			a.desc.Width = maxSize(t.Device, image1DBuffer)[0] + 1
		}).Or(cl.ErrInvalidImageDescriptor).OutOfBounds(),
		negative.If("on_buffer_row_pitch", "a 2D image on a buffer has a row pitch that is not aligned", cl.ErrInvalidImageFormatDescriptor, func(t *harness.T, a *createArgs) {
			a.onBuffer(t, image2D, 0)
			a.desc.RowPitch = 7 * rgba8.Size
		}).Or(cl.ErrInvalidImageDescriptor).Needs(imagesOnBuffers, alignsRows, without("cl_ext_image_requirements_info")),
	}
}

var alignsRows = harness.Requirement{What: "a pitch alignment", Met: func(d *harness.Device) bool { return count(d, cl.InfoDeviceImagePitchAlignment) > 1 }}

func (a *createArgs) onBuffer(t *harness.T, kind cl.MemType, flags cl.MemFlags) {
	a.desc = descOf(kind)
	a.desc.Mem = t.Buffer(flags, refusedRoom).Mem
}

// inheritanceMistakes are the flags that an image cannot have on a buffer with other flags.
func inheritanceMistakes() (list []createMistake) {
	short := func(flags cl.MemFlags) string { return strings.ToLower(strings.TrimPrefix(flags.String(), "CL_MEM_")) }
	for _, pair := range []struct{ buffer, image cl.MemFlags }{
		{cl.MemWriteOnly, cl.MemReadWrite}, {cl.MemWriteOnly, cl.MemReadOnly}, {cl.MemReadOnly, cl.MemReadWrite}, {cl.MemReadOnly, cl.MemWriteOnly},
		{cl.MemHostWriteOnly, cl.MemHostReadOnly}, {cl.MemHostReadOnly, cl.MemHostWriteOnly},
		{cl.MemHostNoAccess, cl.MemHostReadOnly}, {cl.MemHostNoAccess, cl.MemHostWriteOnly},
		{cl.MemReadWrite, cl.MemAllocHostPtr}, {cl.MemReadWrite, cl.MemUseHostPtr}, {cl.MemReadWrite, cl.MemCopyHostPtr},
	} {
		when := fmt.Sprintf("an image with %v is made on a buffer with %v", pair.image, pair.buffer)
		list = append(list, negative.BadValue("inherit_"+short(pair.buffer)+"."+short(pair.image), when, func(t *harness.T, a *createArgs) {
			a.onBuffer(t, image1DBuffer, pair.buffer)
			if a.flags = pair.image; pair.image&fromHost != 0 {
				a.fromHost(t, 0)
			}
		}))
	}
	return list
}

var _ = add(createErrors()...)

func createErrors() []harness.Test {
	always := func(c creator) func(*createArgs) creator { return func(*createArgs) creator { return c } }
	var everySize []createMistake
	fields := createCall("create_field_errors", createImage.call, image2D, openCL12, always(createImage))
	for _, kind := range types {
		if kind.kind != image2D {
			fields.Mistakes = append(fields.Mistakes, fieldMistakes(kind)...)
		}
		if kind.kind != image1DBuffer {
			everySize = append(everySize, sizeMistakes(kind, cl.ErrInvalidImageDescriptor)...)
		}
	}
	unknownProperty := negative.If("unknown_property", "a property is not supported", cl.ErrInvalidProperty, func(_ *harness.T, a *createArgs) {
		a.properties = []cl.MemProperty{0x7fff, 1, 0}
	})
	depthOne := negative.If("depth_one", "the depth is 1", cl.ErrInvalidImageSize, func(_ *harness.T, a *createArgs) { a.desc.Depth = 1 })
	return []harness.Test{
		createTest("create_errors", createImage.call, image2D, openCL12, always(createImage), everySize, descriptorMistakes(), inheritanceMistakes()),
		createTest("create_with_properties_errors", withProperties(nil).call, image2D, harness.OpenCL(3, 0),
			func(a *createArgs) creator { return withProperties(a.properties) },
			sizeMistakes(typeNamed(image2D), cl.ErrInvalidImageDescriptor), append(descriptorMistakes(), unknownProperty)),
		createTest("create_2d_errors", "clCreateImage2D", image2D, harness.Images, always(createLegacy), sizeMistakes(typeNamed(image2D))),
		createTest("create_3d_errors", "clCreateImage3D", image3D, has3D, always(createLegacy), append(sizeMistakes(typeNamed(image3D)), depthOne)),
		fields.Test(),
	}
}
