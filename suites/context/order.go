package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
)

// submit enqueues a command with or without an event, as the case's axes.Event says.
// It returns an event that cannot complete before the command does.
func submit(t *harness.T, latch *harness.Latch, queue cl.Queue, j job, wait ...cl.Event) (event cl.Event) {
	latch.Guard(func() {
		if axes.Event.Of(t) {
			event = j.Begin(queue, wait...)
			return
		}
		j.Start(queue, cl.Events{Wait: wait})
		event = command.Mark(t, queue)
	})
	clear(wait) // the driver had to copy the list
	return event
}

var _ = add(commandAxis.Test("on an in-order queue waits for the commands before it, and sees what they stored", harness.Test{
	Name: "in_order",
	Rule: harness.Rule{Spec: spec.QueueOrder},
	Axes: harness.Axes{commandAxis, axes.Event},
	Run: func(t *harness.T) {
		j, queue, latch := newJob(t), t.NewQueue(0), t.Latch()
		t.Helper(func() { j.feed.BeginBehind(latch, queue) })
		event := submit(t, latch, queue, j)
		holds(t, latch, queue, event)
		latch.Open()
		j.end(t, event)
	},
}))

var _ = add(commandAxis.Test("on an in-order queue holds back the commands after it", harness.Test{
	Name:  "in_order_holds",
	Rule:  harness.Rule{Spec: spec.QueueOrder},
	Axes:  harness.Axes{commandAxis},
	Where: hasWaitList,
	Run: func(t *harness.T) {
		first, second := newJob(t).fed(t), newRead(t).fed(t)
		queue, latch := t.NewQueue(0), t.Latch()
		event := first.BeginBehind(latch, queue)
		var later cl.Event
		latch.Guard(func() { t.Helper(func() { later = second.Begin(queue) }) })
		holds(t, latch, queue, later)
		latch.Open()
		second.end(t, later)
		expectComplete(t, "an earlier command of the queue", event)
		first.end(t, event)
	},
}))

func expectComplete(t *harness.T, what string, events ...cl.Event) {
	t.Helper(func() {
		for _, event := range events {
			harness.Equal(t, "the status of "+what, harness.Must(event.Status()), cl.Complete)
		}
	})
}

var _ = add(harness.Test{
	Name:   "queue_order",
	Rule:   harness.Rule{Call: queueCalls, Text: "makes a queue that runs commands in order, unless it is asked for an out-of-order one"},
	Axes:   harness.Axes{queueAPI, queueMode},
	Where:  func(c harness.Case) bool { return apiTakesMode(c) && queueMode.Of(c)&outOfOrder == 0 },
	Clause: aboutQueueCall,
	Run: func(t *harness.T) {
		const links = 100
		queue, chain, latch := newQueue(t), command.OfBuffer(t.Buffer(0, links*jobSize)), t.Latch()
		link := func(i int) command.Place { return chain.Range(i*jobSize, jobSize) }
		var last cl.Event
		t.Helper(func() {
			command.Feed(t, link(0)).BeginBehind(latch, queue)
			latch.Guard(func() {
				for i := 1; i < links; i++ {
					last = command.CopyBuffer.On(t, link(i-1), link(i)).Begin(queue)
				}
			})
		})
		holds(t, latch, queue, last)
		latch.Open()
		t.Helper(func() { t.Must(cl.Wait(last)) })
		t.Check(chain)
	},
})
