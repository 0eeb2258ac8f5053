package context

import (
	"cmp"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/model"
	"github.com/clconform/clconform/kernels"
)

// jobSize is how many bytes a job moves. What matters here is when commands run, not their ranges.
const jobSize = 64

// job is one command, and an earlier write that it depends on. The data comes out right only if they run in that order.
type job struct {
	*command.Step
	feed *command.Step
}

// newJob prepares the case's command.
func newJob(t *harness.T) job { return jobOf(t, commandAxis.Of(t).Command) }

func newRead(t *harness.T) job { return jobOf(t, command.ReadBuffer) }

// fedKind is the kind of memory that a command's job writes first.
func fedKind(c *command.Command) command.Kind {
	return cmp.Or(c.From&command.Device, c.To&command.Device, command.Buffer)
}

func jobOf(t *harness.T, c *command.Command) (j job) {
	t.Helper(func() {
		a := command.Args{Src: c.From.New(t, jobSize), Dst: c.To.New(t, jobSize), MapFlags: cl.MapRead}
		fed := a.Src
		if fed.Kind&command.Device == 0 {
			fed = a.Dst
		}
		if fed.Kind&command.Device == 0 || c.Role == command.Unmaps || c.Role == command.Frees {
			fed = newBuffer(t)
		}
		switch {
		case c.Role == command.Unmaps:
			a = command.Map(t, a.Dst, cl.MapWrite).Block(t.Queue()).Overwrite().Args
		case c.Rectangular:
			region := cl.Vec{jobSize / 4, 4, 1}
			a.Src, a.Dst = a.Src.Box(cl.Vec{}, region, cl.Pitch{}), a.Dst.Box(cl.Vec{}, region, cl.Pitch{})
		case c.Kernel != nil: // some drivers compile only at the first launch
			t.Must(cl.Wait(c.Plan(t, a).Begin(t.Queue())))
		}
		a.Blocking = blocking.OrFirst(t)
		j.feed = command.Feed(t, fed)
		j.Step = c.Plan(t, a)
	})
	return j
}

// fed runs the earlier command to its end.
func (j job) fed(t *harness.T) job {
	t.Helper(func() {
		j.feed.Start(t.Queue(), cl.Events{})
		t.Must(t.Queue().Finish())
	})
	return j
}

// run carries out the whole job on a queue, and returns the command's event.
func (j job) run(t *harness.T, queue cl.Queue) cl.Event {
	event := j.fed(t).Begin(queue)
	j.end(t, event)
	return event
}

// end waits for the command, and checks it.
func (j job) end(t *harness.T, event cl.Event) {
	t.Helper(func() { t.Must(cl.Wait(event)) })
	j.check(t)
}

// check is for when the command is complete. It gives back a mapping.
func (j job) check(t *harness.T) {
	t.Helper(func() {
		j.Finish(t.Queue())
		if j.Dst.Kind&command.Device != 0 && j.Role != command.Maps && j.Role != command.Frees {
			t.Check(j.Dst)
		}
		if fed := j.feed.Dst.Whole; fed != j.Src.Whole && fed != j.Dst.Whole {
			t.Check(fed)
		}
	})
}

// holds checks that no event completes while the latch is closed. A free command goes through
// another queue first, so that on a busy machine too, one that ignores the latch has had its turn.
func holds(t *harness.T, latch *harness.Latch, queue cl.Queue, events ...cl.Event) {
	latch.Flush(queue)
	latch.Guard(func() { t.Check(newBuffer(t)) })
	latch.Holds(queue, events...)
}

func newBuffer(t *harness.T) command.Place { return command.Buffer.New(t, jobSize) }

// newBufferIn makes a buffer of any context.
func newBufferIn(t *harness.T, context cl.Context) command.Place {
	data := t.Host(jobSize)
	return command.Window(harness.Must(context.CreateBuffer(cl.MemCopyHostPtr, jobSize, data.Bytes)), 0, data.Want)
}

// fetch plans a read of a buffer.
func fetch(t *harness.T, buffer command.Place) *command.Step {
	return command.ReadBuffer.On(t, buffer, command.Host.New(t, jobSize))
}

// addOne plans a launch of a kernel of the program of [command.AddOne].
func addOne(t *harness.T, kernel cl.Kernel, from, to command.Place) *command.Step {
	return command.NDRangeKernel.Plan(t, command.Args{Src: from, Dst: to, Launch: command.Launch{Kernel: kernel}})
}

var sampling = &command.Kernel{Program: harness.Program{Source: kernels.SampleAndMultiply}, Name: "sample_and_multiply"}

// sample plans a launch of a kernel of sampling that copies an image to a buffer.
func sample(t *harness.T, kernel cl.Kernel, sampler cl.Sampler, image, to command.Place) *command.Step {
	const factor = uint32(1)
	width := image.Want.Size[0]
	model.Copy(to.Want, image.Want)
	return command.Launch{Kernel: kernel, Items: width, Values: []any{image.Mem, sampler, to.Mem, factor, uint32(width)}}.Plan(t)
}

func newSampler(t *harness.T) cl.Sampler {
	return harness.Must(t.Context().CreateSampler(false, cl.AddressClampToEdge, cl.FilterNearest))
}

// roundTrip shows that a queue of any context works.
func roundTrip(t *harness.T, context cl.Context, queue cl.Queue) {
	t.Helper(func() { carry(t, queue, newBufferIn(t, context)) })
}

func carry(t *harness.T, queue cl.Queue, buffer command.Place) {
	t.Must(cl.Wait(command.Feed(t, buffer).Begin(queue)))
	fetch(t, buffer).Block(queue).End()
}
