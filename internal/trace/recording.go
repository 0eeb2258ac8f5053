package trace

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/clconform/clconform/harness/result"
)

// Recording collects the steps of a case and of any that ran before it, in the main process.
type Recording struct {
	steps  map[int]Step
	latest int
	starts []start
	check  Step // the last one of the case that failed
	drain  string
	text   strings.Builder
	// inexpressible is about a call, and holds whichever check fails.
	inexpressible string
	// Inexpressible says why the case has no C program, or is empty.
	Inexpressible string
}

// start is where a case of a history begins.
type start struct {
	id    string
	after int // a step's index
}

// Begin announces each case of a history. The program is about the last one.
func (r *Recording) Begin(id string) {
	r.starts = append(r.starts, start{id, r.latest})
	r.text.WriteString("# " + id + "\n")
	r.forgetCheck()
}

// End takes the status of the last case. A crash or a hang outweighs an advisory check that failed before it.
func (r *Recording) End(status result.Status) {
	if status != result.Fail {
		r.forgetCheck()
	}
}

func (r *Recording) forgetCheck() { r.check, r.Inexpressible = Step{}, r.inexpressible }

// Add takes in a step.
func (r *Recording) Add(step Step) {
	if r.steps == nil {
		r.steps = map[int]Step{}
	}
	r.text.WriteString(step.Text)
	r.latest, r.drain = max(r.latest, step.Index), cmp.Or(step.Drain, r.drain)
	if step.Until != 0 {
		r.check = step
	} else {
		r.inexpressible = cmp.Or(r.inexpressible, step.Inexpressible)
		if r.steps[step.Index] = step; step.Code == "" {
			delete(r.steps, step.Index)
		}
	}
	r.Inexpressible = cmp.Or(r.inexpressible, r.check.Inexpressible)
}

// Trace returns the calls, one a line.
func (r *Recording) Trace() string { return strings.TrimSuffix(r.text.String(), "\n") + "\n" }

// needed returns the steps up to the check that failed, with a comment before each case of a history.
func (r *Recording) needed() (needed []Step) {
	steps, starts := maps.Clone(r.steps), r.starts
	if r.check.Code != "" {
		steps[r.check.Index] = r.check
	}
	for _, index := range slices.Sorted(maps.Keys(steps)) {
		if r.check.Until != 0 && index > r.check.Until {
			break
		}
		for ; len(starts) > 0 && starts[0].after < index; starts = starts[1:] {
			needed = append(needed, Step{Code: "\n/* " + commentText(starts[0].id) + " */"})
		}
		step := steps[index]
		// With no check to go by, any call may be the one that matters.
		if (r.check.Until == 0 || len(starts) > 0) && !strings.Contains(step.Code, "host_memory(") {
			step.OnlyFor = nil
		}
		needed = append(needed, step)
	}
	return needed
}
