package commandbuffers

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/pixel"
)

// batch is a command buffer, with what a replay does to the model.
type batch struct {
	t *harness.T
	cl.CommandBuffer
	queue   cl.Queue
	effects []func()
	touched []harness.Checker
	// overwrites has it spoil the sizes that the driver had to copy. A failure then shows the spoilt ones.
	overwrites bool
}

func newBatch(t *harness.T, queue cl.Queue, flags cl.CommandBufferFlags) *batch {
	return &batch{t: t, CommandBuffer: command.NewCommandBuffer(t, queue, flags), queue: queue}
}

func plainBatch(t *harness.T) *batch { return newBatch(t, newQueue(t, 0), 0) }

// counter returns a finalized command buffer whose every replay shows: it rotates the three parts of a buffer through a fourth.
func counter(t *harness.T, queue cl.Queue, flags cl.CommandBufferFlags) *batch {
	b := newBatch(t, queue, flags)
	b.rotate(command.Buffer.New(t, 64))
	return b.finalize()
}

func (b *batch) rotate(memory command.Place) {
	const parts = 4
	size := memory.Len() / parts
	var wait []cl.SyncPoint
	for i := range parts {
		wait = []cl.SyncPoint{b.add(command.CopyBuffer, memory.Range(i*size, size), memory.Range((i+parts-1)%parts*size, size), wait...)}
	}
}

// record adds a command, which must run after all earlier ones that touch its memory.
func (b *batch) record(r *command.Recorded, recording cl.Recording) {
	b.t.Must(r.Into(b.CommandBuffer, recording))
	if b.overwrites {
		overwrite(r.Src.Origin, r.Dst.Origin, r.Region)
	}
	b.effects = append(b.effects, r.Apply)
	b.watch(r.Src, r.Dst)
}

func overwrite(vecs ...*cl.Vec) {
	for _, vec := range vecs {
		if vec != nil {
			*vec = cl.Vec{1, 1, 1}
		}
	}
}

func (b *batch) watch(places ...command.Place) {
	for _, p := range places {
		if p.Whole != nil && (p.Kind != command.Host || p.Len() < len(p.Bytes)) && !slices.Contains(b.touched, p.Whole) { // not a pattern
			b.touched = append(b.touched, p.Whole)
		}
	}
}

func (b *batch) add(c *command.Command, src, dst command.Place, wait ...cl.SyncPoint) (point cl.SyncPoint) {
	b.record(c.ForRecording(b.t, command.Args{Src: src, Dst: dst}), cl.Recording{Wait: wait, Out: &point})
	return point
}

// addSample adds a command on new memory, and asks for no sync point.
func (b *batch) addSample(c *command.Command) sample {
	s := newSample(b.t, c)
	b.record(s.forRecording(b.t), cl.Recording{})
	return s
}

// slowWork returns work that ends by storing to the first bytes of a place in a buffer, or to a new buffer if it is in none.
func slowWork(t *harness.T, p command.Place) *command.Recorded {
	if p.Kind != command.Buffer {
		p = command.Buffer.New(t, command.SlowSize)
	}
	dst := command.Window(p.Mem, p.Offset+p.Want.Offset, p.Want.Bytes()[:min(command.SlowSize, p.Want.Size[0])])
	dst.Whole = p.Whole
	const replayAllowance = 2 // a replay takes longer to get going than a command does
	return command.SlowKernel.ForRecording(t, command.Args{Src: command.Buffer.New(t, command.SlowSize), Dst: dst, Rounds: replayAllowance * command.SlowRounds(t)})
}

func (b *batch) addSlow(p command.Place) (point cl.SyncPoint) {
	b.record(slowWork(b.t, p), cl.Recording{Out: &point})
	return point
}

func (b *batch) barrier(wait ...cl.SyncPoint) (point cl.SyncPoint) {
	b.t.Must(b.Barrier(cl.Recording{Wait: wait, Out: &point}))
	return point
}

func (b *batch) finalize() *batch {
	b.t.Must(b.Finalize())
	return b
}

// start enqueues a replay, on the queues or else on those of the recording.
func (b *batch) start(events cl.Events, queues ...cl.Queue) {
	b.t.Must(b.Enqueue(len(queues), queues, events))
	for _, effect := range b.effects {
		effect()
	}
}

