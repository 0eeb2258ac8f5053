package negative

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
)

// Enqueue is the arguments of an enqueue call.
type Enqueue struct {
	*command.Args
	Queue  cl.Queue
	Events cl.Events
	// Own is the side that the operation is about, and Other the opposite one.
	Own, Other *command.Place
	// Settle waits for the valid call. Unharmed is what a refused one must leave alone.
	Settle   func()
	Unharmed []harness.Checker
}

// OfOperation describes an enqueue call, with the mistakes in its queue and its wait list and then the given ones.
// Valid completes the arguments, which ask for an event, so that a refused call can be seen to give none.
func OfOperation(op operation.Operation, valid func(*harness.T, *Enqueue), mistakes ...[]Mistake[Enqueue]) Call[Enqueue] {
	return Call[Enqueue]{
		Name: op.Name + "_errors", Func: op.Call, Needs: op.Needs, HasErrcode: op.Role == command.Maps && op.Takes(command.Object),
		Valid: func(t *harness.T) *Enqueue {
			a := &Enqueue{Args: &command.Args{}, Queue: t.Queue(), Events: cl.Events{Out: new(cl.Event)}, Settle: func() { t.Must(t.Queue().Finish()) }}
			a.Own, a.Other = op.Sides(a.Args)
			valid(t, a)
			return a
		},
		Invoke:   func(a *Enqueue) error { return op.Enqueue(a.Queue, a.Args, a.Events) },
		Settle:   func(_ *harness.T, a *Enqueue) { a.Settle() },
		Unharmed: func(t *harness.T, a *Enqueue) { t.Check(a.Unharmed...) },
		Mistakes: append(queueMistakes(op.Command), slices.Concat(mistakes...)...),
	}
}

// NullQueue is a mistake that every enqueue call lists.
var NullQueue = If("null_queue", "the queue is NULL", cl.ErrInvalidCommandQueue, func(_ *harness.T, a *Enqueue) { a.Queue = 0 })

func queueMistakes(c *command.Command) []Mistake[Enqueue] {
	finished := func(t *harness.T) cl.Event { return axes.FinishedMarker(t, t.Queue()) }
	return []Mistake[Enqueue]{
		NullQueue,
		If("count_without_list", "the wait list is NULL and its length is not 0", cl.ErrInvalidEventWaitList,
			func(_ *harness.T, a *Enqueue) { a.Events.Miscount = 1 }),
		If("list_without_count", "the wait list is not NULL and its length is 0", cl.ErrInvalidEventWaitList,
			func(t *harness.T, a *Enqueue) { a.Events.Wait, a.Events.Miscount = []cl.Event{finished(t)}, -1 }),
		If("null_in_list", "an event of the wait list is NULL", cl.ErrInvalidEventWaitList,
			func(t *harness.T, a *Enqueue) { a.Events.Wait = []cl.Event{finished(t), 0} }),
		If("foreign_event", "an event of the wait list belongs to another context", cl.ErrInvalidContext, func(t *harness.T, a *Enqueue) {
			a.Events.Wait = []cl.Event{finished(t), 0}
			t.InForeignContext(func() { a.Events.Wait[1] = finished(t) })
		}).AdvisoryOn(func(*harness.Device) bool { return c == command.SVMFree }, "the specification does not list this error for the call"),
	}
}

// FailedEvent is the mistake of a blocking call that waits for an event that has failed.
var FailedEvent = If("failed_event", "it blocks and an event of the wait list has failed", cl.ErrExecStatusErrorForEventsInWaitList,
	func(t *harness.T, a *Enqueue) { // the command was enqueued, so it is open whether an event comes back
		a.Events = cl.Events{Wait: []cl.Event{axes.UserEvent(t, -1)}}
	}).FailsEvent().AnyCode(afterTermination)

const afterTermination = "once a command has been terminated, the behaviour of its context is implementation-defined"

// MustNotRun checks that a command leaves its destination in host memory alone when an event of its wait list fails,
// which happens first or after the command is enqueued. From then on it is open whether calls succeed.
func MustNotRun(t *harness.T, s *command.Step, status cl.ExecStatus, first bool) {
	copy(s.Dst.Want.Memory, s.Dst.Bytes)
	user, event := harness.Must(t.Context().CreateUserEvent()), cl.Event(0)
	if first {
		t.Must(user.SetStatus(status))
	}
	err := s.Issue(t.Queue(), cl.Events{Wait: []cl.Event{user}, Out: &event})
	if !first {
		t.Must(err)
		t.Must(user.SetStatus(status))
	}
	if _ = t.Queue().Flush(); err == nil {
		awaitTermination(t, event)
	}
	t.Pause()
	t.Check(s.Dst)
}

// awaitTermination waits for the end of a command whose wait list has an event that has failed.
// The status that it ends with is open.
func awaitTermination(t *harness.T, event cl.Event) {
	ended := func() bool {
		status, err := event.Status()
		return err != nil || status <= cl.Complete
	}
	t.Helper(func() {
		t.Advisory(afterTermination, func() {
			if !t.Eventually(ended) {
				t.Failf("a command that waits for a failed event never ended")
			}
		})
	})
}
