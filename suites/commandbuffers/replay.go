package commandbuffers

import (
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
)

var _ = add(anyCommand.test("records a command that does nothing until it is replayed, and then what it does on a queue, each time", harness.Test{
	Name: "command",
	Axes: harness.Axes{anyCommand, queueMode},
	Run: func(t *harness.T) {
		b := newBatch(t, newQueue(t, queueMode.Of(t)), 0)
		s := b.addSample(anyCommand.Of(t))
		t.Must(b.finalize().queue.Finish())
		b.check()
		for range 3 {
			b.replay()
			s.renew(t, t.Queue())
		}
		t.Must(b.Release())
		b.check()
	},
}))

// change is a way to give memory new bytes. It returns nil for a kind of memory that it does not suit.
type change func(t *harness.T, memory command.Place) *command.Step

func changeBy(commands ...*command.Command) change {
	return func(t *harness.T, memory command.Place) *command.Step {
		for _, c := range commands {
			if c.To == memory.Kind && !slices.ContainsFunc(c.Needs, func(need harness.Requirement) bool { return !need.Met(t.Device) }) {
				return c.On(t, c.From.New(t, memory.Len()), memory)
			}
		}
		return nil
	}
}

var (
	changes = harness.NewAxis("by",
		harness.V("write", changeBy()),
		harness.V("map", change(func(t *harness.T, memory command.Place) *command.Step {
			if memory.Kind&(command.Object|command.Shared) == 0 {
				return nil
			}
			return command.Map(t, memory, cl.MapWrite)
		})),
		harness.V("fill", changeBy(command.FillBuffer, command.FillImage, command.SVMMemFill)),
		harness.V("kernel", changeBy(command.NDRangeKernel, command.KernelToImage, command.SVMKernel), harness.Compiler),
		harness.V("command_buffer", changeBy(command.CopyBuffer.Replayed(), command.CopyBufferToImage.Replayed(), command.SVMCopy.Replayed())),
	)
	changed   = harness.Plain("changed", "both", "source", "destination")
	changedOn = harness.NewAxis("on",
		harness.V("same_queue", func(t *harness.T) (_, _ cl.Queue) {
			queue := newQueue(t, 0)
			return queue, queue
		}),
		harness.V("other_queue", func(t *harness.T) (_, _ cl.Queue) { return newQueue(t, 0), newQueue(t, 0) }),
		harness.V("changed_on_peer", func(t *harness.T) (_, _ cl.Queue) {
			peer := peerQueue(t)
			return newQueue(t, 0), peer
		}, harness.TwoDevices),
		harness.V("replayed_on_peer", func(t *harness.T) (_, _ cl.Queue) { return peerQueue(t), newQueue(t, 0) }, harness.TwoDevices),
	)
	// portableCommand leaves out the memory that may belong to one device.
	portableCommand = commandsThat(func(c *command.Command) bool { return !c.Takes(command.Unified | command.Addressed) })
)

var _ = add(portableCommand.test("works on the bytes that its memory has at each replay, whatever has changed them since the recording or the last one", harness.Test{
	Name:  "changed_data",
	Rule:  harness.Rule{Spec: spec.CommandBuffers},
	Axes:  harness.Axes{portableCommand},
	Pairs: harness.Axes{changes, changedOn, changed},
	Where: func(c harness.Case) bool {
		return changed.Of(c) == "both" || portableCommand.Of(c).From&(command.Pattern|command.Color) == 0
	},
	Run: func(t *harness.T) {
		queue, other := changedOn.Of(t)(t)
		b := newBatch(t, queue, 0)
		memories := b.addSample(portableCommand.Of(t)).memories
		switch changed.Of(t) {
		case "source":
			memories = memories[:1]
		case "destination":
			memories = memories[1:]
		}
		b.finalize()
		for range 2 {
			for _, memory := range memories {
				if step := changes.Of(t)(t, memory); step != nil {
					perform(t, other, step)
				} else {
					write(t, other, memory)
				}
			}
			b.start(cl.Events{})
			b.settle()
		}
		b.check()
	},
}))

var replayedCommand = func() operation.Axis {
	var set operation.Set
	for _, c := range command.All() {
		if c.Recordable() && c.Effect != nil {
			set = append(set, operation.To(c.Replayed(), c.Name))
		}
	}
	return set.Axis("command", nil)
}()

var _ = add(harness.Test{
	Name:  "wait_list",
	Rule:  harness.Rule{Call: enqueueCall, Text: "runs no command before the events of its wait list and the earlier commands of an in-order queue are complete"},
	Pairs: harness.Axes{replayedCommand, axes.Wait, axes.Event},
	Run: func(t *harness.T) {
		s := newSample(t, replayedCommand.Of(t).Command)
		axes.Submit(t, newQueue(t, 0), s.On(t, s.src, s.dst))
		t.Check(s.dst)
	},
})

var pace = harness.NewAxis("paced",
	harness.V("settled", pacing{0, func(b *batch, _ []cl.Event) []cl.Event {
		b.start(cl.Events{})
		b.settle()
		return nil
	}}),
	harness.V("settled_with_event", pacing{0, func(b *batch, _ []cl.Event) []cl.Event {
		event := b.begin()
		b.await(event)
		b.t.Must(event.Release())
		b.settle()
		return nil
	}}),
	harness.V("simultaneous", pacing{simultaneous, inOrder}, command.SimultaneousUse),
	harness.V("simultaneous_by_events", pacing{simultaneous, byEvents}, command.SimultaneousUse),
	harness.V("simultaneous_by_barriers", pacing{simultaneous, byBarriers}, command.SimultaneousUse),
	harness.V("pipelined", pacing{0, inOrder}, within(8, 8)),
	harness.V("pipelined_by_events", pacing{0, byEvents}, within(8, 8)),
	harness.V("pipelined_by_barriers", pacing{0, byBarriers}, within(8, 8)),
)

