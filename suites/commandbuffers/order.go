package commandbuffers

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/queries"
)

// link is how a recorded command comes to wait for an earlier one. Wait records what lies between, and returns the wait list.
type link struct {
	mode cl.QueueMode
	wait func(b *batch, earlier cl.SyncPoint) []cl.SyncPoint
}

// bystanders records commands that nothing else depends on.
func (b *batch) bystanders(count int) (points []cl.SyncPoint) {
	memory := command.Buffer.New(b.t, 4)
	for i := range count {
		points = append(points, b.add(command.FillBuffer, command.Pattern.New(b.t, 0), memory, points[max(0, i-1):]...))
	}
	return points
}

func listed(before, after int) link {
	return link{outOfOrder, func(b *batch, earlier cl.SyncPoint) []cl.SyncPoint {
		return slices.Insert(b.bystanders(before+after), before, earlier)
	}}
}

var links = harness.NewAxis("by",
	harness.V("in_order", link{0, func(*batch, cl.SyncPoint) []cl.SyncPoint { return nil }}),
	harness.V("in_order_with_other_point", link{0, func(b *batch, _ cl.SyncPoint) []cl.SyncPoint { return b.bystanders(1) }}),
	harness.V("point", listed(0, 0), unordered),
	harness.V("first_of_list", listed(0, 2), unordered),
	harness.V("last_of_list", listed(2, 0), unordered),
	harness.V("amid_long_list", listed(34, 1), unordered),
	harness.V("point_twice", link{outOfOrder, func(_ *batch, earlier cl.SyncPoint) []cl.SyncPoint { return []cl.SyncPoint{earlier, earlier} }}, unordered),
	harness.V("distant_point", link{outOfOrder, func(b *batch, earlier cl.SyncPoint) []cl.SyncPoint {
		b.bystanders(3)
		return []cl.SyncPoint{earlier}
	}}, unordered),
	harness.V("barrier", link{outOfOrder, func(b *batch, _ cl.SyncPoint) []cl.SyncPoint {
		b.bystanders(1)
		b.t.Must(b.Barrier(cl.Recording{}))
		return nil
	}}, unordered),
	harness.V("barrier_with_list", link{outOfOrder, func(b *batch, earlier cl.SyncPoint) []cl.SyncPoint {
		b.barrier(append(b.bystanders(1), earlier)...)
		b.bystanders(1)
		return nil
	}}, unordered),
	harness.V("point_of_barrier", link{outOfOrder, func(b *batch, _ cl.SyncPoint) []cl.SyncPoint { return []cl.SyncPoint{b.barrier()} }}, unordered),
)

var orderedCommand = commandsThat(func(c *command.Command) bool {
	return fillOf[c.To] != nil && c != command.SVMKernel // which older revisions record, but not its fill
})

var _ = add(orderedCommand.test("waits for the sync points of its list, for barriers, and for all earlier commands if its queue is in order; and is waited for likewise", harness.Test{
	Name:  "sync_points",
	Needs: command.SlowKernel.Needs,
	Axes:  harness.Axes{orderedCommand, links},
	Where: func(c harness.Case) bool {
		return links.NameOf(c) != "amid_long_list" || orderedCommand.Of(c).To == command.Buffer
	},
	Run: func(t *harness.T) {
		s, by := newSample(t, orderedCommand.Of(t)), links.Of(t)
		b := newBatch(t, newQueue(t, by.mode), 0)
		fill, whole := fillOf[s.To], s.memories[len(s.memories)-1]
		point := b.addSlow(s.dst)
		if s.To != command.Buffer {
			point = b.add(fill, fill.From.New(t, 0), whole, point)
		}
		point = b.add(s.Command, s.src, s.dst, by.wait(b, point)...)
		last := whole.Range(120, 8)
		if s.To == command.Image {
			last = whole.Box(*s.dst.Origin, cl.Vec{2, 1, 1}, cl.Pitch{})
		} else if s.Rectangular {
			last = whole.Range(s.dst.Want.Offset&^3+8, 4)
		}
		b.add(fill, fill.From.New(t, 0), last, by.wait(b, point)...)
		b.finalize().replay()
		b.replay()
	},
}))

