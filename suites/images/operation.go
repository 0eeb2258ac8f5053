package images

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
)

// The operations of release 0.1.0, whose names and order are in its IDs.
var (
	read          = operation.From(command.ReadImage, "read")
	write         = operation.To(command.WriteImage, "write")
	mapRegion     = operation.To(command.MapImage, "map")
	unmap         = operation.To(command.Unmap, "unmap")
	fill          = operation.To(command.FillImage, "fill")
	copyFrom      = operation.From(command.CopyImage, "copy_from")
	copyTo        = operation.To(command.CopyImage, "copy_to")
	toBuffer      = operation.From(command.CopyImageToBuffer, "to_buffer")
	fromBuffer    = operation.To(command.CopyBufferToImage, "from_buffer")
	migrate       = operation.To(command.Migrate, "migrate")
	loadInKernel  = operation.From(command.KernelFromImage, "kernel_read")
	storeInKernel = operation.To(command.KernelToImage, "kernel_write")
)

// operations is every way to use a region of an image. A command's own kernel takes only one type
// and format of image, so those two run this suite's kernels instead.
var operations = operation.Set{
	read, write, mapRegion, unmap, fill, copyFrom, copyTo, toBuffer, fromBuffer, migrate, loadInKernel, storeInKernel,
}.Complete(command.Image, func(c *command.Command) bool { return c.Kernel == nil })

var anyOperation = operations.Axis("op", nil)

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

func (p place) arg() command.Place {
	return command.OfImage(p.Image).Box(p.origin, p.region, cl.Pitch{})
}

// axesOf returns the axes that plan honours for an operation.
func axesOf(op operation.Operation) (own harness.Axes) {
	switch {
	case op == loadInKernel:
		own = harness.Axes{lookupForm}
	case op.Role == command.Maps:
		own = harness.Axes{axes.MapFlags}
	case op.Kernel == nil:
		own = map[command.Kind]harness.Axes{command.Host: {pitches, axes.HostPointer}, command.Buffer: {bufferKind, bufferOffset}, command.Image: {otherFlags}}[op.Other()]
	}
	if op.CanBlock {
		own = append(own, axes.Blocking)
	}
	return own
}

// plan makes the other side of an operation. It maps for an unmap, so the image must be idle then.
func plan(t *harness.T, op operation.Operation, p place) *command.Step {
	args := command.Args{MapFlags: axes.MapFlags.OrFirst(t), MigrationFlags: axes.MigrationFlags.OrFirst(t)}
	var other command.Place
	switch {
	case op == loadInKernel:
		return planLoad(t, p)
	case op == storeInKernel:
		return planStore(t, p)
	case op.Other() == command.Buffer:
		return planWithBuffer(t, op, p)
	case op.Role == command.Unmaps:
		m := mapNow(t, p, op.MapFlags)
		m.End()
		args = m.Args
	case op.Other() == command.Host:
		other = hostSide(t, p)
	case op.Other() == command.Image:
		other = counterpart(t, p, p.Type).arg()
	case op.Other() == command.Color:
		other = command.NewColor(t, p.Format, p.Format.Exact(t.Random))
	default:
		other = op.Other().New(t, p.arg().Len())
	}
	return op.Between(t, p.arg(), other, args)
}

// perform carries an operation out to its end. The caller checks the place's image.
func perform(t *harness.T, op operation.Operation, p place) { axes.Submit(t, p.queue, plan(t, op, p)) }

// performAndCheck is the whole of most tests of an operation.
func performAndCheck(t *harness.T, op operation.Operation) {
	p := placeOf(t)
	perform(t, op, p)
	t.Check(p)
}

// own is an operation's own test, which covers all that can vary in pairs.
func own(op operation.Operation) harness.Test {
	return harness.Test{
		Name:  op.Name,
		Rule:  harness.Rule{Call: op.Call, Text: op.Promise},
		Needs: op.Needs,
		Pairs: slices.Concat(harness.Axes{imageType}, axesOf(op), harness.Axes{area, pixelSize, axes.Flags, storage}),
		Where: fits,
		Run:   func(t *harness.T) { performAndCheck(t, op) },
	}
}

// geometry crosses the axes that decide where an operation's pixels are. With is the operation's own.
func geometry(op operation.Operation, with harness.AnyAxis) harness.Test {
	test := own(op)
	test.Name, test.Axes, test.Pairs = op.Name+"_region", harness.Axes{imageType, with, area}, nil
	return test
}

var _ = add(own(read), own(write), own(mapRegion), own(fill), own(copyFrom), own(copyTo), own(toBuffer), own(fromBuffer), own(loadInKernel), own(storeInKernel),
	geometry(read, pitches), geometry(write, pitches), geometry(mapRegion, axes.MapFlags))
