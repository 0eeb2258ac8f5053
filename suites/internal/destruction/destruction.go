// Package destruction follows the end of objects through their destructor callbacks.
package destruction

import (
	"slices"
	"sync"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
)

// Object is a handle that takes destructor callbacks.
type Object[H any] interface {
	~uintptr
	SetDestructorCallback(func(H)) error
}

// Watch is a log of the calls of an object's destructor callbacks.
type Watch struct {
	t         *harness.T
	what      string
	callbacks int

	mu       sync.Mutex
	order    []int
	stranger bool // a callback got another handle
}

// Of sets one callback. What names the object in a failure, as "the parent".
func Of[H Object[H]](t *harness.T, what string, object H) (w *Watch) {
	t.Aside(func() { w = Several(t, what, object, 1) })
	return w
}

// Several sets some callbacks.
func Several[H Object[H]](t *harness.T, what string, object H, callbacks int) *Watch {
	w := &Watch{t: t, what: what, callbacks: callbacks}
	for i := range callbacks {
		t.Must(object.SetDestructorCallback(func(got H) {
			w.mu.Lock()
			defer w.mu.Unlock()
			w.order, w.stranger = append(w.order, i), w.stranger || got != object
		}))
	}
	return w
}

func (w *Watch) calls() (order []int, stranger bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.order), w.stranger
}

// fail is a wrong lifetime, whatever the case asked the driver last.
func (w *Watch) fail(format string, args ...any) {
	w.t.As(result.WrongData, func() { w.t.Failf(format, args...) })
}

// Happened reports whether the callback that is due last has run.
func (w *Watch) Happened() bool {
	order, _ := w.calls()
	return slices.Contains(order, 0)
}

// MustWait checks, after a pause, that no callback has run. While completes "it ran while ...".
func (w *Watch) MustWait(while string) {
	w.t.Pause()
	if order, _ := w.calls(); len(order) > 0 {
		w.fail("the destructor callback of %s ran while %s", w.what, while)
	}
}

// MustCome checks that each callback runs once, with the object's handle, the last one set first.
func (w *Watch) MustCome() {
	if !w.t.Eventually(w.Happened) {
		w.fail("the destructor callback of %s did not run after its last release", w.what)
	}
	if w.callbacks > 1 {
		w.t.Pause() // for any that come late, or twice
	}
	var want []int
	for i := range w.callbacks {
		want = append(want, w.callbacks-1-i)
	}
	if order, stranger := w.calls(); !slices.Equal(order, want) {
		w.fail("the destructor callbacks of %s ran wrongly\nnumbered as they were set: %v, want %v", w.what, order, want)
	} else if stranger {
		w.fail("a destructor callback of %s got another object's handle", w.what)
	}
}