var (
	length    = harness.NewAxis("commands", harness.V("17", 17), harness.V("70", 70), harness.V("300", 300), harness.V("1100", 1100), harness.V("66000", 66000).Thorough())
	withPoint = harness.NewAxis("order", harness.V("in_order", false), harness.V("sync_points", true, unordered))
)

var _ = add(harness.Test{
	Name: "long",
	Rule: harness.Rule{Call: enqueueCall, Text: "runs each of many commands, in their order; and each has its own sync point"},
	Axes: harness.Axes{length, withPoint},
	Run: func(t *harness.T) {
		b := newBatch(t, newQueue(t, map[bool]cl.QueueMode{true: outOfOrder}[withPoint.Of(t)]), 0)
		memory, seen := command.Buffer.New(t, 8*length.Of(t)+8), map[cl.SyncPoint]bool{}
		var wait []cl.SyncPoint
		for i := range length.Of(t) { // each hands on what the one before it has stored
			point := b.add(command.CopyBuffer, memory.Range(8*i, 4), memory.Range(8*i+8, 4), wait...)
			if seen[point] {
				harness.NotEqual(t, "a new sync point", point, point)
			}
			if seen[point] = true; withPoint.Of(t) {
				wait = []cl.SyncPoint{point}
			}
		}
		b.finalize().replay()
	},
})

var slowAt = harness.Plain("slow", 0, 1, 2)

var _ = add(harness.Test{
	Name:  "completion",
	Rule:  harness.Rule{Call: enqueueCall, Text: "gives an event that is complete only when every command is, whichever was recorded last"},
	Needs: command.SlowKernel.Needs,
	Axes:  harness.Axes{queueMode, slowAt, seenBy},
	Run: func(t *harness.T) {
		b, memory := newBatch(t, newQueue(t, queueMode.Of(t)), 0), command.Buffer.New(t, command.SlowSize)
		b.bystanders(slowAt.Of(t))
		b.addSlow(memory)
		b.bystanders(2 - slowAt.Of(t))
		copied := command.Buffer.New(t, command.SlowSize)
		event := b.finalize().begin()
		t.Must(b.queue.Flush())
		seenBy.Of(t)(b, event, memory, copied)
		t.Check(copied)
		b.settle()
		b.check()
	},
})

// seenBy copies what a replay stores, as soon as that may be done.
var seenBy = harness.NewAxis("seen_by",
	harness.V("wait", func(b *batch, event cl.Event, src, dst command.Place) {
		b.await(event)
		perform(b.t, b.t.Queue(), command.CopyBuffer.On(b.t, src, dst))
	}),
	harness.V("status", func(b *batch, event cl.Event, src, dst command.Place) {
		b.t.Eventually(func() bool { return harness.Must(event.Status()) <= cl.Complete })
		perform(b.t, b.t.Queue(), command.CopyBuffer.On(b.t, src, dst))
	}),
	harness.V("command", func(b *batch, event cl.Event, src, dst command.Place) {
		b.await(command.CopyBuffer.On(b.t, src, dst).Begin(b.t.Queue(), event))
	}),
	harness.V("command_buffer", func(b *batch, event cl.Event, src, dst command.Place) {
		b.await(command.CopyBuffer.Replayed().On(b.t, src, dst).Begin(newQueue(b.t, 0), event))
	}),
	harness.V("barrier", func(b *batch, _ cl.Event, src, dst command.Place) {
		b.t.Must(b.queue.Barrier())
		b.await(command.CopyBuffer.On(b.t, src, dst).Begin(b.queue))
	}),
)

