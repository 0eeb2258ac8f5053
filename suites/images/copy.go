package images

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/pixel"
	"github.com/clconform/clconform/suites/internal/axes"
)

var otherFlags = axes.Flags.Named("other")

// counterpart returns the same region in a new image. A region that is less than its own image gets
// another origin there, in an image of another size.
func counterpart(t *harness.T, p place, kind cl.MemType) place {
	b := box{size: p.region, region: p.region}
	if p.region != p.Size {
		b.origin = cl.Vec{1, 3, 2}
		for axis := range b.size {
			b.size[axis] += b.origin[axis] + 1
		}
	}
	spec := imagemodel.Spec{Shape: imagemodel.ShapeOf(kind, b.size), Format: pixel.Of(p.Format.Order, p.Format.Type), Flags: otherFlags.OrFirst(t)}
	return within(t, imagemodel.New(t, spec), b)
}

var (
	srcType    = imageType.Named("src")
	dstType    = imageType.Named("dst")
	copyExtent = harness.NewAxis("region", harness.V("inner", inner), harness.V("whole", box{usualSize, cl.Vec{}, usualSize}),
		harness.V("far_corner", box{usualSize, cl.Vec{9, 5, 4}, cl.Vec{4, 2, 1}}))
)

var _ = add(harness.Test{
	Name: "copy_types",
	Rule: harness.Rule{Call: "clEnqueueCopyImage", Text: "copies a region between images of any two types"},
	Axes: harness.Axes{srcType, dstType, copyExtent},
	Run: func(t *harness.T) {
		from, to, b := srcType.Of(t), dstType.Of(t), copyExtent.Of(t)
		common := min(imagemodel.Axes(from), imagemodel.Axes(to))
		if (from == image1DArray) != (to == image1DArray) {
			common = 1 // it is open whether layers pair up with rows
		}
		for axis := common; axis < len(b.region); axis++ {
			b.region[axis] = 1
		}
		src := within(t, plain(t, from, b.size, requiredFormat(t), 0), b)
		dst := counterpart(t, src, to)
		axes.Submit(t, src.queue, command.CopyImage.On(t, src.arg(), dst.arg()))
		t.Check(dst, src)
	},
})

// requiredFormat varies the size of a pixel, where that is not worth an axis.
func requiredFormat(t *harness.T) pixel.Format {
	return []pixel.Format{rgba8, rgbaInt16, rgbaFloat}[t.Fixed.Intn(3)]
}

var (
	along     = harness.NewAxis("along", harness.V("x", 0), harness.V("y", 1), harness.V("z", 2))
	direction = harness.Plain("direction", "forward", "backward")
)

func typeHasAxis(c harness.Case) bool { return along.Of(c) < imagemodel.Axes(imageType.Of(c)) }

var _ = add(harness.Test{
	Name:  "copy_within",
	Rule:  harness.Rule{Call: "clEnqueueCopyImage", Text: "copies between regions of one image that touch, but do not overlap"},
	Axes:  harness.Axes{imageType, along, direction},
	Where: typeHasAxis,
	Run: func(t *harness.T) {
		src := within(t, placeOf(t).Image, box{origin: cl.Vec{2, 1, 1}, region: cl.Vec{5, 3, 2}})
		dst := src
		for axis := range imagemodel.Axes(src.Type) {
			dst.origin[axis]++
		}
		dst.origin[along.Of(t)] += src.region[along.Of(t)] - 1
		if direction.Of(t) == "backward" {
			src, dst = dst, src
		}
		axes.Submit(t, src.queue, command.CopyImage.On(t, src.arg(), dst.arg()))
		t.Check(src)
	},
})
