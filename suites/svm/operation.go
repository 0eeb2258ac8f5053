package svm

import (
	"math/bits"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
)

func writingMap(c *command.Command) operation.Operation {
	return operation.Operation{Command: c, Name: "map_write", MapFlags: cl.MapWrite}
}

var writeFlags = harness.NewAxis("map",
	harness.V("write", cl.MapWrite),
	harness.V("read_write", cl.MapRead|cl.MapWrite),
	harness.V("invalidate", cl.MapWriteInvalidateRegion),
)

// otherOffset is where the other side of a copy or a kernel starts in its memory.
var otherOffset = harness.Plain("other_offset", 0, 3, 128)

// suits reports whether an operation goes with an allocator's memory. Fills and maps of system
// memory are valid, but have tests of their own: some drivers crash or lose their events every time.
func suits(op operation.Operation, m *command.Allocator) bool {
	if op.To == command.Migratable {
		return m == command.SharedAllocations
	}
	return m.Call != "" || op.Effect != nil && op.From != command.Pattern
}

// suited is a [harness.Test.Where] for a test with the family's axes of operations and of memory.
func (f *family) suited(c harness.Case) bool { return suits(f.op.Of(c), f.memory.Of(c)) }

// axesOf returns the axes that plan honours for an operation.
func (f *family) axesOf(op operation.Operation) (own harness.Axes) {
	switch {
	case op.Other() == command.Host:
		own = harness.Axes{axes.HostPointer}
	case op.Other()&command.Allocated != 0:
		own = harness.Axes{f.other, otherOffset}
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

// plan makes the other side of an operation on a range. It maps for an unmap, so the memory must be idle then.
func (f *family) plan(t *harness.T, op operation.Operation, p command.Place) *command.Step {
	args := command.Args{MapFlags: op.MapFlags, MigrationFlags: axes.MigrationFlags.OrFirst(t)}
	if op.MapFlags == cl.MapWrite {
		args.MapFlags = writeFlags.OrFirst(t)
	}
	var other command.Place
	switch offset := otherOffset.OrFirst(t); {
	case op.Role == command.Unmaps:
		t.Helper(func() { args = command.Map(t, p, args.MapFlags).Block(t.Queue()).Overwrite().Args })
	case op.Other() == command.Host:
		other = command.OfHost(axes.Host(t, p.Len()))
	case op.Other() == command.Pattern: // the longest that suits the range, and every device
		other = command.OfHost(t.Host(1 << bits.TrailingZeros(uint(p.Offset|p.Len()|64))))
	case op.Other()&command.Allocated != 0:
		other = f.other.OrFirst(t).New(t, 2*offset+p.Len()).Range(offset, p.Len())
	default:
		other = op.Other().New(t, p.Len())
	}
	s := op.Between(t, p, other, args)
	if other.Kind&command.Allocated != 0 {
		s.Other = other.Whole
	}
	return s
}

// perform carries an operation out to its end. The caller checks the place's memory.
func (f *family) perform(t *harness.T, op operation.Operation, p command.Place) {
	axes.Submit(t, t.Queue(), f.plan(t, op, p))
}

// run carries out a command between two places, and checks the destination.
func run(t *harness.T, c *command.Command, src, dst command.Place) {
	axes.Submit(t, t.Queue(), c.On(t, src, dst))
	t.Check(dst)
}

// use shows that memory works: a command writes all of it, and it then holds that.
func use(t *harness.T, p command.Place) {
	t.Helper(func() {
		command.Feed(t, p).Block(t.Queue()).End()
		t.Check(p)
	})
}

// newFor returns the plainest memory that suits an operation.
func newFor(t *harness.T, op operation.Operation, size int) command.Place {
	return ((op.From | op.To) & command.Allocated).New(t, size)
}