var _ = add(harness.Test{
	Name: "independent_commands",
	Rule: harness.Rule{Call: enqueueCall, Text: "holds back every command for its wait list, and not only the first"},
	Axes: harness.Axes{queueMode, earlierReplays},
	Run: func(t *harness.T) {
		b, src := newBatch(t, newQueue(t, queueMode.Of(t)), 0), command.Buffer.New(t, 64)
		for range 3 {
			b.add(command.CopyBuffer, src, command.Buffer.New(t, 64))
		}
		b.finalize()
		for range earlierReplays.Of(t) {
			b.await(b.begin())
			b.settle()
		}
		latch, event := t.Latch(), cl.Event(0)
		written := command.Feed(t, src).BeginBehind(latch, t.Queue())
		latch.Flush(t.Queue())
		latch.Guard(func() { event = b.begin(written) })
		latch.Holds(b.queue, event)
		latch.Open()
		b.settle()
		b.check()
	},
})

var earlierReplays = harness.Plain("earlier_replays", 0, 1)

var idleContents = harness.NewAxis("holds",
	harness.V("nothing", func(*batch) {}),
	harness.V("barrier", func(b *batch) { b.barrier() }),
)

var _ = add(harness.Test{
	Name: "empty",
	Rule: harness.Rule{Call: enqueueCall, Text: "takes a command buffer that has no work, and completes it only after what it has to wait for"},
	Axes: harness.Axes{idleContents, heldBy},
	Run: func(t *harness.T) {
		b := plainBatch(t)
		idleContents.Of(t)(b)
		b.finalize().replay()
		latch, event := t.Latch(), cl.Event(0)
		switch heldBy.Of(t) {
		case "user_event":
			event = b.beginBehind(latch)
		case "earlier_command":
			axes.Hold(t, b.queue, latch)
			latch.Guard(func() { event = b.begin() })
		default:
			b.await(b.begin())
			return
		}
		latch.Holds(b.queue, event)
		latch.Open()
		b.await(event)
	},
})

var heldBy = harness.Plain("behind", "nothing", "user_event", "earlier_command")

// substitution is the properties of the recording's queue, and of the one that takes its place.
type substitution struct{ recorded, replayed cl.QueueMode }

var substitutions = harness.NewAxis("queues",
	harness.V("alike", substitution{}),
	harness.V("both_profiling", substitution{cl.QueueProfilingEnable, cl.QueueProfilingEnable}),
	harness.V("both_out_of_order", substitution{outOfOrder, outOfOrder}, unordered),
	harness.V("to_profiling", substitution{0, cl.QueueProfilingEnable}, anyQueues),
	harness.V("to_in_order", substitution{outOfOrder, 0}, anyQueues, unordered),
	harness.V("to_out_of_order", substitution{0, outOfOrder}, anyQueues, unordered),
)

var _ = add(harness.Test{
	Name: "substitute_queue",
	Rule: harness.Rule{Call: enqueueCall, Text: "runs on the queue that it is given, for that replay alone, and otherwise on that of the recording"},
	Axes: harness.Axes{substitutions},
	Run: func(t *harness.T) {
		b, other := counter(t, newQueue(t, substitutions.Of(t).recorded), 0), newQueue(t, substitutions.Of(t).replayed)
		for _, queues := range [][]cl.Queue{{other}, nil, {b.queue}, {other}} {
			queue, latch, event := append(queues, b.queue)[0], t.Latch(), cl.Event(0)
			latch.Guard(func() {
				t.Must(queue.Barrier(cl.Events{Wait: []cl.Event{latch.Event}}))
				b.start(cl.Events{Out: &event}, queues...)
			})
			latch.Holds(queue, event)
			latch.Open()
			t.Must(queue.Finish())
			harness.Equal(t, "after clFinish on its queue, the status of a replay", harness.Must(event.Status()), cl.Complete)
			queries.Expect(t, event.Info(cl.InfoEventCommandQueue), queue)
			b.settle()
			b.check()
		}
		queries.ExpectList(t, b.Info(cl.InfoCommandBufferQueuesKHR), b.queue)
	},
})
