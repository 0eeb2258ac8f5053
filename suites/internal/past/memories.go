package past

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/suites/internal/operation"
)

// BufferOperations and ImageOperations are every way to use a buffer and an image.
var (
	BufferOperations = operationsOn(command.Buffer, command.MapBuffer)
	ImageOperations  = operationsOn(command.Image, command.MapImage)
)

func operationsOn(kind command.Kind, mapping *command.Command) operation.Set {
	set := operation.Set{
		operation.To(mapping, "map_read"),
		{Command: mapping, Name: "map_write", MapFlags: cl.MapWrite},
		{Command: mapping, Name: "map_invalidate", MapFlags: cl.MapWriteInvalidateRegion},
		operation.To(command.Migrate, "migrate"),
		{Command: command.Migrate, Name: "migrate_to_host", MigrationFlags: cl.MigrateMemObjectHost},
	}.Complete(kind, func(c *command.Command) bool {
		return (c.From|c.To)&^(command.Object|command.Host|command.Pattern|command.Color) == 0
	})
	for i, op := range set { // to a buffer, these are one more kernel
		set[i].Thorough = kind == command.Buffer && op.Kernel != nil && op.Command != command.NDRangeKernel
	}
	return set
}

const fromHost = cl.MemUseHostPtr | cl.MemCopyHostPtr

// Buffers are the kinds of buffer.
var Buffers = []Memory{
	buffer("plain", 0),
	buffer("alloc_host_ptr", cl.MemAllocHostPtr),
	buffer("copy_host_ptr", cl.MemReadWrite|cl.MemCopyHostPtr),
	buffer("use_host_ptr", cl.MemUseHostPtr),
	buffer("read_only", cl.MemReadOnly|cl.MemCopyHostPtr),
	subBuffer("sub_buffer", 0),
	rare(buffer("write_only", cl.MemWriteOnly)),
	rare(buffer("alloc_copy_host_ptr", cl.MemAllocHostPtr|cl.MemCopyHostPtr)),
	rare(buffer("read_only_use_host_ptr", cl.MemReadOnly|cl.MemUseHostPtr)),
	rare(subBuffer("sub_of_use_host_ptr", cl.MemUseHostPtr)),
	rare(Memory{Name: "with_properties", Kind: command.Buffer, Needs: harness.Needs{harness.OpenCL(3, 0)}, New: func(t *harness.T, size int) command.Place {
		return command.OfBuffer(t.BufferBy(func(flags cl.MemFlags, size int, host []byte) (cl.Mem, error) {
			return t.Context().CreateBufferWithProperties([]cl.MemProperty{0}, flags, size, host)
		}, 0, size))
	}}),
}

func rare(m Memory) Memory {
	m.Rare = true
	return m
}

func buffer(name string, flags cl.MemFlags) Memory {
	m := Memory{
		Name: name, Kind: command.Buffer,
		New:   func(t *harness.T, size int) command.Place { return command.OfBuffer(t.Buffer(flags, size)) },
		Suits: func(op operation.Operation) bool { return op.AllowedBy(flags) },
	}
	if flags&fromHost == 0 {
		m.Untouched = func(t *harness.T, size int) command.Place { return command.OfBuffer(t.UntouchedBuffer(flags, size)) }
	}
	return m
}

func subBuffer(name string, flags cl.MemFlags) Memory {
	m := Memory{Name: name, Kind: command.Buffer, Suits: suitsSubBuffers, New: func(t *harness.T, size int) command.Place {
		return command.OfBuffer(t.SubBuffer(t.Buffer(flags, 2*t.Device.Align+size), 0, t.Device.Align, size))
	}}
	if flags&fromHost == 0 {
		m.Untouched = func(t *harness.T, size int) command.Place {
			return command.OfBuffer(t.SubBuffer(t.UntouchedBuffer(flags, 2*t.Device.Align+size), 0, t.Device.Align, size))
		}
	}
	return m
}

// suitsSubBuffers leaves to their own tests the commands that crash several drivers on any sub-buffer, whatever its past.
func suitsSubBuffers(op operation.Operation) bool {
	return op.Command != command.CopyBufferRect && op.MigrationFlags == 0 && (op.Other() != command.Image || op.Kernel != nil)
}

var openCL12 = harness.OpenCL(1, 2)

// Has3D is what a 3D image needs beyond images.
var Has3D = harness.Requirement{What: "3D images", Met: func(d *harness.Device) bool {
	return !d.Embedded || harness.Must(cl.Value[int](d.ID.Info(cl.InfoDeviceImage3DMaxDepth))) > 0
}}

