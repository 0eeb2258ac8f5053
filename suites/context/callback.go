package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/negative"
)

// watcher is a callback, and the event that it is set on.
type watcher struct {
	*harness.Callback
	event cl.Event
}

// watch sets a callback, which does each action before it is recorded.
func watch(t *harness.T, event cl.Event, status cl.ExecStatus, actions ...func(cl.Event)) *watcher {
	return &watcher{harness.WatchEvent(t, event, status, actions...), event}
}

// await checks that the callback is called once, with its event, and returns the status that it got.
func (w *watcher) await(t *harness.T) cl.ExecStatus {
	if !t.Eventually(w.Called) {
		t.Failf("the callback was never called, or did not return")
	}
	harness.Equal(t, "the number of calls of the callback", w.Calls(), 1)
	harness.Equal(t, "the event that the callback got", cl.Event(w.Object()), w.event)
	return w.Status()
}

var callbackStatus = harness.NewAxis("on",
	harness.V("complete", cl.Complete),
	harness.V("running", cl.Running, cl12...),
	harness.V("submitted", cl.Submitted, cl12...),
)

// pending is an event that is held back.
type pending struct {
	event cl.Event
	latch *harness.Latch
	queue cl.Queue
	end   func() // opens the latch, and waits for the event
}

func pendingJob(t *harness.T, j job, mode cl.QueueMode) (p pending) {
	t.Helper(func() {
		j.fed(t)
		p.queue, p.latch = t.NewQueue(mode), t.Latch()
		p.event = j.BeginBehind(p.latch, p.queue)
	})
	p.end = func() {
		p.latch.Open()
		j.end(t, p.event)
	}
	return p
}

var watchedEvent = harness.NewAxis("event",
	harness.V("command", func(t *harness.T) pending { return pendingJob(t, newRead(t), 0) }),
	harness.V("user", func(t *harness.T) pending {
		latch := t.Latch()
		return pending{latch.Event, latch, t.Queue(), latch.Open}
	}),
)

var setLate = harness.NewAxis("set", harness.V("before", false), harness.V("after", true))

// setOnEndedEvent goes before a callback is set on an event that has already ended.
func setOnEndedEvent(t *harness.T) {
	if !t.Device.AtLeast(1, 2) {
		t.AdvisoryFromHere("OpenCL 1.1 promises a callback only when the status changes")
	}
}

// watchThrough sets callbacks before or after the event completes, as the case says.
func watchThrough(t *harness.T, n int) (watchers []*watcher) {
	p := watchedEvent.Of(t)(t)
	if setLate.OrFirst(t) {
		p.end()
		setOnEndedEvent(t)
	} else {
		defer p.end()
	}
	for range n {
		watchers = append(watchers, watch(t, p.event, callbackStatus.Of(t)))
	}
	return watchers
}

// skipsRunning is the case of a user event, which goes past CL_RUNNING without ever being in it.
func skipsRunning(c harness.Case) bool {
	return watchedEvent.NameOf(c) == "user" && callbackStatus.Of(c) == cl.Running && !setLate.Of(c)
}

// A callback that never comes takes seconds to show, and PoCL never calls that one.
var statusSkipped = harness.NewAxis("skipped", harness.V("no", false), harness.V("yes", true).Thorough()).Implicit()

var _ = add(harness.Test{
	Name:  "callback",
	Rule:  harness.Rule{Call: "clSetEventCallback", Text: "has each callback of an event called once when the event is at or past the callback's status"},
	Axes:  harness.Axes{setLate, watchedEvent, callbackStatus, statusSkipped},
	Where: func(c harness.Case) bool { return skipsRunning(c) == statusSkipped.Of(c) },
	Run: func(t *harness.T) {
		watchers := watchThrough(t, 5)
		for range 2 { // the second time, for a second call
			for _, w := range watchers {
				harness.AtMost(t, "the status that the callback got", w.await(t), callbackStatus.Of(t))
			}
			t.Pause()
		}
	},
})

var _ = add(harness.Test{
	Name:  "callback_status",
	Rule:  harness.Rule{Call: "clSetEventCallback", Text: "has a callback called with the status that it was set for"},
	Needs: cl20,
	Axes:  harness.Axes{setLate, watchedEvent, callbackStatus},
	Where: func(c harness.Case) bool { return !skipsRunning(c) },
	Run: func(t *harness.T) {
		harness.Equal(t, "the status that the callback got", watchThrough(t, 1)[0].await(t), callbackStatus.Of(t))
	},
})

