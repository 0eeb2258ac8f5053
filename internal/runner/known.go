package runner

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clconform/clconform/harness/result"
)

// KnownFailures says which of the cases that the baseline expects to break are run. It is a flag's value.
type KnownFailures string

// The choices. The zero value is RunKnown.
const (
	RunKnown    KnownFailures = "run"
	SampleKnown KnownFailures = "sample" // a few of each bug, and all of it if one of those changes
	SkipKnown   KnownFailures = "skip"
)

func (k *KnownFailures) String() string { return string(*k) }

// Type names the value in a usage text.
func (k *KnownFailures) Type() string { return "mode" }

// Set reads the value in any letter case.
func (k *KnownFailures) Set(text string) error {
	*k = KnownFailures(strings.ToLower(strings.TrimSpace(text)))
	if choices := []KnownFailures{RunKnown, SampleKnown, SkipKnown}; !slices.Contains(choices, *k) {
		return fmt.Errorf("want one of %v", choices)
	}
	return nil
}

// knownCases are those that the baseline expects to break, and those of the flakes files. They run last, so that what they do to
// a worker costs no other case a new one.
type knownCases struct {
	due     []int
	bugOf   map[int]string
	held    map[string][]int // by bug: not run, unless its sample changes
	crashes int              // how many of the due cases are expected to crash
}

// setAside takes the known cases out of a list, and returns the rest.
func (q *queue) setAside(todo []int) (rest []int) {
	k := &q.known
	k.bugOf, k.held = map[int]string{}, map[string][]int{}
	for _, i := range todo {
		if bug := q.Judge.KnownBug(q.cases[i]); bug != "" {
			k.bugOf[i], k.held[bug] = bug, append(k.held[bug], i)
		} else if q.Judge.Listed(q.cases[i]) { // a known race, which may do its damage and pass
			k.due = append(k.due, i)
		} else {
			rest = append(rest, i)
		}
	}
	for bug, cases := range k.held {
		switch q.KnownFailures {
		case SkipKnown:
		case SampleKnown:
			size := 3
			if q.mayCrash(cases[0]) {
				size = 2 // each costs a worker
			}
			var sample []int
			sample, k.held[bug] = spread(cases, size)
			k.due = append(k.due, sample...)
		default:
			k.due = append(k.due, cases...)
			delete(k.held, bug)
		}
	}
	// The crashes go last, as each ends a worker that has built its programs.
	slices.Sort(k.due)
	crashing := slices.DeleteFunc(slices.Clone(k.due), func(i int) bool { return !q.mayCrash(i) })
	k.due, k.crashes = append(slices.DeleteFunc(k.due, q.mayCrash), crashing...), len(crashing)
	return rest
}

// spread picks up to n items, from the first to the last at even steps.
func spread(items []int, n int) (picked, rest []int) {
	for place, item := range items {
		if len(picked) < n && (len(items) <= n || place == len(picked)*(len(items)-1)/(n-1)) {
			picked = append(picked, item)
		} else {
			rest = append(rest, item)
		}
	}
	return picked, rest
}

func (q *queue) mayCrash(i int) bool { return q.excused(i, result.Crash) != "" }

// followSample runs the rest of a bug if one of its cases has changed. The caller holds the lock.
func (q *queue) followSample(i int, c result.Case) {
	bug := q.known.bugOf[i]
	held := q.known.held[bug]
	if len(held) == 0 || q.KnownFailures != SampleKnown || q.Judge.AsListed(c) {
		return
	}
	n := len(held)
	if c.Status == result.Skip { // which says nothing, so another takes its place
		n = 1
	}
	q.known.due, q.known.held[bug] = append(q.known.due, held[:n]...), held[n:]
}

// markLeftOut comes when nothing more will run.
func (q *queue) markLeftOut() {
	for _, cases := range q.known.held {
		for _, i := range cases {
			q.account(i, q.unrun(i, result.Skip, result.KnownFailure, "left out as a known failure, by --known-failures "+string(q.KnownFailures)))
		}
	}
}
