package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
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
}

func (s step) checkOther(t *harness.T) {
	if s.other != nil {
		t.Check(s.other)
	}
}

// perform carries an operation out to its end. The caller checks the place's buffer.
func perform(t *harness.T, queue cl.Queue, op operation, p place) {
	s := op.plan(t, p)
	axes.Submit(t, queue, s.Command)
	s.checkOther(t)
}

func operationAxis(name string, ops ...operation) *harness.Axis[operation] {
	values := make([]harness.Value[operation], len(ops))
	for i, op := range ops {
		values[i] = harness.V(op.name, op, op.needs...)
	}
	return harness.NewAxis(name, values...)
}

// perCall is a [harness.Test.Clause] that puts the case's own call in front of a rule's text.
func perCall(op *harness.Axis[operation], text string) func(harness.Case) harness.Rule {
	return func(c harness.Case) harness.Rule { return harness.Rule{Call: op.Of(c).call, Text: text} }
}

// overOperations completes a test that has an axis of operations, and whose rule is the same for each.
func overOperations(op *harness.Axis[operation], text string, test harness.Test) harness.Test {
	test.Rule, test.Clause = harness.Rule{Call: "Every buffer command", Text: text}, perCall(op, text)
	return test
}
