package images

import (
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
)

// hostSide returns host memory that ends with the region's last pixel.
// Its pointer is aligned to a pixel and no further, as the specification asks for that much.
func hostSide(t *harness.T, p place) command.Place {
	shape, size := imagemodel.Shape{Type: p.Type, Size: p.region}, p.Format.Size
	layout := pitches.OrFirst(t)
	// A slice of a 1D array is one row, yet its pitch must be row_pitch * region[1] or more.
	// So no pitch is exact by both readings, and a padded one has to suit both.
	if p.Type == image1DArray && layout.slice > 0 {
		layout.slice += p.region[1] - 1
	} else if p.Type == image1DArray && p.region[1] > 1 {
		layout.slice = none
	}
	pitch := layout.of(shape, size)
	return command.NewHost(t, roundUp(axes.HostPointer.OrFirst(t), size), shape.Layout(size, pitch), pitch)
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

var transfers = operation.Set{read, write, copyFrom, copyTo, toBuffer, fromBuffer, unmap}

var _ = add(harness.Test{
	Name:  "transfer_format",
	Rule:  harness.Rule{Call: transfers.Calls(), Text: "carries the pixels of any format unchanged"},
	Axes:  harness.Axes{order, dataType},
	Where: isFormat,
	Run: func(t *harness.T) {
		p := within(t, plain(t, image2D, usualSize, formatOf(t), 0), inner)
		for _, op := range transfers {
			perform(t, op, p)
			t.Check(p)
		}
	},
})

var transferOperation = transfers.Axis("op", nil)

var _ = add(transferOperation.Test("carries the pixels of any format unchanged, in each type of image", harness.Test{
	Name:  "transfer_type_format",
	Pairs: harness.Axes{transferOperation, imageType, order, dataType},
	Where: func(c harness.Case) bool { return isFormat(c) && imageType.Of(c) != image2D },
	Run: func(t *harness.T) {
		p := within(t, plain(t, imageType.Of(t), usualSize, formatOf(t), 0), inner)
		perform(t, transferOperation.Of(t), p)
		t.Check(p)
	},
}))
