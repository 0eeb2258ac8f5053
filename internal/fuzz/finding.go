package fuzz

import (
	"slices"
	"strings"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/trace"
)

// Finding is a sequence that the driver gets wrong. It stands for all that shrink alike.
type Finding struct {
	Sequence Sequence
	Ending   harness.Ending
	// Index is the number of the first such sequence, and Length its steps before shrinking.
	Index, Length int
	Count         int
	// Unsteady says that the sequence does not fail every time.
	Unsteady bool
	// Recording is nil if the sequence never failed while its calls were recorded.
	Recording *trace.Recording
	Subject   trace.Subject
}

// Name is the sequence's operations and its digest, as "fill-sub_buffer-1a2b3c4d".
func (f *Finding) Name() string {
	const mostOps = 6
	names := f.Sequence.opNames()
	if len(names) > 1 {
		names = slices.DeleteFunc(names, func(name string) bool { return name == bufferOp.name || name == imageOp.name })
	}
	return strings.Join(append(names[:min(mostOps, len(names))], digest(f.Sequence.String())), "-")
}

func (q Sequence) opNames() (names []string) {
	for _, s := range q.steps {
		names = append(names, s.op.name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// symptom is the part of an ending that shrinking has to keep. Where wrong bytes show up, and
// in which call a damaged heap is noticed, changes as a sequence gets shorter. An error code does not.
func symptom(o harness.Ending) string {
	if o.Failure != nil && o.Failure.Symptom == result.Refused {
		return o.Cause
	}
	return string(o.Status)
}

// signature is the same for sequences that have shrunk alike.
func signature(q Sequence, o harness.Ending) string {
	return symptom(o) + " " + strings.Join(slices.DeleteFunc(q.opNames(), func(name string) bool { return name == bufferOp.name }), " ")
}

// explains reports whether a crash or a hang is very likely this finding again.
// Shrinking those costs a new worker for each step, so it is spared.
func (f *Finding) explains(q Sequence, o harness.Ending) bool {
	names := q.opNames()
	return o.Status != result.Fail && !slices.ContainsFunc(f.Sequence.opNames(), func(name string) bool { return !slices.Contains(names, name) })
}