// pacing is how one replay comes to follow another. Next returns the wait list of the one after.
type pacing struct {
	flags cl.CommandBufferFlags
	next  func(b *batch, wait []cl.Event) []cl.Event
}

func inOrder(b *batch, wait []cl.Event) []cl.Event {
	b.start(cl.Events{Wait: wait})
	return nil
}

func byEvents(b *batch, wait []cl.Event) []cl.Event { return []cl.Event{b.begin(wait...)} }

func byBarriers(b *batch, wait []cl.Event) []cl.Event {
	b.start(cl.Events{Wait: wait})
	b.t.Must(b.queue.Barrier())
	return nil
}

var replays = harness.NewAxis("replays", harness.V("2", 2), harness.V("19", 19), harness.V("260", 260), harness.V("66001", 66001).Thorough())

var _ = add(harness.Test{
	Name: "many_replays",
	Rule: harness.Rule{Call: enqueueCall, Text: "runs every command once for each time that it is called"},
	Axes: harness.Axes{pace, queueMode, replays},
	Where: func(c harness.Case) bool {
		name := pace.NameOf(c)
		return (queueMode.Of(c) == 0 || strings.Contains(name, "_by_") || name == "settled") && (replays.Of(c) < 100 || !strings.Contains(name, "_by_"))
	},
	Run: func(t *harness.T) {
		b := counter(t, newQueue(t, queueMode.Of(t)), pace.Of(t).flags)
		var wait []cl.Event
		for range replays.Of(t) {
			wait = pace.Of(t).next(b, wait)
		}
		b.settle()
		b.check()
	},
})

var heldCommand = commandsThat(func(c *command.Command) bool { return !c.Takes(command.Host | command.Unified | command.Addressed) })

var _ = add(heldCommand.test("has its effect in each of several replays that are pending at once, at that replay's turn", harness.Test{
	Name:  "simultaneous",
	Rule:  harness.Rule{Spec: spec.CommandBuffers},
	Needs: harness.Needs{command.SimultaneousUse},
	Axes:  harness.Axes{heldCommand, secondQueue},
	Run: func(t *harness.T) {
		b := newBatch(t, newQueue(t, 0), simultaneous)
		s := b.addSample(heldCommand.Of(t))
		result := s.memories[len(s.memories)-1]
		b.finalize()
		second := b.queue
		if secondQueue.Of(t) {
			second = newQueue(t, 0)
		}
		latch, last := t.Latch(), cl.Event(0)
		var read *command.Step
		latch.Guard(func() {
			b.begin(latch.Event)
			read = readOf[s.To].On(t, result, command.Host.New(t, result.Len()))
			wait := read.Begin(b.queue)
			for _, memory := range s.memories {
				wait = command.Feed(t, memory).Begin(b.queue)
			}
			t.Must(b.queue.Flush())
			b.start(cl.Events{Wait: []cl.Event{wait}, Out: &last}, second)
		})
		latch.Holds(second, last)
		latch.Open()
		b.await(last)
		read.End()
		b.settle()
		b.check()
	},
}))

var readOf = map[command.Kind]*command.Command{command.Buffer: command.ReadBuffer, command.Image: command.ReadImage, command.Shared: command.SVMMemcpy}

var secondQueue = harness.NewAxis("second_on", harness.V("same_queue", false), harness.V("substitute", true))

var endSeenBy = harness.NewAxis("after",
	harness.V("wait", func(b *batch) { b.await(b.begin()) }),
	harness.V("finish", func(b *batch) {
		b.start(cl.Events{})
		b.t.Must(b.queue.Finish())
	}),
)

var _ = add(harness.Test{
	Name: "again_at_once",
	Rule: harness.Rule{Call: enqueueCall, Text: "takes a command buffer again as soon as its last replay is complete"},
	Axes: harness.Axes{endSeenBy},
	Run: func(t *harness.T) {
		b := counter(t, newQueue(t, 0), 0)
		for range 50 {
			endSeenBy.Of(t)(b)
		}
		b.check()
	},
})

var _ = add(harness.Test{
	Name: "interleaved",
	Rule: harness.Rule{Call: enqueueCall, Text: "runs the commands of its own command buffer, when others were recorded and enqueued in between", Spec: spec.CommandBuffers},
	Axes: harness.Axes{anyCommand},
	Run: func(t *harness.T) {
		queue, c := newQueue(t, 0), anyCommand.Of(t)
		first, second := newBatch(t, queue, 0), newBatch(t, queue, 0)
		var direct sample
		for range 2 {
			first.addSample(c)
			direct = newSample(t, c)
			perform(t, queue, direct.On(t, direct.src, direct.dst))
			second.addSample(c)
		}
		second.finalize().replay()
		first.check()
		first.finalize().start(cl.Events{})
		t.Must(queue.Flush())
		first.settle()
		t.Must(second.Release())
		first.replay()
		t.Check(direct.dst)
	},
})

var _ = add(harness.Test{
	Name: "threads",
	Rule: harness.Rule{Call: enqueueCall, Text: "works when several threads record and replay command buffers of their own", Spec: spec.HostThreads},
	Axes: harness.Axes{ownQueues},
	Run: func(t *harness.T) {
		shared := newQueue(t, 0)
		t.Parallel(3, func(t *harness.T, _ int) {
			queue := shared
			if ownQueues.Of(t) {
				queue = newQueue(t, 0)
			}
			for range 8 {
				b := counter(t, queue, 0)
				b.replay()
				b.replay()
				t.Must(b.Release())
			}
		})
	},
})

var ownQueues = harness.NewAxis("queues", harness.V("own", true), harness.V("shared", false))
