package images

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/model"
	"github.com/clconform/clconform/internal/pixel"
)

var _ = add(harness.Test{
	Name:  "fill_format",
	Rule:  harness.Rule{Call: "clEnqueueFillImage", Text: "converts a colour that the format holds exactly to the format's channel order and data type"},
	Needs: fill.Needs,
	Axes:  harness.Axes{imageType, order, dataType},
	Where: isFormat,
	Run: func(t *harness.T) {
		p := within(t, plain(t, imageType.Of(t), usualSize, formatOf(t), 0), inner)
		lowest, highest := p.Format.Limits(t.Random)
		// The colours are the same under every seed, so that a bug in a few values always fails the same cases.
		colors := []pixel.Color{lowest, highest, p.Format.Exact(t.Fixed), p.Format.Exact(t.Fixed), p.Format.Exact(t.Fixed), p.Format.Exact(t.Fixed)}
		p.region[0] = 1
		for _, color := range colors {
			fill.On(t, command.NewColor(t, p.Format, color), p.arg()).Start(p.queue, cl.Events{})
			p.origin[0]++
		}
		if p.Format.SRGB() {
			allowRoundingUp(t, within(t, p.Image, box{origin: inner.origin, region: cl.Vec{len(colors), inner.region[1], inner.region[2]}}))
		}
		t.Check(p)
	},
})

// allowRoundingUp takes into the model each filled sRGB channel that is one step higher. No float
// is exactly an sRGB value between 0 and 1, and it is open how a fill rounds.
func allowRoundingUp(t *harness.T, p place) {
	const colorChannels = 3 // they come first in every sRGB order
	got := p.Read(t).Part(p.origin, p.region)
	for at := range model.Points(p.region) {
		want := p.arg().Want.Element(at)
		for i, value := range got.Element(at)[:colorChannels] {
			if value > 1 && value-1 == want[i] {
				want[i] = value
			}
		}
	}
}
