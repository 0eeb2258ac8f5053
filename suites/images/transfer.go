package images

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/suites/internal/axes"
)

var transferAxes = harness.Axes{pitches, axes.HostPointer, axes.Blocking}

var read = operation{
	name: "read", call: "clEnqueueReadImage", command: cl.CommandReadImage, uses: hostRead, axes: transferAxes,
	promise: "copies the region to the host with the given pitches, and changes nothing else",
	plan: func(t *harness.T, p place) step {
		host, pitch, steps := hostSide(t, p)
		return step{Command: axes.Command{
			CanBlock: true, Delivers: true,
			Enqueue: func(queue cl.Queue, blocking bool, events cl.Events) error {
				return queue.ReadImage(p.Mem, blocking, &p.origin, &p.region, pitch, host.Bytes, events)
			},
			Completed: func() {
				got := imagemodel.Grid{Bytes: host.Bytes, Step: steps}
				p.Compare(t, "the data read", got, p.origin, p.region)
				imagemodel.Grid{Bytes: host.Want, Step: steps}.Copy(got, p.region)
				t.Check(host)
			},
		}}
	},
}

var write = operation{
	name: "write", call: "clEnqueueWriteImage", command: cl.CommandWriteImage, uses: hostWrite, axes: transferAxes,
	promise: "copies host memory with the given pitches to the region, and changes nothing else",
	plan: func(t *harness.T, p place) step {
		host, pitch, steps := hostSide(t, p)
		p.want().Copy(imagemodel.Grid{Bytes: host.Want, Step: steps}, p.region)
		return step{Command: axes.Command{
			CanBlock: true,
			Enqueue: func(queue cl.Queue, blocking bool, events cl.Events) error {
				return queue.WriteImage(p.Mem, blocking, &p.origin, &p.region, pitch, host.Bytes, events)
			},
			Completed: func() {
				t.Check(host)
				t.Scribble(host.Bytes)
			},
		}}
	},
}

// hostSide returns host memory that ends with the region's last pixel.
// Its pointer is aligned to a pixel and no further, as the specification asks for that much.
func hostSide(t *harness.T, p place) (host *harness.Host, pitch cl.Pitch, steps cl.Vec) {
	size := p.Format.Size
	layout := pitches.OrFirst(t)
	// A slice of a 1D array is one row, yet its pitch must be row_pitch * region[1] or more.
	// So no pitch is exact by both readings, and a padded one has to suit both.
	if p.Type == image1DArray && layout.slice > 0 {
		layout.slice += p.region[1] - 1
	} else if p.Type == image1DArray && p.region[1] > 1 {
		layout.slice = none
	}
	pitch = layout.of(p.shape(), size)
	steps = p.shape().Steps(size, pitch)
	return t.HostAt(imagemodel.Span(steps, p.region), roundUp(axes.HostPointer.OrFirst(t), size)), pitch, steps
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

var transfers = []operation{read, write, copyFrom, copyTo, toBuffer, fromBuffer, unmap}

var transferFormat = harness.Test{
	Name:  "transfer_format",
	Rule:  harness.Rule{Call: callsOf(transfers), Text: "carries the pixels of any format unchanged"},
	Axes:  harness.Axes{order, dataType},
	Where: isFormat,
	Run: func(t *harness.T) {
		p := within(t, plain(t, image2D, usualSize, formatOf(t), 0), inner)
		for _, op := range transfers {
			perform(t, op, p)
			t.Check(p)
		}
	},
}
