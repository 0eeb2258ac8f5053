package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/operation"
)

// throughWaitList says that the dependency is on another queue, and not before the command in its own.
var throughWaitList = harness.NewAxis("after", harness.V("queue_order", false), harness.V("wait_list", true))

var _ = add(harness.Test{
	Name:  "profiling_order",
	Rule:  harness.Rule{Call: "clGetEventProfilingInfo", Text: "gives a command of any kind an END that is not before the END of a command that it had to wait for"},
	Axes:  harness.Axes{commandAxis, throughWaitList},
	Where: func(c harness.Case) bool { return hasWaitList(c) || !throughWaitList.Of(c) },
	Run: func(t *harness.T) {
		skipIfNeverProfiled(t)
		j, queue := newJob(t), t.NewQueue(profiling)
		feeding := queue
		if throughWaitList.Of(t) {
			feeding = t.NewQueue(profiling)
		}
		latch := t.Latch()
		var fed, event cl.Event
		t.Helper(func() {
			fed = j.feed.BeginBehind(latch, feeding)
			if throughWaitList.Of(t) {
				event = j.BeginBehind(latch, queue, fed)
			} else {
				latch.Guard(func() { event = j.Begin(queue) })
			}
			latch.Flush(feeding, queue)
			latch.Open()
			t.Must(cl.Wait(fed, event))
		})
		expectNotBefore(event, cl.InfoProfilingCommandEnd, "the end of the command that it waited for", timeOf(fed, cl.InfoProfilingCommandEnd))
		j.check(t)
	},
})

// scalable has the commands that move as many bytes as they are given.
var scalable = commands.Axis("command", func(op operation.Operation) bool {
	return op.Effect != nil && op.Takes(command.Buffer) && !op.Takes(command.Image) && !op.Rectangular
})

var _ = add(harness.Test{
	Name: "profiling_duration",
	Rule: harness.Rule{Call: "clGetEventProfilingInfo", Text: "gives an END after START for a command that has enough work to do"},
	Axes: harness.Axes{scalable},
	Run: func(t *harness.T) {
		// No device moves the largest size within a tick of this length.
		const longestTick, smallest, largest = 1000, 4 * kib, 64 * kib * kib
		if deviceValue[uint](t, cl.InfoDeviceProfilingTimerResolution) > longestTick {
			t.Skip("the device's timer is too coarse")
		}
		c, queue := scalable.Of(t).Command, t.NewQueue(profiling)
		if c.Kernel == nil {
			t.AdvisoryFromHere("the times are those on the device, and the host may move the bytes in its place")
		}
		var start, end uint64
		for size := smallest; size <= largest && start == end; size *= 128 {
			var event cl.Event
			t.Helper(func() {
				event = c.On(t, c.From.New(t, size), c.To.New(t, size)).Begin(queue)
				t.Must(cl.Wait(event))
			})
			start, end = timeOf(event, cl.InfoProfilingCommandStart), timeOf(event, cl.InfoProfilingCommandEnd)
		}
		if start == end {
			harness.FailValuef(end, harness.IsAtLeast, start+1, "a command that moves many megabytes took no time")
		}
	},
})
