package context

import (
	"errors"
	"sync/atomic"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
)

var twoCompilers = harness.Needs{harness.TwoDevices, harness.Compiler, {What: "a compiler for the second device",
	Met: func(d *harness.Device) bool { return d.Peer != nil && harness.Compiler.Met(d.Peer) }}}

var _ = add(clauseTest("two_devices", "work", harness.Rule{Call: "clEnqueueNDRangeKernel", Text: "on two devices of a context sees what the events of its wait list stand for"}, []clause{
	{"at_once", "runs on two devices from one input, for a third command to join their results", twoCompilers, func(t *harness.T) {
		own, peer := t.UseTwoDevices()
		kernel, input, outputs := command.AddOne.Build(t), newBuffer(t), []command.Place{newBuffer(t), newBuffer(t)}
		joining, latch := t.NewQueue(0), t.Latch()
		written := command.Feed(t, input).BeginBehind(latch, joining)
		var computed []cl.Event
		for i, queue := range []cl.Queue{own, peer} {
			latch.Guard(func() { computed = append(computed, addOne(t, kernel, input, outputs[i]).Begin(queue, written)) })
		}
		latch.Flush(joining, own, peer)
		latch.Holds(joining, computed...)
		latch.Open()
		for _, output := range outputs {
			fetch(t, output).Block(joining, computed...).End()
		}
	}},
	{"in_turn", "on each of two devices in turn takes up the other's result", twoCompilers, func(t *harness.T) {
		const turns = 20
		own, peer := t.UseTwoDevices()
		kernel, queues := command.AddOne.Build(t), []cl.Queue{peer, own}
		buffers, latch := []command.Place{newBuffer(t), newBuffer(t)}, t.Latch()
		last := command.Feed(t, buffers[0]).BeginBehind(latch, own)
		latch.Guard(func() {
			for turn := range turns {
				last = addOne(t, kernel, buffers[turn%2], buffers[1-turn%2]).Begin(queues[turn%2], last)
			}
		})
		latch.Flush(own, peer)
		latch.Open()
		t.Must(cl.Wait(last))
		t.Check(buffers[turns%2])
	}},
}))

const threadCount, threadRounds = 4, 10

// inThreads has several threads do some rounds of work at once.
func inThreads(t *harness.T, prepare func(*harness.T) (round func())) {
	t.Parallel(threadCount, func(t *harness.T, _ int) {
		round := prepare(t)
		for range threadRounds {
			round()
		}
	})
}

var threadsRule = harness.Rule{
	Call: "clCreateBuffer, clEnqueueWriteBuffer, clEnqueueCopyBuffer, clEnqueueReadBuffer", Spec: spec.HostThreads,
	Text: "is safe to call from several threads at once, like every function but clSetKernelArg",
}

var _ = add(clauseTestOfCalls("threads", "work", threadsRule, map[string]string{
	"kernels":    "clCreateKernel, clEnqueueNDRangeKernel",
	"references": "clRetainContext, clReleaseContext, clRetainCommandQueue, clReleaseCommandQueue, clRetainEvent, clReleaseEvent",
	"waiters":    "clWaitForEvents",
	"set_once":   "clSetUserEventStatus",
}, []clause{
	{"own_queues", "is safe on one context, with a queue for each thread", nil, func(t *harness.T) {
		inThreads(t, func(t *harness.T) func() {
			queue := t.NewQueue(0)
			return func() { roundTrip(t, t.Context(), queue) }
		})
	}},
	{"shared_queue", "is safe on one queue from several threads", nil, func(t *harness.T) {
		inThreads(t, func(t *harness.T) func() { return func() { jobOf(t, command.CopyBuffer).run(t, t.Queue()) } })
	}},
	{"kernels", "is safe on the kernels of one program, with one for each thread", compiler, func(t *harness.T) {
		program := sharedProgram(t, command.AddOne)
		inThreads(t, func(t *harness.T) func() {
			kernel := newAddOne(program)
			return func() { runAddOne(t, kernel) }
		})
	}},
	{"references", "is safe on one object from several threads", nil, func(t *harness.T) {
		queue, event := t.NewQueue(0), axes.UserEvent(t, cl.Complete)
		inThreads(t, func(t *harness.T) func() {
			return func() {
				for _, object := range []counted{t.Context(), queue, event} {
					t.Must(object.Retain())
					t.Must(object.Release())
				}
			}
		})
		retainedEvent(t, event).use()
		roundTrip(t, t.Context(), queue)
	}},
	{"waiters", "returns on every thread when their user event completes", nil, func(t *harness.T) {
		latch := t.Latch()
		var arrived atomic.Int32
		t.Parallel(threadCount, func(t *harness.T, _ int) {
			if arrived.Add(1) == threadCount {
				latch.OpenSoon()
			}
			t.Must(cl.Wait(latch.Event))
			latch.MustBeOpen()
		})
	}},
	{"set_once", "succeeds on only one of the threads that race to make it", nil, func(t *harness.T) {
		event := newUserEvent(t)
		var winners atomic.Int32
		t.Parallel(threadCount, func(t *harness.T, _ int) {
			if err := t.Invalid(func() error { return event.SetStatus(cl.Complete) }); !errors.Is(err, cl.ErrInvalidOperation) {
				t.Must(err)
				winners.Add(1)
			}
		})
		harness.AtLeast(t, "the number of calls that succeeded", winners.Load(), 1)
		t.As(result.InvalidCallAccepted, func() { harness.Equal(t, "the number of calls that succeeded", winners.Load(), 1) })
	}},
}))
