package commandbuffers

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/model"
	"github.com/clconform/clconform/internal/pixel"
	"github.com/clconform/clconform/suites/internal/past"
)

// replayTwice records one command, and replays it before and after its destination is given new bytes.
func replayTwice(t *harness.T, c *command.Command, src, dst, whole command.Place) {
	b := plainBatch(t)
	b.add(c, src, dst)
	b.finalize().replay()
	write(t, t.Queue(), whole)
	b.replay()
}

var (
	fills       = commandsThat(func(c *command.Command) bool { return c.From == command.Pattern })
	patternSize = harness.Plain("pattern", 1, 2, 4, 8, 16, 32, 64, 128)
	repeats     = harness.Plain("repeats", 1, 37)
)

var _ = add(fills.test("copies its pattern, of any size, and repeats it over its range at each replay", harness.Test{
	Name: "pattern",
	Axes: harness.Axes{fills, patternSize, repeats},
	Run: func(t *harness.T) {
		size, c := patternSize.Of(t), fills.Of(t)
		whole := c.To.New(t, 48*max(size, 4))
		t.PoisonFreedMemory(func() {
			replayTwice(t, c, command.OfHost(t.Host(size)), whole.Range(3*size, repeats.Of(t)*size), whole)
		})
	},
}))

// span is the offsets and the size of a copy.
type span struct{ src, dst, size int }

var (
	copies = commandsThat(func(c *command.Command) bool {
		return !c.Rectangular && c.Kernel == nil && !c.Takes(command.Image|command.Pattern)
	})
	spans = harness.NewAxis("range",
		harness.V("all", span{0, 0, 4096}), harness.V("one_byte", span{7, 2, 1}), harness.V("odd", span{1, 131, 1021}),
		harness.V("source_offset", span{256, 0, 512}), harness.V("destination_offset", span{0, 256, 512}),
		harness.V("far", span{70_000, 66_000, 300}), harness.V("large", span{64, 128, 1<<20 + 3}),
	)
	oneMemory = harness.NewAxis("memories", harness.V("two", false), harness.V("one", true))
)

var _ = add(copies.test("copies its source range to its destination range at each replay, and changes nothing else", harness.Test{
	Name: "range",
	Axes: harness.Axes{copies, spans, oneMemory},
	Where: func(c harness.Case) bool {
		return !oneMemory.Of(c) || copies.Of(c).From == copies.Of(c).To && spans.Of(c).size < 1<<20
	},
	Run: func(t *harness.T) {
		at, c := spans.Of(t), copies.Of(t)
		room := func(offset int) int { return (offset + at.size + min(offset, 8) + 3) &^ 3 }
		if oneMemory.Of(t) {
			whole := c.To.New(t, room(at.src)+room(at.dst))
			replayTwice(t, c, whole.Range(at.src, at.size), whole.Range(room(at.src)+at.dst, at.size), whole)
			return
		}
		whole := c.To.New(t, room(at.dst))
		replayTwice(t, c, c.From.New(t, room(at.src)).Range(at.src, at.size), whole.Range(at.dst, at.size), whole)
	},
}))

var (
	srcPitch = harness.NewAxis("src_pitch",
		harness.V("default", cl.Pitch{}), harness.V("row", cl.Pitch{Row: 19}), harness.V("slice", cl.Pitch{Slice: 78}), harness.V("both", cl.Pitch{Row: 24, Slice: 144}))
	dstPitch = srcPitch.Named("dst_pitch")
	depth    = harness.Plain("depth", 1, 3)
)

var _ = add(harness.Test{
	Name: "rectangle",
	Rule: harness.Rule{Call: command.CopyBufferRect.Replayed().Call, Text: "copies its region with the origin and the pitches of each side, at each replay"},
	Axes: harness.Axes{srcPitch, dstPitch, depth},
	Run: func(t *harness.T) {
		src, dst, region := command.Buffer.New(t, 1024), command.Buffer.New(t, 1024), cl.Vec{13, 4, depth.Of(t)}
		replayTwice(t, command.CopyBufferRect, src.Box(cl.Vec{3, 1, 2}, region, srcPitch.Of(t)), dst.Box(cl.Vec{5, 2, 1}, region, dstPitch.Of(t)), dst)
	},
})

var (
	imageCommand = commandsThat(func(c *command.Command) bool { return c.Takes(command.Image) && c.Kernel == nil })
	imageType    = harness.NewAxis("type",
		harness.V("2d", cl.MemObjectImage2D), harness.V("3d", cl.MemObjectImage3D, past.Has3D), harness.V("2d_array", cl.MemObjectImage2DArray),
		harness.V("1d", cl.MemObjectImage1D), harness.V("1d_array", cl.MemObjectImage1DArray),
	)
	format = harness.NewAxis("format",
		harness.V("rgba_uint8", command.PlainFormat),
		harness.V("rgba_int32", pixel.Of(cl.OrderRGBA, cl.ChannelSignedInt32)),
		harness.V("rgba_uint16", pixel.Of(cl.OrderRGBA, cl.ChannelUnsignedInt16)),
		harness.V("r_int8", pixel.Of(cl.OrderR, cl.ChannelSignedInt8)),
		harness.V("bgra_unorm8", pixel.Of(cl.OrderBGRA, cl.ChannelUnormInt8)),
		harness.V("rgba_float", pixel.Of(cl.OrderRGBA, cl.ChannelFloat)),
	)
	wholeImage = harness.NewAxis("region", harness.V("part", false), harness.V("all", true))
)