var _ = add(harness.Test{
	Name:  "callback_not_early",
	Rule:  harness.Rule{Call: "clSetEventCallback", Text: "has no callback called before the event reaches the callback's status"},
	Axes:  harness.Axes{watchedEvent, callbackStatus},
	Where: func(c harness.Case) bool { return callbackStatus.Of(c) != cl.Submitted },
	Run: func(t *harness.T) {
		p := watchedEvent.Of(t)(t)
		p.checkSilent(t, watch(t, p.event, callbackStatus.Of(t)))
		p.end()
	},
})

func (p pending) checkSilent(t *harness.T, w *watcher) {
	holds(t, p.latch, p.queue)
	if calls := w.Calls(); p.latch.StillClosed() {
		harness.Equal(t, "while the event is held back, the number of calls of the callback", calls, 0)
	}
}

var _ = add(commandAxis.Test("gives an event whose callback is called when the command completes", harness.Test{
	Name:  "callback_of_command",
	Rule:  harness.Rule{Spec: spec.Events},
	Axes:  harness.Axes{commandAxis},
	Where: hasWaitList,
	Run: func(t *harness.T) {
		p := pendingJob(t, newJob(t), 0)
		w := watch(t, p.event, cl.Complete)
		p.checkSilent(t, w)
		p.end()
		harness.Equal(t, "the status that the callback got", w.await(t), cl.Complete)
	},
}))

// callFromCallback has a callback make calls that do not block, and checks that they succeed.
func callFromCallback(t *harness.T, mode cl.QueueMode, calls func(cl.Event) error) {
	var err error
	p := pendingJob(t, newRead(t), mode)
	w := watch(t, p.event, cl.Complete, func(event cl.Event) { err = calls(event) })
	p.latch.Open()
	// A wait would hang with a callback that deadlocks.
	t.Helper(func() { t.Must(p.queue.Flush()) })
	w.await(t)
	t.Must(err)
}

var _ = add(clauseTest("callback_calls", "does", harness.Rule{Call: "clSetEventCallback", Text: "lets a callback make calls that do not block"}, []clause{
	{"query_status", "lets a callback for CL_COMPLETE see that its event is complete", nil, func(t *harness.T) {
		var status cl.ExecStatus
		callFromCallback(t, 0, func(event cl.Event) (err error) {
			status, err = event.Status()
			return err
		})
		harness.Equal(t, "in the callback, the status", status, cl.Complete)
	}},
	{"query_profiling", "lets a callback for CL_COMPLETE ask for its event's profiling times", nil, func(t *harness.T) {
		callFromCallback(t, profiling, func(event cl.Event) error {
			return negative.ErrorOf(cl.Value[uint64](event.ProfilingInfo(cl.InfoProfilingCommandEnd)))
		})
	}},
	{"release_own_event", "lets a callback release the last reference to its event", nil, func(t *harness.T) {
		callFromCallback(t, 0, cl.Event.Release)
		roundTrip(t, t.Context(), t.Queue())
	}},
	{"release_own_user_event", "lets a callback release a reference to its user event", nil, func(t *harness.T) {
		var err error
		event := newUserEvent(t)
		t.Must(event.Retain())
		w := watch(t, event, cl.Complete, func(event cl.Event) { err = event.Release() })
		t.Must(event.SetStatus(cl.Complete))
		w.await(t)
		t.Must(err)
		expectStatus(t, event, cl.Complete)
	}},
	{"complete_user_event", "lets a callback complete a user event", nil, func(t *harness.T) {
		user := newUserEvent(t)
		callFromCallback(t, 0, func(cl.Event) error { return user.SetStatus(cl.Complete) })
		t.Must(cl.Wait(user))
	}},
	{"enqueue", "lets a callback enqueue a command and flush its queue", nil, func(t *harness.T) {
		var event cl.Event
		j, queue := jobOf(t, command.CopyBuffer).fed(t), t.NewQueue(0)
		callFromCallback(t, 0, func(cl.Event) error {
			if err := j.Issue(queue, cl.Events{Out: &event}); err != nil {
				return err
			}
			return queue.Flush()
		})
		j.end(t, event)
	}},
}))

var _ = add(harness.Test{
	Name: "callback_after_release",
	Rule: harness.Rule{Call: "clReleaseEvent", Text: "leaves the command to complete, and its callbacks to be called"},
	Axes: harness.Axes{callbackStatus},
	Run: func(t *harness.T) {
		j := newRead(t)
		p := pendingJob(t, j, 0)
		w := watch(t, p.event, callbackStatus.Of(t))
		t.Must(p.event.Release())
		p.latch.Open()
		t.Helper(func() { t.Must(p.queue.Finish()) })
		w.await(t)
		j.check(t)
	},
})
