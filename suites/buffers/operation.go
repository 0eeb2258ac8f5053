package buffers

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
)

// operation is one way to use a range of a buffer. Tests that hold for every call run over these.
type operation struct {
	name, call, promise string
	needs               harness.Needs
	axes                harness.Axes // that plan honours, besides those of every transfer
	// What the operation does to the buffer, which decides the flags and orders that allow it.
	hostReads, hostWrites, kernelReads, kernelWrites, changes bool
	// plan sets the operation up and applies it to the models.
	plan func(*harness.T, place) step
}

// place is the range that an operation works on.
type place struct {
	mem    cl.Mem
	offset int
	want   []byte // the range's part of the model; its length is the size
}

func within(buffer *harness.Buffer, offset, size int) place {
	return place{buffer.Mem, offset, buffer.Want[offset:][:size]}
}

// step is a planned operation.
type step struct {
	axes.Command
	// other is the second buffer of a copy or a kernel, or nil.
	other *harness.Buffer
	// mapped is where a map has put its pointer, or nil.
	mapped *mapping
}

// conclude is for when the command has ended. It undoes a map, and checks the second buffer.
func (s step) conclude(t *harness.T, queue cl.Queue) {
	if s.mapped != nil {
		s.mapped.unmap(t, queue)
	}
	if s.other != nil {
		t.Check(s.other)
	}
}

// perform carries an operation out to its end. The caller checks the place's buffer.
func perform(t *harness.T, queue cl.Queue, op operation, p place) {
	s := op.plan(t, p)
	axes.Submit(t, queue, s.Command)
	s.conclude(t, queue)
}

var operations = []operation{
	read, write, copyFrom, copyTo, fill, mapForReading, mapForWriting, unmap, migrate,
	readRect, writeRect, copyRectFrom, copyRectTo, kernelLoad, kernelStore,
}

// operationAxis has the operations that keep accepts.
func operationAxis(name string, keep func(operation) bool) *harness.Axis[operation] {
	var values []harness.Value[operation]
	for _, op := range operations {
		if keep(op) {
			values = append(values, harness.V(op.name, op, op.needs...))
		}
	}
	return harness.NewAxis(name, values...)
}

func (op operation) maps() bool     { return op.call == "clEnqueueMapBuffer" }
func (op operation) unmaps() bool   { return op.call == "clEnqueueUnmapMemObject" }
func (op operation) isKernel() bool { return op.kernelReads || op.kernelWrites }

var (
	anyOperation      = operationAxis("op", func(operation) bool { return true })
	transferOperation = operationAxis("op", func(op operation) bool { return !op.isKernel() })
	changingOperation = operationAxis("op", func(op operation) bool { return op.changes })
	// A lone command needs no map before it and no unmap after it.
	loneOperation = operationAxis("op", func(op operation) bool { return !op.maps() && !op.unmaps() })
)

// overOperations completes a test that has an axis of operations, and whose rule is the same for each.
func overOperations(op *harness.Axis[operation], text string, test harness.Test) harness.Test {
	offered := slices.DeleteFunc(append([]operation{mapInvalidating}, operations...), func(o operation) bool {
		return !slices.Contains(op.ValueNames(), o.name)
	})
	section := test.Rule.Spec
	test.Rule = harness.Rule{Call: spec.CallsOf(offered, func(o operation) string { return o.call }), Spec: section, Text: text}
	test.Clause = func(c harness.Case) harness.Rule { return harness.Rule{Call: op.Of(c).call, Spec: section, Text: text} }
	return test
}
