package trace

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
)

// Recording collects the steps of a case and of any that ran before it, in the main process.
type Recording struct {
	steps  map[int]Step
	latest int
	starts []start
	failed []Step // the checks of the last case
	check  Step   // the one that its ending is about
	drain  string
	text   strings.Builder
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
	r.failed = nil
}

// History returns how many cases came before the last one.
func (r *Recording) History() int { return max(0, len(r.starts)-1) }

// Threaded reports whether several threads made calls at once.
func (r *Recording) Threaded() bool {
	for _, step := range r.steps {
		if strings.HasPrefix(step.Code, "at_once(") {
			return true
		}
	}
	return false
}

// End takes the ending of the last case. Other checks than its own may have failed: advisory ones, and those of the clean-up.
func (r *Recording) End(ending harness.Ending) {
	if i := slices.IndexFunc(r.failed, func(s Step) bool { return s.Cause == ending.Cause }); i >= 0 && ending.Status == result.Fail {
		r.check = r.failed[i]
		r.Inexpressible = cmp.Or(r.Inexpressible, r.check.Inexpressible)
	}
}

// Add takes in a step.
func (r *Recording) Add(step Step) {
	if r.steps == nil {
		r.steps = map[int]Step{}
	}
	r.text.WriteString(step.Text)
	r.latest, r.drain = max(r.latest, step.Index), cmp.Or(step.Drain, r.drain)
	if step.Until != 0 {
		r.failed = append(r.failed, step)
		return
	}
	r.Inexpressible = cmp.Or(r.Inexpressible, step.Inexpressible)
	if r.steps[step.Index] = step; step.Code == "" {
		delete(r.steps, step.Index)
	}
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