var _ = add(imageCommand.test("works on its region of any type of image, at each replay", harness.Test{
	Name:  "image_region",
	Axes:  harness.Axes{imageCommand},
	Pairs: harness.Axes{imageType, format, wholeImage},
	Where: func(c harness.Case) bool { // only a fill converts
		return imageCommand.Of(c).From == command.Color || !slices.Contains([]string{"bgra_unorm8", "rgba_float"}, format.NameOf(c))
	},
	Run: func(t *harness.T) { replayOnImage(t, imageType.Of(t), format.Of(t)) },
}))

var _ = add(imageCommand.test("works on its region of an image on a buffer, at each replay", harness.Test{
	Name: "image_on_buffer",
	Axes: harness.Axes{imageCommand},
	Run:  func(t *harness.T) { replayOnImage(t, cl.MemObjectImage1DBuffer, command.PlainFormat) },
}))

func replayOnImage(t *harness.T, imageType cl.MemType, f pixel.Format) {
	c := imageCommand.Of(t)
	size, region, origins := cl.Vec{1, 1, 1}, cl.Vec{1, 1, 1}, [2]cl.Vec{}
	for axis := range imagemodel.Axes(imageType) {
		if size[axis], region[axis] = 9-axis, 9-axis; !wholeImage.OrFirst(t) {
			region[axis], origins[0][axis], origins[1][axis] = 5-axis, 1+axis, 4-axis
		}
	}
	bytes := model.Packed(region, f.Size).Len()
	side := func(kind command.Kind, origin cl.Vec) (part, whole command.Place) {
		switch kind {
		case command.Color:
			return command.NewColor(t, f, f.Exact(t.Random)), whole
		case command.Image:
			whole = newImage(t, imageType, size, f, 0)
			return whole.Box(origin, region, cl.Pitch{}), whole
		}
		whole = kind.New(t, (bytes+8*f.Size+3)&^3)
		return whole.Range(origin[0]*f.Size, bytes), whole
	}
	src, _ := side(c.From, origins[0])
	dst, whole := side(c.To, origins[1])
	replayTwice(t, c, src, dst, whole)
}

var (
	objectCommand = commandsThat(func(c *command.Command) bool { return c.Takes(command.Object) })
	accessFlags   = harness.NewAxis("flags",
		harness.V("read_only", cl.MemReadOnly), harness.V("write_only", cl.MemWriteOnly),
		harness.V("host_read_only", cl.MemHostReadOnly), harness.V("host_write_only", cl.MemHostWriteOnly), harness.V("host_no_access", cl.MemHostNoAccess),
	)
)

var _ = add(objectCommand.test("is not bound by the access flags of its objects, unless it is a kernel", harness.Test{
	Name: "access",
	Axes: harness.Axes{objectCommand, accessFlags},
	Where: func(c harness.Case) bool {
		return objectCommand.Of(c).Kernel == nil || accessFlags.Of(c)&command.KernelAccess == 0
	},
	Run: func(t *harness.T) {
		replayOn(t, objectCommand.Of(t), func(kind command.Kind) command.Place {
			if kind == command.Image {
				return newImage(t, cl.MemObjectImage2D, cl.Vec{8, 8}, command.PlainFormat, accessFlags.Of(t))
			}
			return command.OfBuffer(t.Buffer(accessFlags.Of(t)|cl.MemCopyHostPtr, sampleSize))
		})
	},
}))

func replayOn(t *harness.T, c *command.Command, memoryOf func(command.Kind) command.Place) *batch {
	b := plainBatch(t)
	b.record(sampleOn(t, c, memoryOf).forRecording(t), cl.Recording{})
	b.finalize().replay()
	return b
}

var (
	bufferCommand = commandsThat(func(c *command.Command) bool { return c.Takes(command.Buffer) })
	siblings      = harness.NewAxis("parents", harness.V("two", false), harness.V("one", true))
)

var _ = add(bufferCommand.test("counts offsets from the start of a sub-buffer, and sees what has been written to its parent", harness.Test{
	Name: "sub_buffer",
	Axes: harness.Axes{bufferCommand, siblings},
	Where: func(c harness.Case) bool {
		return !siblings.Of(c) || bufferCommand.Of(c).From == bufferCommand.Of(c).To
	},
	Run: func(t *harness.T) {
		unit, made := max(t.Device.Align, sampleSize), 0
		var parents []*harness.Buffer
		b := replayOn(t, bufferCommand.Of(t), func(kind command.Kind) command.Place {
			if kind != command.Buffer {
				return sampleMemory(t, kind)
			}
			if made++; made == 1 || !siblings.Of(t) {
				parents = append(parents, t.Buffer(cl.MemCopyHostPtr, 4*unit))
			}
			return command.OfBuffer(t.SubBuffer(parents[len(parents)-1], 0, made*unit, sampleSize))
		})
		for _, parent := range parents {
			write(t, t.Queue(), command.OfBuffer(parent))
		}
		b.replay()
	},
}))

var regionCommand = commandsThat(func(c *command.Command) bool { return c.Rectangular || c.Takes(command.Image) && c.Kernel == nil })

var _ = add(regionCommand.test("copies its origins and its region, which the program then overwrites", harness.Test{
	Name: "captured_region",
	Axes: harness.Axes{regionCommand},
	Run: func(t *harness.T) {
		b := plainBatch(t)
		b.overwrites = true
		b.addSample(regionCommand.Of(t))
		b.finalize().replay()
	},
}))

var _ = add(harness.Test{
	Name:  "fill_color",
	Rule:  harness.Rule{Call: command.FillImage.Replayed().Call, Text: "copies its colour when it is recorded"},
	Needs: command.FillImage.Needs,
	Run: func(t *harness.T) {
		b := plainBatch(t)
		t.Scribble(b.addSample(command.FillImage).src.Bytes)
		t.Advisory("the specification does not say when the memory of a fill colour may be used again", b.finalize().replay)
	},
})
