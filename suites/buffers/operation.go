package buffers

import (
	"math/bits"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
)

// The operations of release 0.1.0, whose names and order are in its IDs.
var (
	read          = operation.From(command.ReadBuffer, "read")
	write         = operation.To(command.WriteBuffer, "write")
	copyFrom      = operation.From(command.CopyBuffer, "copy_from")
	copyTo        = operation.To(command.CopyBuffer, "copy_to")
	fill          = operation.To(command.FillBuffer, "fill")
	mapForReading = operation.To(command.MapBuffer, "map_read")
	mapForWriting = operation.Operation{Command: command.MapBuffer, Name: "map_write", MapFlags: cl.MapWrite}
	unmap         = operation.To(command.Unmap, "unmap")
	migrate       = operation.To(command.Migrate, "migrate")
	readRect      = operation.From(command.ReadBufferRect, "read_rect")
	writeRect     = operation.To(command.WriteBufferRect, "write_rect")
	copyRectTo    = operation.To(command.CopyBufferRect, "copy_rect_to")
	kernelLoad    = operation.From(command.NDRangeKernel, "kernel_load")
	kernelStore   = operation.To(command.NDRangeKernel, "kernel_store")
)

// operations is every way to use a range of a buffer. The images suite has the commands that take an image too.
var operations = operation.Set{
	read, write, copyFrom, copyTo, fill, mapForReading, mapForWriting, unmap, migrate,
	readRect, writeRect, operation.From(command.CopyBufferRect, "copy_rect_from"), copyRectTo, kernelLoad, kernelStore,
}.Complete(command.Buffer, func(c *command.Command) bool { return c.From != command.Image && c.To != command.Image })

var (
	anyOperation      = operations.Axis("op", nil)
	transferOperation = operations.Axis("op", func(op operation.Operation) bool { return op.Kernel == nil })
	changingOperation = operations.Axis("op", operation.Operation.Changes)
	// A lone command needs no map before it and no unmap after it.
	loneOperation = operations.Axis("op", func(op operation.Operation) bool { return op.MapFlags == 0 })
)

func within(buffer *harness.Buffer, offset, size int) command.Place {
	return command.OfBuffer(buffer).Range(offset, size)
}

// axesOf returns the axes that plan honours for an operation, besides those of every transfer.
func axesOf(op operation.Operation) (own harness.Axes) {
	switch {
	case op.Other() == command.Host:
		own = harness.Axes{axes.HostPointer}
	case op.Other() == command.Buffer && op.Kernel == nil:
		own = harness.Axes{otherBuffer}
	case op.MapFlags == cl.MapWrite:
		own = harness.Axes{writeFlags}
	case op.Role == command.Migrates:
		own = harness.Axes{axes.MigrationFlags}
	}
	if op.CanBlock {
		own = append(own, axes.Blocking)
	}
	return own
}

// plan makes the other side of an operation on a range. It maps for an unmap, so the buffer must be idle then.
func plan(t *harness.T, op operation.Operation, p command.Place) *command.Step {
	args := command.Args{MapFlags: op.MapFlags, MigrationFlags: axes.MigrationFlags.OrFirst(t)}
	if op.MapFlags == cl.MapWrite {
		args.MapFlags = writeFlags.OrFirst(t)
	}
	if op.Kernel == command.AddOne {
		args.Launch.Kernel = t.Kernel(program(t), op.Kernel.Name)
	}
	var other command.Place
	switch c := otherBuffer.OrFirst(t); {
	case op.Role == command.Unmaps:
		t.Helper(func() { args = mapNow(t, p, args.MapFlags).Overwrite().Args })
	case op.Other() == command.Host:
		other = command.OfHost(axes.Host(t, p.Len()))
	case op.Other() == command.Pattern: // the longest that suits the range, and every device
		other = command.OfHost(t.Host(1 << bits.TrailingZeros(uint(p.Offset|p.Len()|64))))
	case op.Other() == command.Buffer:
		other = within(c.make(t, c.flags, c.offset+p.Len()+c.after), c.offset, p.Len())
	default:
		other = op.Other().New(t, p.Len())
	}
	return op.Between(t, p, other, args)
}

// perform carries an operation out to its end. The caller checks the place's buffer.
func perform(t *harness.T, queue cl.Queue, op operation.Operation, p command.Place) {
	axes.Submit(t, queue, plan(t, op, p))
}

func mapNow(t *harness.T, p command.Place, flags cl.MapFlags) *command.Step {
	return command.Map(t, p, flags).Block(t.Queue())
}

var writeFlags = harness.NewAxis("map",
	harness.V("write", cl.MapWrite),
	harness.V("read_write", cl.MapRead|cl.MapWrite),
	harness.V("invalidate", cl.MapWriteInvalidateRegion, harness.OpenCL(1, 2)),
)
