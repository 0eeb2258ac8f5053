package images

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/pixel"
)

var fill = operation{
	name: "fill", call: "clEnqueueFillImage", command: cl.CommandFillImage, needs: harness.Needs{openCL12, harness.LittleEndian},
	promise: "sets each pixel of the region to the colour, and no other",
	plan:    func(t *harness.T, p place) step { return fillWith(t, p, p.Format.Exact(t.Random)) },
}

func fillWith(t *harness.T, p place, color pixel.Color) step {
	p.want().Fill(p.Format.Encode(color), p.region)
	passed := hostWith(t, p.Format.Kind().Bytes(color))
	c := command(func(queue cl.Queue, events cl.Events) error {
		return queue.FillImage(p.Mem, passed, &p.origin, &p.region, events)
	})
	// Unlike that of a buffer's pattern, the specification does not say when the colour's memory is free again.
	c.Completed = func() { t.Scribble(passed) }
	return step{Command: c}
}

func hostWith(t *harness.T, data []byte) []byte {
	host := t.Host(len(data)).Bytes
	t.Store(host, data)
	return host
}

var fillFormat = harness.Test{
	Name:  "fill_format",
	Rule:  harness.Rule{Call: "clEnqueueFillImage", Text: "converts a colour that the format holds exactly to the format's channel order and data type"},
	Needs: fill.needs,
	Axes:  harness.Axes{imageType, order, dataType},
	Where: isFormat,
	Run: func(t *harness.T) {
		p := within(t, plain(t, imageType.Of(t), usualSize, formatOf(t), 0), inner)
		lowest, highest := p.Format.Limits(t.Random)
		// The colours are the same under every seed, so that a bug in a few values always fails the same cases.
		colors := []pixel.Color{lowest, highest, p.Format.Exact(t.Fixed), p.Format.Exact(t.Fixed), p.Format.Exact(t.Fixed), p.Format.Exact(t.Fixed)}
		p.region[0] = 1
		for _, color := range colors {
			fillWith(t, p, color).Start(t, p.queue, cl.Events{})
			p.origin[0]++
		}
		if p.Format.SRGB() {
			allowRoundingUp(t, within(t, p.Image, box{origin: inner.origin, region: cl.Vec{len(colors), inner.region[1], inner.region[2]}}))
		}
		t.Check(p)
	},
}

// allowRoundingUp takes into the model each filled sRGB channel that is one step higher. No float
// is exactly an sRGB value between 0 and 1, and it is open how a fill rounds.
func allowRoundingUp(t *harness.T, p place) {
	const colorChannels = 3 // they come first in every sRGB order
	got := p.Read(t).From(p.origin)
	for at := range imagemodel.Points(p.region) {
		want := p.want().Pixel(at)
		for i, value := range got.Pixel(at)[:colorChannels] {
			if value > 1 && value-1 == want[i] {
				want[i] = value
			}
		}
	}
}