// Images are the kinds of image.
var Images = []Memory{
	image("2d", cl.MemObjectImage2D, 0, nil),
	image("2d_copy_host_ptr", cl.MemObjectImage2D, cl.MemReadWrite|cl.MemCopyHostPtr, nil),
	image("2d_use_host_ptr", cl.MemObjectImage2D, cl.MemUseHostPtr, nil),
	image("2d_read_only", cl.MemObjectImage2D, cl.MemReadOnly|cl.MemCopyHostPtr, nil),
	image("3d", cl.MemObjectImage3D, 0, nil, Has3D),
	image("2d_array", cl.MemObjectImage2DArray, 0, nil, openCL12),
	rare(image("2d_alloc_host_ptr", cl.MemObjectImage2D, cl.MemAllocHostPtr, nil)),
	rare(image("2d_write_only", cl.MemObjectImage2D, cl.MemWriteOnly, nil)),
	rare(image("1d", cl.MemObjectImage1D, 0, nil, openCL12)),
	rare(image("1d_array", cl.MemObjectImage1DArray, 0, nil, openCL12)),
	rare(image("1d_buffer", cl.MemObjectImage1DBuffer, 0, nil, openCL12)),
	rare(image("3d_use_host_ptr", cl.MemObjectImage3D, cl.MemUseHostPtr, nil, Has3D)),
	rare(image("2d_1.1", cl.MemObjectImage2D, 0, imagemodel.Legacy)),
	rare(image("3d_1.1", cl.MemObjectImage3D, cl.MemCopyHostPtr, imagemodel.Legacy, Has3D)),
	rare(image("with_properties", cl.MemObjectImage2D, 0, func(context cl.Context) imagemodel.Creator {
		return func(flags cl.MemFlags, format *cl.ImageFormat, desc *cl.ImageDesc, host []byte) (cl.Mem, error) {
			return context.CreateImageWithProperties([]cl.MemProperty{0}, flags, format, desc, host)
		}
	}, harness.OpenCL(3, 0))),
}

func image(name string, kind cl.MemType, flags cl.MemFlags, creator func(cl.Context) imagemodel.Creator, needs ...harness.Requirement) Memory {
	spec := func(t *harness.T, size int) imagemodel.Spec {
		s := imagemodel.Spec{Shape: shapeOf(kind, size), Format: command.PlainFormat, Flags: flags}
		if creator != nil {
			s.Create = creator(t.Context())
		}
		return s
	}
	m := Memory{
		Name: name, Kind: command.Image, Needs: slices.Concat(harness.Needs{harness.Images}, needs),
		New: func(t *harness.T, size int) command.Place { return command.OfImage(imagemodel.New(t, spec(t, size))) },
		Suits: func(op operation.Operation) bool {
			return op.AllowedBy(flags) && (op.Kernel == nil || kind == cl.MemObjectImage2D) && SuitsImage(op, kind)
		},
	}
	if flags&fromHost == 0 && kind != cl.MemObjectImage1DBuffer {
		m.Untouched = func(t *harness.T, size int) command.Place {
			return command.OfImage(imagemodel.Untouched(t, spec(t, size)))
		}
	}
	return m
}

// SuitsImage leaves to their own tests the copies with buffers that some drivers get wrong for a type of image, whatever its past.
func SuitsImage(op operation.Operation, kind cl.MemType) bool {
	if op.Command == command.CopyBufferToImage && kind == cl.MemObjectImage1DBuffer {
		return false
	}
	return op.Kernel != nil || op.Other() != command.Buffer || kind != cl.MemObjectImage1DArray
}

// shapeOf returns a shape of at most so many bytes that every device allows. Its last axis has a multiple of 16 pixels.
func shapeOf(kind cl.MemType, size int) imagemodel.Shape {
	const widest = 2048
	pixels := size / command.PlainFormat.Size
	extent := cl.Vec{min(pixels, widest)}
	switch {
	case kind == cl.MemObjectImage1DArray:
		extent = cl.Vec{min(pixels/sixteenths, widest), sixteenths}
	case kind == cl.MemObjectImage2D:
		width := min(pixels/sixteenths, 512)
		extent = cl.Vec{width, pixels / width}
	case imagemodel.Axes(kind) == 3:
		width := min(pixels/sixteenths/2, 256)
		extent = cl.Vec{width, pixels / sixteenths / width, sixteenths}
	}
	return imagemodel.ShapeOf(kind, extent)
}
