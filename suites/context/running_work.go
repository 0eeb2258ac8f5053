package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/past"
)

// A driver holds back on the host whatever waits for a user event. Work that is running takes the device's own
// ways of waiting, which differ with the queue's properties, and with whether anything asks for the event.
var _ = add(commandAxis.Test("waits for work that is running on another queue, on every kind of queue, and whether or not it gives an event", harness.Test{
	Name:  "wait_for_running",
	Needs: command.SlowKernel.Needs,
	Axes:  harness.Axes{commandAxis, queueMode, axes.Event},
	Where: func(c harness.Case) bool {
		// The suites of memory have the other commands where they are not profiled.
		return hasWaitList(c) && (commandAxis.Of(c).Role == command.Orders || queueMode.Of(c) == profiling && axes.Event.Of(c))
	},
	Run: func(t *harness.T) {
		queue, other := newQueue(t), t.NewQueue(0)
		past.Running.Try(t, func(plan func(_, _ command.Place) *past.Dependency) (caught bool) {
			j, work := newJob(t).fed(t), plan(command.Place{}, command.Place{})
			work.Begin(other)
			var event cl.Event
			if axes.Event.Of(t) {
				event = j.Begin(queue, work.Event)
			} else {
				j.Start(queue, cl.Events{Wait: []cl.Event{work.Event}})
				event = command.Mark(t, queue)
			}
			t.Helper(func() {
				t.Must(queue.Flush())
				finishedEvent(t, t.Queue()) // if a free command has had its turn, so has one that does not wait
				caught = work.Pending()
				t.Must(cl.Wait(event))
			})
			work.MustBeOver()
			j.check(t)
			return caught
		})
	},
}))
