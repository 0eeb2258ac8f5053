package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
)

// awaitStatus polls, which unlike a wait flushes nothing, until the command has ended or never will.
func awaitStatus(t *harness.T, event cl.Event) (status cl.ExecStatus) {
	t.Helper(func() {
		t.Eventually(func() bool {
			status = harness.Must(event.Status())
			return status <= cl.Complete
		})
	})
	return status
}

// flusher is a call that must flush a queue.
type flusher struct {
	call  string
	flush func(*harness.T, cl.Queue)
}

func blockingCall(name string, c *command.Command) harness.Value[flusher] {
	return harness.V(name, flusher{c.Call, func(t *harness.T, q cl.Queue) { jobOf(t, c).Block(q) }})
}

var flusherAxis = harness.NewAxis("by",
	harness.V("flush", flusher{"clFlush", func(t *harness.T, q cl.Queue) { t.Must(q.Flush()) }}),
	harness.V("release", flusher{"clReleaseCommandQueue", func(t *harness.T, q cl.Queue) { t.Must(q.Release()) }}),
	harness.V("release_of_retained", flusher{"clReleaseCommandQueue", func(t *harness.T, q cl.Queue) {
		t.Must(q.Retain())
		t.Must(q.Release())
	}}),
	blockingCall("blocking_read", command.ReadBuffer),
	blockingCall("blocking_write", command.WriteBuffer),
	blockingCall("blocking_map", command.MapBuffer),
)

var queueOrder = harness.NewAxis("queue", harness.V("in_order", cl.QueueMode(0)), harness.V("out_of_order", outOfOrder, harness.OutOfOrder))

var _ = add(harness.Test{
	Name:   "flush",
	Rule:   harness.Rule{Call: "clFlush", Spec: spec.Flushing, Text: "issues the queue's commands, so that they complete with no further call"},
	Axes:   harness.Axes{flusherAxis, queueOrder},
	Clause: func(c harness.Case) harness.Rule { return about(c, flusherAxis.Of(c).call) },
	Run: func(t *harness.T) {
		j, queue := newRead(t), t.NewQueue(queueOrder.Of(t))
		written := j.feed.Begin(queue)
		read := j.Begin(queue, written)
		flusherAxis.Of(t).flush(t, queue)
		for _, event := range []cl.Event{written, read} {
			harness.Equal(t, "long after the flush, the status of a command", awaitStatus(t, event), cl.Complete)
		}
		j.end(t, read)
	},
})

var firstFlushed = harness.Plain("first", "writer", "reader")

var _ = add(harness.Test{
	Name: "flush_two_queues",
	Rule: harness.Rule{Call: "clFlush", Text: "of two queues, in either order, lets a read on one complete after the write on the other that it waits for"},
	Axes: harness.Axes{firstFlushed},
	Run: func(t *harness.T) {
		j, writer, reader := newRead(t), t.NewQueue(0), t.NewQueue(0)
		read := j.Begin(reader, j.feed.Begin(writer))
		if firstFlushed.Of(t) == "reader" {
			writer, reader = reader, writer
		}
		t.Must(writer.Flush())
		t.Must(reader.Flush())
		harness.Equal(t, "long after the flushes, the status of the read", awaitStatus(t, read), cl.Complete)
		j.end(t, read)
	},
})

func finishThrough(t *harness.T, latch *harness.Latch, queue cl.Queue) {
	latch.OpenSoon()
	t.Must(queue.Finish())
	latch.MustBeOpen()
}

var _ = add(harness.Test{
	Name:  "finish",
	Rule:  harness.Rule{Call: "clFinish", Text: "returns only when a command of any kind has completed"},
	Axes:  harness.Axes{commandAxis},
	Where: hasWaitList,
	Run: func(t *harness.T) {
		j, queue, latch := newJob(t).fed(t), t.NewQueue(0), t.Latch()
		latch.Guard(func() { j.Start(queue, cl.Events{Wait: []cl.Event{latch.Event}}) })
		finishThrough(t, latch, queue)
		j.check(t)
	},
})

// heldAxis is which of three things waits for the latch.
var heldAxis = harness.NewAxis("held", harness.V("first", 0), harness.V("middle", 1), harness.V("last", 2))

// backlog is three reads, one of which is held back.
type backlog struct {
	jobs   []job
	events []cl.Event // if the case asks for them
}

func newBacklog(t *harness.T, latch *harness.Latch, queues ...cl.Queue) (b backlog) {
	for range 3 {
		b.jobs = append(b.jobs, newRead(t).fed(t))
	}
	for i, j := range b.jobs {
		var events cl.Events
		if i == heldAxis.Of(t) {
			events.Wait = []cl.Event{latch.Event}
		}
		if !t.Has(axes.Event) || axes.Event.Of(t) {
			events.Out = new(cl.Event)
		}
		latch.Guard(func() { t.Helper(func() { j.Start(queues[i%len(queues)], events) }) })
		if events.Out != nil {
			b.events = append(b.events, *events.Out)
		}
	}
	return b
}

// mustBeDone checks, without waiting, that all three have completed.
func (b backlog) mustBeDone(t *harness.T) {
	expectComplete(t, "a command that was waited for", b.events...)
	for _, j := range b.jobs {
		j.check(t)
	}
}

var _ = add(harness.Test{
	Name: "finish_all",
	Rule: harness.Rule{Call: "clFinish", Text: "returns only when every earlier command of the queue has completed"},
	Axes: harness.Axes{queueMode, heldAxis, axes.Event},
	Run: func(t *harness.T) {
		queue, latch := newQueue(t), t.Latch()
		t.Must(queue.Finish()) // of an empty queue
		b := newBacklog(t, latch, queue)
		finishThrough(t, latch, queue)
		b.mustBeDone(t)
	},
})
