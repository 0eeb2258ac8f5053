package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
)

var contextCount = harness.NewAxis("contexts", harness.V("4", 4), harness.V("32", 32).Thorough())

var _ = add(harness.Test{
	Name:  "many_contexts",
	Rule:  harness.Rule{Call: "clCreateContext", Text: "makes contexts of one device that each run their own kernel or copy at the same time"},
	Needs: compiler,
	Axes:  harness.Axes{contextCount},
	Run: func(t *harness.T) {
		if contextCount.Of(t) > 4 {
			t.MayRunOut()
		}
		var finish []func()
		for i := range contextCount.Of(t) {
			t.UseOwnContext()
			queue, output := t.Queue(), newBuffer(t)
			if i%3 == 0 { // each needs a build of its own
				addOne(t, command.AddOne.Build(t), newBuffer(t), output).Start(queue, cl.Events{})
			} else {
				command.CopyBuffer.On(t, newBuffer(t), output).Start(queue, cl.Events{})
			}
			t.Must(queue.Flush())
			finish = append(finish, func() { fetch(t, output).Block(queue).End() })
		}
		for _, each := range finish {
			each()
		}
	},
})

var _ = add(harness.Test{
	Name: "contexts_in_turn",
	Rule: harness.Rule{Call: "clCreateContext", Text: "makes a working context after earlier ones have been used and released"},
	Axes: harness.Axes{contextCount},
	Run: func(t *harness.T) {
		for range contextCount.Of(t) {
			context := t.NewContext(t.Device.ID)
			queue, buffer := harness.Must(context.CreateQueue(t.Device.ID, 0)), newBufferIn(t, context)
			carry(t, queue, buffer)
			t.Must(buffer.Mem.Release())
			t.Must(queue.Release())
			t.Must(context.Release())
		}
	},
})

var queuedDevices = harness.NewAxis("devices", harness.V("one", false), harness.V("two", true, harness.TwoDevices))

var _ = add(harness.Test{
	Name:  "many_queues",
	Rule:  harness.Rule{Call: "clCreateCommandQueue", Text: "makes a hundred queues of one context that each run a kernel"},
	Needs: compiler,
	Axes:  harness.Axes{queuedDevices},
	Run: func(t *harness.T) {
		const count = 100
		devices := []cl.Device{t.Device.ID}
		if queuedDevices.Of(t) {
			t.UseTwoDevices()
			devices = append(devices, t.Device.Peer.ID)
		}
		t.MayRunOut() // the specification sets no least number of queues
		input, queues, outputs := newBuffer(t), make([]cl.Queue, count), make([]command.Place, count)
		for i := range queues {
			queues[i], outputs[i] = harness.Must(t.Context().CreateQueue(devices[i%len(devices)], 0)), newBuffer(t)
			addOne(t, 0, input, outputs[i]).Start(queues[i], cl.Events{})
		}
		for i, queue := range queues {
			fetch(t, outputs[i]).Block(queue).End()
		}
	},
})

var _ = add(harness.Test{
	Name:  "many_callbacks",
	Rule:  harness.Rule{Call: "clSetEventCallback", Text: "has each callback called once with its own event, when many events with callbacks for each status are pending"},
	Needs: cl12,
	Axes:  harness.Axes{queueOrder},
	Run: func(t *harness.T) {
		var jobs []job
		for range 4 {
			for _, c := range []*command.Command{command.ReadBuffer, command.WriteBuffer, command.CopyBuffer, command.FillBuffer} {
				jobs = append(jobs, jobOf(t, c).fed(t))
			}
		}
		var watchers []*watcher
		queue, latch := t.NewQueue(queueOrder.Of(t)), t.Latch()
		for _, j := range jobs {
			event := j.BeginBehind(latch, queue)
			watchers = append(watchers, watch(t, event, cl.Submitted), watch(t, event, cl.Running), watch(t, event, cl.Complete))
		}
		latch.Open()
		t.Must(queue.Finish())
		for _, w := range watchers {
			w.await(t)
		}
	},
})

var _ = add(harness.Test{
	Name: "release_flushes",
	Rule: harness.Rule{Call: "clReleaseCommandQueue", Spec: spec.Flushing, Text: "flushes the queue, so that a flushed command of another queue that waits for it completes"},
	Run: func(t *harness.T) {
		j, first, second := newRead(t), t.NewQueue(0), t.NewQueue(0)
		event := j.Begin(second, j.feed.Begin(first))
		t.Must(first.Release())
		t.Must(second.Flush())
		harness.Equal(t, "long after, the status of the command that waited", awaitStatus(t, event), cl.Complete)
		j.end(t, event)
	},
})