func (b *batch) begin(wait ...cl.Event) (event cl.Event) {
	b.start(cl.Events{Wait: wait, Out: &event})
	harness.NotEqual(b.t, "the event", event, 0)
	return event
}

func (b *batch) beginBehind(latch *harness.Latch) (event cl.Event) {
	latch.Guard(func() { event = b.begin(latch.Event) })
	return event
}

// settle waits until the command buffer may be enqueued again. That it may be at once has a test of its own.
func (b *batch) settle() {
	b.t.Helper(func() {
		b.t.Must(b.queue.Finish())
		if !b.t.Eventually(func() bool { return b.state() == cl.CommandBufferStateExecutableKHR }) {
			b.t.Failf("the command buffer did not become executable again after its replay")
		}
	})
}

func (b *batch) state() cl.CommandBufferState {
	return harness.Must(cl.Value[cl.CommandBufferState](b.Info(cl.InfoCommandBufferStateKHR)))
}

// replay runs the command buffer to its end, and checks its memory.
func (b *batch) replay() {
	b.start(cl.Events{})
	b.settle()
	b.check()
}

func (b *batch) await(events ...cl.Event) { b.t.Helper(func() { b.t.Must(cl.Wait(events...)) }) }

func (b *batch) check() { b.t.Check(b.touched...) }

// sample is a command on a part of new memory.
type sample struct {
	*command.Command
	src, dst command.Place
	// memories is all of the source, unless that is a pattern or a colour, and then all of the destination.
	memories []command.Place
}

const sampleSize = 256

func newSample(t *harness.T, c *command.Command) sample {
	return sampleOn(t, c, func(kind command.Kind) command.Place { return sampleMemory(t, kind) })
}

func sampleMemory(t *harness.T, kind command.Kind) command.Place {
	if kind == command.Image {
		return newImage(t, cl.MemObjectImage2D, cl.Vec{8, 8}, command.PlainFormat, 0)
	}
	return kind.New(t, sampleSize)
}

func newImage(t *harness.T, kind cl.MemType, size cl.Vec, format pixel.Format, flags cl.MemFlags) command.Place {
	return command.OfImage(imagemodel.New(t, imagemodel.Spec{Shape: imagemodel.ShapeOf(kind, size), Format: format, Flags: flags | cl.MemCopyHostPtr}))
}

// sampleOn gives the two sides different offsets, origins and pitches.
func sampleOn(t *harness.T, c *command.Command, memoryOf func(command.Kind) command.Place) sample {
	s := sample{Command: c}
	side := func(kind command.Kind, n int) command.Place {
		if kind&(command.Device|command.Host) == 0 {
			return kind.New(t, 0)
		}
		memory := memoryOf(kind)
		switch s.memories = append(s.memories, memory); {
		case kind == command.Image:
			return memory.Box(cl.Vec{n, 4 - n}, cl.Vec{4, 4, 1}, cl.Pitch{})
		case c.Rectangular:
			return memory.Box(cl.Vec{n, 1, 2 - n}, cl.Vec{16, 2, 2}, cl.Pitch{Row: 17 + n, Slice: (17 + n) * (2 + n)})
		}
		return memory.Range(48*n, 64)
	}
	t.Helper(func() { s.src, s.dst = side(c.From, 1), side(c.To, 2) })
	return s
}

func (s sample) forRecording(t *harness.T) *command.Recorded {
	return s.ForRecording(t, command.Args{Src: s.src, Dst: s.dst})
}

// renew gives all of the sample's memory new bytes.
func (s sample) renew(t *harness.T, queue cl.Queue) {
	for _, memory := range s.memories {
		write(t, queue, memory)
	}
}

func write(t *harness.T, queue cl.Queue, memory command.Place) {
	if memory.Kind == command.Host {
		copy(memory.Want.Bytes(), t.Randomize(memory.Bytes))
		return
	}
	perform(t, queue, command.Feed(t, memory))
}

// perform carries out a command that is not under test.
func perform(t *harness.T, queue cl.Queue, s *command.Step) {
	t.Helper(func() {
		s.Start(queue, cl.Events{})
		t.Must(queue.Finish())
		s.Finish(queue)
	})
}

// fillOf has the command that fills each kind of memory.
var fillOf = map[command.Kind]*command.Command{command.Buffer: command.FillBuffer, command.Image: command.FillImage, command.Shared: command.SVMMemFill}
