// Package destruction follows the end of objects through their destructor callbacks.
package destruction

import (
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
)

// Watch is the destructor callbacks of an object. What it finds is a wrong lifetime, whatever the case asked the driver last.
type Watch struct {
	t           *harness.T
	what        string
	callbacks   []*harness.Callback // as they were set
	checkObject func(*harness.Callback)
}

// Of sets one callback. What names the object in a failure, as "the parent".
func Of[H harness.Destructible[H]](t *harness.T, what string, object H) (w *Watch) {
	t.Helper(func() { w = Several(t, what, object, 1) })
	return w
}

// Several sets some callbacks.
func Several[H harness.Destructible[H]](t *harness.T, what string, object H, callbacks int) *Watch {
	w := &Watch{t: t, what: what, checkObject: func(c *harness.Callback) {
		if got := H(c.Object()); got != object {
			harness.FailValuef(got, harness.Is, object, "a destructor callback of %s got another object's handle", what)
		}
	}}
	for range callbacks {
		w.callbacks = append(w.callbacks, harness.WatchDestruction(t, object))
	}
	return w
}

// Happened reports whether the callback that is due last has run.
func (w *Watch) Happened() bool { return w.callbacks[0].Called() }

// MustWait checks, after a pause, that no callback has run. While completes "it ran while ...".
func (w *Watch) MustWait(while string) {
	w.t.Pause()
	w.t.As(result.WrongData, func() {
		for _, c := range w.callbacks {
			if calls := c.Calls(); calls > 0 {
				harness.FailValuef(calls, harness.Is, 0, "the destructor callback of %s ran while %s", w.what, while)
			}
		}
	})
}

// MustCome checks that each callback runs once, with the object's handle, the last one set first.
func (w *Watch) MustCome() {
	w.t.As(result.WrongData, func() {
		if !w.t.Eventually(w.Happened) {
			w.t.Failf("the destructor callback of %s did not run after its last release", w.what)
		}
		if len(w.callbacks) > 1 {
			w.t.Pause() // for any that come late, or twice
		}
		const wrongly = "the destructor callbacks of %s ran wrongly\nnumbered as they were set, "
		for i, c := range w.callbacks {
			if calls := c.Calls(); calls != 1 {
				harness.FailValuef(calls, harness.Is, 1, wrongly+"%d ran %d times", w.what, i, calls)
			}
		}
		for i, next := range w.callbacks[1:] {
			if turn, nextTurn := w.callbacks[i].Turn(), next.Turn(); turn < nextTurn {
				harness.FailValuef(turn, harness.IsAtLeast, nextTurn, wrongly+"%d ran before %d", w.what, i, i+1)
			}
		}
		for _, c := range w.callbacks {
			w.checkObject(c)
		}
	})
}
