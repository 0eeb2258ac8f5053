package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/destruction"
	"github.com/clconform/clconform/suites/internal/queries"
)

// queueEnding is how a program learns that the last command of a queue is complete.
var queueEnding = harness.NewAxis("after",
	harness.V("finish", func(t *harness.T, queue cl.Queue, _ cl.Event) { t.Must(queue.Finish()) }),
	harness.V("wait", func(t *harness.T, _ cl.Queue, last cl.Event) { t.Must(cl.Wait(last)) }),
	harness.V("poll", func(t *harness.T, queue cl.Queue, last cl.Event) {
		t.Must(queue.Flush())
		harness.Equal(t, "long after the flush, the status of a command", awaitStatus(t, last), cl.Complete)
	}),
	harness.V("callback", func(t *harness.T, queue cl.Queue, last cl.Event) {
		w := watch(t, last, cl.Complete)
		t.Must(queue.Flush())
		w.await(t)
	}),
)

var _ = add(harness.Test{
	Name:  "destructor_after_commands",
	Rule:  harness.Rule{Call: "clReleaseCommandQueue", Text: "deletes a queue whose commands have finished, however they were waited for, so that its context can be destroyed"},
	Needs: cl30,
	Axes:  harness.Axes{queueEnding, queueOrder},
	Run: func(t *harness.T) {
		context := t.NewContext(t.Device.ID)
		destroyed := destruction.Of(t, "the context", context)
		var queue cl.Queue
		var from, to command.Place
		var last cl.Event
		t.Helper(func() {
			queue, from, to = harness.Must(context.CreateQueue(t.Device.ID, queueOrder.Of(t))), newBufferIn(t, context), newBufferIn(t, context)
			last = command.CopyBuffer.On(t, from, to).Begin(queue)
			queueEnding.Of(t)(t, queue, last)
		})
		for _, object := range []counted{last, from.Mem, to.Mem, queue, context} {
			t.Must(object.Release())
		}
		destroyed.MustCome()
	},
})

var _ = add(harness.Test{
	Name:  "sub_device_released",
	Rule:  harness.Rule{Call: "clReleaseDevice", Text: "of a sub-device leaves its context working, until that is released too"},
	Needs: harness.Needs{offersByCounts},
	Run: func(t *harness.T) {
		device := newSubDevice(t)
		context := t.NewContext(device)
		t.PoisonFreedMemory(func() {
			t.Must(device.Release())
			queries.Expect(t, context.Info(cl.InfoContextNumDevices), uint32(1))
			t.Must(newBufferIn(t, context).Mem.Release())
			t.Must(context.Release())
		})
	},
})

// releasedInCallback makes an event and an object of which the program has one reference, and returns what completes the event.
var releasedInCallback = harness.NewAxis("object",
	harness.V("user_event", func(t *harness.T) (cl.Event, counted, func()) {
		event := newUserEvent(t)
		t.AdvisoryFromHere("the thread that sets the event's status may still be in that call")
		return event, event, func() { t.Must(event.SetStatus(cl.Complete)) }
	}),
	harness.V("awaited_event", func(t *harness.T) (cl.Event, counted, func()) {
		awaited := axes.UserEvent(t, cl.Complete)
		return flushedCopy(t, func(command.Place) counted { return awaited }, awaited)
	}),
	harness.V("buffer", func(t *harness.T) (cl.Event, counted, func()) {
		return flushedCopy(t, func(source command.Place) counted { return source.Mem })
	}),
)

func flushedCopy(t *harness.T, choose func(source command.Place) counted, wait ...cl.Event) (cl.Event, counted, func()) {
	source := newBuffer(t)
	return command.CopyBuffer.On(t, source, newBuffer(t)).Begin(t.Queue(), wait...), choose(source), func() { t.Must(t.Queue().Flush()) }
}

var _ = add(harness.Test{
	Name:  "callback_releases",
	Rule:  harness.Rule{Call: "clSetEventCallback", Text: "lets a callback release the last reference to an object that its event has used"},
	Needs: cl12,
	Axes:  harness.Axes{releasedInCallback},
	Run: func(t *harness.T) {
		var err error
		event, object, complete := releasedInCallback.Of(t)(t)
		w := watch(t, event, cl.Complete, func(cl.Event) { err = object.Release() })
		t.PoisonFreedMemory(func() {
			complete()
			w.await(t)
		})
		t.Must(err)
		roundTrip(t, t.Context(), t.Queue())
	},
})
