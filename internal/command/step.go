package command

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/model"
)

// Step is a command with its arguments, in one case.
type Step struct {
	*Command
	Args
	// Completed, if set, takes the place of the checks of [Step.End].
	Completed func()
	// Other, if set, is checked by [Step.Conclude].
	Other harness.Checker
}

// Plan completes the arguments from their places, and gives the model the command's effect.
// So plan steps in the order in which they must run.
func (c *Command) Plan(t *harness.T, a Args) *Step {
	a.t = t
	shape := a.Dst.Want
	if a.Src.Kind == Image {
		shape = a.Src.Want
	}
	a.Size, a.Region, a.PatternSize = shape.Len(), new(cl.Vec(shape.Size)), len(a.Src.Bytes)
	if a.Objects == nil {
		a.Objects = []cl.Mem{a.Dst.Mem}
	}
	if a.ObjectCount = len(a.Objects); c.Role == Maps {
		a.RowPitch, a.SlicePitch = new(unset), new(unset+1) // they differ, so that a reproducer can tell them apart
	}
	if c.Kernel != nil {
		a.Launch = c.Kernel.launch(t, &a)
	}
	if c.Effect != nil {
		c.Effect(a.Dst.Want, a.Src.Want)
	}
	return &Step{Command: c, Args: a}
}

// On is [Command.Plan] for a command that needs no arguments but its places.
func (c *Command) On(t *harness.T, src, dst Place) *Step { return c.Plan(t, Args{Src: src, Dst: dst}) }

// Issue makes the call. If that succeeds, it overwrites what the driver had to copy.
func (s *Step) Issue(queue cl.Queue, events cl.Events) error {
	err := s.Enqueue(queue, &s.Args, events)
	if err == nil && s.From == Pattern {
		s.reuse(s.Src)
	}
	return err
}

// Start issues a call that must succeed.
func (s *Step) Start(queue cl.Queue, events cl.Events) { s.t.Must(s.Issue(queue, events)) }

// Begin starts the command behind some events, and returns its own.
func (s *Step) Begin(queue cl.Queue, wait ...cl.Event) (event cl.Event) {
	s.Start(queue, cl.Events{Wait: wait, Out: &event})
	harness.NotEqual(s.t, "the event", event, 0)
	return event
}

// BeginBehind is [Step.Begin] for a command that a latch holds back: through the events, or directly if there are none.
func (s *Step) BeginBehind(latch *harness.Latch, queue cl.Queue, wait ...cl.Event) (event cl.Event) {
	if wait == nil {
		wait = []cl.Event{latch.Event}
	}
	latch.Guard(func() { event = s.Begin(queue, wait...) })
	return event
}

// Block starts the command with a blocking call.
func (s *Step) Block(queue cl.Queue, wait ...cl.Event) *Step {
	s.Blocking = true
	s.Start(queue, cl.Events{Wait: wait})
	return s
}

// End is for as soon as the host memory is the program's again. It checks what must be there,
// and overwrites what the driver must be done with. A mapping is checked and changed.
func (s *Step) End() {
	switch {
	case s.Completed != nil:
		s.Completed()
	case s.Role == Maps:
		s.CheckMapping()
		s.changeMapping()
	case s.Dst.Kind == Host:
		s.AcceptPixels("the data read", s.Dst.Bytes)
		s.t.Check(s.Dst)
	case s.From == Host:
		s.reuse(s.Src)
	case s.From == Color: // the specification does not say that it is free any sooner
		s.t.Scribble(s.Src.Bytes)
	}
}

// reuse overwrites a source that the driver must be done with, having left it as it was.
func (s *Step) reuse(host Place) {
	s.t.Check(host)
	s.t.Scribble(host.Bytes)
}

// AcceptPixels compares the pixels that came from an image with the destination's model, which takes over
// the bits that their format leaves open. Got is laid out like the model's memory.
func (s *Step) AcceptPixels(what string, got []byte) {
	if image := s.Src.Image(); image != nil {
		want := s.Dst.Want.Like(s.Src.Want.Region)
		image.Compare(s.t, what, want.In(got), want, *s.Src.Origin)
		model.Copy(want, want.In(got))
	}
}

// Finish is [Step.End] and then [Step.Conclude].
func (s *Step) Finish(queue cl.Queue) {
	s.End()
	s.Conclude(queue)
}

// Conclude is for after [Step.End]. It undoes a map, and checks Other.
func (s *Step) Conclude(queue cl.Queue) {
	if s.Role == Maps {
		s.Unmapping().Start(queue, cl.Events{})
		s.t.Must(queue.Finish())
	}
	if s.Other != nil {
		s.t.Check(s.Other)
	}
}
