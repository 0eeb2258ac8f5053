package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
)

var (
	firstCommand  = operationAxis("first", func(op operation) bool { return !op.maps() })
	secondCommand = operationAxis("then", func(op operation) bool { return !op.unmaps() })
)

// link is what orders two commands: their one in-order queue, or else an event.
type link struct {
	queues  func(*harness.T) (first, second cl.Queue)
	byEvent bool
}

var linkage = harness.NewAxis("link",
	harness.V("in_order", link{func(t *harness.T) (_, _ cl.Queue) { return t.Queue(), t.Queue() }, false}),
	harness.V("two_queues", link{func(t *harness.T) (_, _ cl.Queue) { return t.NewQueue(0), t.Queue() }, true}),
	harness.V("out_of_order", link{func(t *harness.T) (_, _ cl.Queue) {
		queue := t.NewQueue(cl.QueueOutOfOrderExecModeEnable)
		return queue, queue
	}, true}, harness.OutOfOrder),
)

var dependency = overOperations(secondCommand, "runs after the command that it waits for, and sees its effect", harness.Test{
	Name:  "dependency",
	Rule:  harness.Rule{Spec: spec.ExecutionModel},
	Pairs: harness.Axes{linkage, firstCommand, secondCommand, axes.Flags},
	Run:   func(t *harness.T) { runLinked(t, linkage.Of(t)) },
})

var twoDevices = overOperations(secondCommand, "sees the effect of a command on another device that it waits for", harness.Test{
	Name:  "two_devices",
	Needs: harness.Needs{harness.TwoDevices},
	Pairs: harness.Axes{firstCommand, secondCommand, axes.Flags, object},
	Run: func(t *harness.T) {
		runLinked(t, link{(*harness.T).UseTwoDevices, true})
	},
})

// runLinked holds the first command back, so that a second one that does not wait gets ahead of it.
func runLinked(t *harness.T, l link) {
	firstQueue, secondQueue := l.queues(t)
	buffer, p := someRange(t, axes.Flags.Of(t))
	first := firstCommand.Of(t).plan(t, p)
	second := secondCommand.Of(t).plan(t, within(buffer, 200, 512))

	gate := t.Gate()
	var firstDone, secondDone cl.Event
	gate.Guard(func() {
		first.Start(t, firstQueue, cl.Events{Wait: []cl.Event{gate.Event}, Out: &firstDone})
		events := cl.Events{Out: &secondDone}
		if l.byEvent {
			events.Wait = []cl.Event{firstDone}
		}
		second.Start(t, secondQueue, events)
	})
	gate.Flush(firstQueue)
	gate.Holds(secondQueue, secondDone)
	gate.Open()
	t.Aside(func() { t.Must(cl.Wait(firstDone, secondDone)) })

	first.End()
	second.End()
	second.conclude(t, secondQueue)
	first.conclude(t, firstQueue)
	t.Check(buffer)
}

var burst = overOperations(loneOperation, "keeps its own arguments and its place when many commands are queued at once", harness.Test{
	Name: "burst",
	Rule: harness.Rule{Spec: spec.QueueOrder},
	Axes: harness.Axes{loneOperation},
	Run: func(t *harness.T) {
		const commands = 70
		buffer := t.Buffer(0, 16*commands+100)
		steps := make([]step, commands)
		for i := range steps {
			steps[i] = loneOperation.Of(t).plan(t, within(buffer, 16*i, 40)) // each overlaps the next
		}
		for _, s := range steps {
			s.Start(t, t.Queue(), cl.Events{})
		}
		t.Aside(func() { t.Must(t.Queue().Finish()) })
		for _, s := range steps {
			s.End()
			s.conclude(t, t.Queue())
		}
		t.Check(buffer)
	},
})
