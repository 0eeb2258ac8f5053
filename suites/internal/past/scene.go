package past

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/model"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
)

const sixteenths = 16

// span is a part of any memory, in sixteenths of it.
type span struct {
	from, size int
	// inset leaves out both ends of each row, where the operation has rows.
	inset bool
}

var (
	all    = span{0, sixteenths, false}
	front  = span{2, 8, true}
	back   = span{6, 8, true}
	sliver = span{7, 1, false}
)

// spans are what two operations work on. They always overlap.
type spans struct{ first, second span }

var extent = harness.NewAxis("extent",
	harness.V("all", spans{all, all}),
	harness.V("overlapping", spans{front, back}),
	harness.V("all_and_sliver", spans{all, sliver}),
	harness.V("part_and_all", spans{front, all}),
)

// scene is the memory under test.
type scene struct {
	t *harness.T
	command.Place
	// cramped keeps the spans within the first 4 KiB, so that kernels are quick on a simulator, and a range fits a row of an image.
	cramped bool
	// backing and pageOffset are those of the host memory of transfers.
	backing    harness.Backing
	pageOffset int
}

func sceneOf(t *harness.T, memory command.Place, ops ...operation.Operation) scene {
	return scene{t: t, Place: memory, cramped: slices.ContainsFunc(ops, func(op operation.Operation) bool {
		return op.Kernel != nil || op.Other() == command.Image && memory.Kind != command.Image
	})}
}

// part returns a span as an operation addresses it.
func (s scene) part(op operation.Operation, at span) command.Place {
	const crampedSize = 4096
	if image := s.Image(); image != nil {
		var origin cl.Vec
		region, last := image.Size, imagemodel.Axes(image.Type)-1
		if s.cramped && last == 1 {
			region[0], region[1] = min(region[0], crampedSize/sixteenths/image.Format.Size), sixteenths
		}
		unit := region[last] / sixteenths
		if origin[last], region[last] = at.from*unit, at.size*unit; at.inset && last > 0 && region[0] > 2 {
			origin[0], region[0] = 1, region[0]-2
		}
		return s.Box(origin, region, cl.Pitch{})
	}
	unit := s.Len() / sixteenths
	if s.cramped {
		unit = min(unit, crampedSize/sixteenths)
	}
	switch {
	case op.Command == command.CopyImageToBuffer: // at any offset but 0 a driver damages its heap, whatever the past; that has its own test
		return s.Range(0, (at.from+at.size)*unit)
	case !op.Rectangular:
		return s.Range(at.from*unit, at.size*unit)
	case at == all:
		return s.Box(cl.Vec{}, cl.Vec{4 * unit, 4, 1}, cl.Pitch{})
	case at.inset:
		return s.Box(cl.Vec{4, at.from}, cl.Vec{unit - 8, at.size, 1}, cl.Pitch{Row: unit})
	}
	return s.Box(cl.Vec{0, at.from}, cl.Vec{unit, at.size, 1}, cl.Pitch{Row: unit})
}

// counterpart makes the other side of an operation. Its rows are padded unless the span is all of the memory.
func (s scene) counterpart(op operation.Operation, own command.Place, at span) command.Place {
	kind, image, region := op.Other()&-op.Other(), own.Image(), own.Want.Size
	onHost := func(size int) command.Place { return command.OfHost(s.t.HostIn(s.backing, size, s.pageOffset)) }
	var pitch cl.Pitch
	if at != all && region[1] > 1 {
		pitch.Row = (region[0] + 12) * own.Want.Step[0]
	}
	switch {
	case op.Rectangular:
		origin, size := cl.Vec{}, own.Len()
		if pitch.Row != 0 {
			origin, size = cl.Vec{4, 1}, pitch.Row*(region[1]+2)
		}
		if kind == command.Host {
			return onHost(size).Box(origin, region, pitch)
		}
		return kind.New(s.t, size).Box(origin, region, pitch)
	case kind == command.Host && image != nil:
		if image.Type == cl.MemObjectImage1DArray {
			pitch = cl.Pitch{}
		}
		layout := model.Box(cl.Vec{}, region, image.Format.Size, pitch)
		host := onHost(layout.Step[2] * region[2])
		host.Want.Region, host.Pitch = layout, pitch
		return host
	case kind == command.Host:
		return onHost(own.Len())
	case kind == command.Pattern:
		return onHost(4)
	case kind == command.Image && image != nil:
		twin := imagemodel.New(s.t, imagemodel.Spec{Shape: image.Shape, Format: image.Format, Flags: cl.MemCopyHostPtr})
		return command.OfImage(twin).Box(*own.Origin, region, cl.Pitch{})
	}
	return kind.New(s.t, own.Len())
}

// sides returns both ends of an operation.
func (s scene) sides(op operation.Operation, at span) (own, other command.Place) {
	own = s.part(op, at)
	s.t.Helper(func() { other = s.counterpart(op, own, at) })
	return own, other
}

// planBetween maps for an unmap, so the memory must be idle then.
func planBetween(t *harness.T, op operation.Operation, own, other command.Place) *command.Step {
	args := command.Args{MapFlags: op.MapFlags, MigrationFlags: op.MigrationFlags}
	if op.Role == command.Unmaps {
		t.Helper(func() { args = command.Map(t, own, op.MapFlags).Block(t.Queue()).Overwrite().Args })
	}
	step := op.Between(t, own, other, args)
	if other.Kind&command.Device != 0 {
		step.Other = other.Whole
	}
	return step
}

func (s scene) plan(op operation.Operation, at span) *command.Step {
	own, other := s.sides(op, at)
	return planBetween(s.t, op, own, other)
}

// perform carries an operation out to its end.
func (s scene) perform(queue cl.Queue, op operation.Operation, at span) *command.Step {
	step := s.plan(op, at)
	axes.Submit(s.t, queue, step)
	return step
}

// repeat carries an operation out once more, with the very same arguments. A source gets new data first.
// A kernel keeps its arguments from the last time, unless the operation that came between has set others.
func (s scene) repeat(queue cl.Queue, op operation.Operation, last *command.Step, between operation.Operation) {
	own, other := op.Sides(&last.Args)
	switch host, onHost := other.Whole.(*harness.Host); {
	case onHost:
		copy(host.Want, s.t.Randomize(host.Bytes))
	case other.Kind == command.Color:
		*other = command.Color.New(s.t, 0)
	case other.Kind&command.Device != 0 && !op.Rectangular:
		s.t.Helper(func() { axes.Submit(s.t, s.t.Queue(), command.Feed(s.t, *other)) })
	}
	step := planBetween(s.t, op, *own, *other)
	if between.Command == nil || between.Kernel != op.Kernel {
		step.Launch.Values = nil
	}
	axes.Submit(s.t, queue, step)
}

func (s scene) check() { s.t.Check(s.Place) }
