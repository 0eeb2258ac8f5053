package images

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
)

// operation is one way to use a region of an image. Tests that hold for every call run over these.
type operation struct {
	name, call, promise string
	command             cl.CommandType
	needs               harness.Needs
	axes                harness.Axes // that plan honours
	// uses is what the operation needs the image's flags to allow.
	uses use
	// plan sets the operation up and applies it to the models.
	plan func(*harness.T, place) step
}

type use int

const (
	hostRead use = 1 << iota
	hostWrite
	kernelRead
	kernelWrite
)

func (u use) allowedBy(flags cl.MemFlags) bool {
	return (u&hostRead == 0 || flags&(cl.MemHostWriteOnly|cl.MemHostNoAccess) == 0) &&
		(u&hostWrite == 0 || flags&(cl.MemHostReadOnly|cl.MemHostNoAccess) == 0) &&
		(u&kernelRead == 0 || flags&cl.MemWriteOnly == 0) &&
		(u&kernelWrite == 0 || flags&cl.MemReadOnly == 0)
}

// place is the region that an operation works on.
type place struct {
	*imagemodel.Image
	origin, region cl.Vec
	// queue is where the operation's command goes.
	queue cl.Queue
}

// placeOf makes the case's image, with the case's region or an inner one.
func placeOf(t *harness.T) place {
	b := area.OrFirst(t)
	return within(t, imagemodel.New(t, specOf(t, imageType.OrFirst(t), b.size)), b)
}

func within(t *harness.T, image *imagemodel.Image, b box) place {
	b = b.on(image.Type)
	return place{image, b.origin, b.region, t.Queue()}
}

func whole(t *harness.T, image *imagemodel.Image) place {
	return within(t, image, box{region: image.Size})
}

// want is the region's part of the model.
func (p place) want() imagemodel.Grid { return p.Want.From(p.origin) }

func (p place) shape() imagemodel.Shape { return imagemodel.Shape{Type: p.Type, Size: p.region} }

// step is a planned operation.
type step struct {
	axes.Command
	// then, if set, runs when the command is complete. It checks other objects, or ends a mapping.
	then func()
}

func (s step) conclude() {
	if s.then != nil {
		s.then()
	}
}

// command is a call that has no blocking argument.
func command(enqueue func(cl.Queue, cl.Events) error) axes.Command {
	return axes.Command{Enqueue: func(queue cl.Queue, _ bool, events cl.Events) error { return enqueue(queue, events) }}
}

// perform carries an operation out to its end. The caller checks the place's image.
func perform(t *harness.T, op operation, p place) {
	s := op.plan(t, p)
	axes.Submit(t, p.queue, s.Command)
	s.conclude()
}

// performAndCheck is the whole of most tests of an operation.
func performAndCheck(t *harness.T, op operation) {
	p := placeOf(t)
	perform(t, op, p)
	t.Check(p)
}

// own is an operation's own test, which covers all that can vary in pairs.
func own(op operation) harness.Test {
	return harness.Test{
		Name:  op.name,
		Rule:  harness.Rule{Call: op.call, Text: op.promise},
		Needs: op.needs,
		Pairs: slices.Concat(harness.Axes{imageType}, op.axes, harness.Axes{area, pixelSize, axes.Flags, storage}),
		Where: fits,
		Run:   func(t *harness.T) { performAndCheck(t, op) },
	}
}

// geometry crosses the axes that decide where an operation's pixels are. With is the operation's own.
func geometry(op operation, with harness.AnyAxis) harness.Test {
	test := own(op)
	test.Name, test.Axes, test.Pairs = op.name+"_region", harness.Axes{imageType, with, area}, nil
	return test
}

func operationAxis(ops ...operation) *harness.Axis[operation] {
	return axisOf("op", ops, func(op operation) harness.Value[operation] { return harness.V(op.name, op, op.needs...) })
}

var (
	operations   = []operation{read, write, mapRegion, unmap, fill, copyFrom, copyTo, toBuffer, fromBuffer, migrate, loadInKernel, storeInKernel}
	anyOperation = operationAxis(operations...)
)

func callsOf(ops []operation) string {
	return spec.CallsOf(ops, func(op operation) string { return op.call })
}

// overOperations completes a test that has the axis anyOperation, and whose rule is the same for each.
func overOperations(text string, test harness.Test) harness.Test {
	section := test.Rule.Spec
	test.Rule = harness.Rule{Call: callsOf(operations), Spec: section, Text: text}
	test.Clause = func(c harness.Case) harness.Rule {
		return harness.Rule{Call: anyOperation.Of(c).call, Spec: section, Text: text}
	}
	return test
}
