package harness

import (
	"bytes"
	"fmt"
	"strings"
)

// Checker is an object with a model, such as a [Host] or a [Buffer].
type Checker interface{ Check(*T) }

// CheckerFunc makes a [Checker] of a function.
type CheckerFunc func()

// Check calls the function.
func (f CheckerFunc) Check(*T) { f() }

// Check compares whole objects with their models.
func (t *T) Check(objects ...Checker) {
	for _, object := range objects {
		object.Check(t)
	}
}

// Compare checks host or mapped memory against the wanted bytes. What names it, as "the mapping".
func (t *T) Compare(what string, got, want []byte) { t.compare(what, got, want, nil) }

// compare can say where the difference lies if it knows the original bytes, from before the test's commands.
func (t *T) compare(what string, memory, want []byte, original func() []byte) {
	t.recordComparison(memory, want)
	if bytes.Equal(memory, want) {
		return
	}
	// A command that is still running may be changing the memory, so describe a copy.
	got := bytes.Clone(memory)
	wrong := difference(got, want)
	if wrong.count == 0 {
		panic(failure(WantBytes{memory[max(0, len(want)-windowSize):], want[max(0, len(want)-windowSize):]},
			what+" was not ready", what+" was still changing when it had to be ready"))
	}
	cause := what + " differs"
	found := fmt.Sprintf("%d of %d bytes of %s differ, %v", wrong.count, len(want), what, wrong)
	if original != nil {
		if place := wrong.locate(got, want, original()); place != "" {
			cause, found = cause+": "+place, found+": "+place
		}
	}
	end := wrong.start
	for end < min(wrong.end, wrong.start+windowSize) && got[end] != want[end] {
		end++
	}
	found += "\nwant  " + window(want, wrong.start, end) + "\ngot   " + window(got, wrong.start, end)
	s := failure(WantBytes{memory[wrong.start:end], want[wrong.start:end]}, cause, found)
	s.subject, s.wanted, s.got = what, fmt.Sprintf("% x", want[wrong.start:end]), fmt.Sprintf("% x", got[wrong.start:end])
	panic(s)
}

const windowSize = 12

// span is where two byte strings differ: count bytes within [start, end).
type span struct{ start, end, count int }

func difference(a, b []byte) (s span) {
	if len(a) != len(b) {
		panic(fmt.Sprintf("comparing %d bytes with %d", len(a), len(b)))
	}
	for i := range a {
		if a[i] != b[i] {
			if s.count == 0 {
				s.start = i
			}
			s.end, s.count = i+1, s.count+1
		}
	}
	return s
}

func (s span) String() string {
	if s.count < s.end-s.start {
		return fmt.Sprintf("within [%d, %d)", s.start, s.end)
	}
	return fmt.Sprintf("at [%d, %d)", s.start, s.end)
}

// locate places the wrong bytes relative to the range that the test's commands had to change.
func (s span) locate(got, want, original []byte) string {
	const near = 8 // a new byte equals the old one now and then, which blurs the edges
	changed := difference(want, original)
	switch {
	case changed.count == 0:
		return "nothing had to change"
	case bytes.Equal(got, original):
		return "nothing was changed"
	case bytes.Equal(got[s.start:s.end], original[s.start:s.end]):
		return "they still hold the old data"
	case s.end <= changed.start && changed.start-s.end < near:
		return "just before the range"
	case s.start >= changed.end && s.start-changed.end < near:
		return "just after the range"
	case s.end <= changed.start || s.start >= changed.end:
		return "outside the range"
	case s.start > changed.start-near && s.end < changed.end+near:
		return "inside the range"
	}
	return "inside and outside the range"
}

// window prints [start, end) in brackets, with a few bytes on each side.
func window(data []byte, start, end int) string {
	const margin = 4
	text := fmt.Sprintf("% x [% x] % x", data[max(0, start-margin):start], data[start:end], data[end:min(len(data), end+margin)])
	return strings.TrimSpace(text)
}
