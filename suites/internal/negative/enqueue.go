package negative

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
)

// Enqueue is the arguments that all enqueue calls have. Embed it in a call's own.
type Enqueue struct {
	Queue  cl.Queue
	Events cl.Events
}

// ValidEnqueue asks for an event, so that a refused call can be seen to give none.
func ValidEnqueue(t *harness.T) Enqueue {
	return Enqueue{t.Queue(), cl.Events{Out: new(cl.Event)}}
}

// Common gives the mistakes below their way in.
func (e *Enqueue) Common() *Enqueue { return e }

// Enqueuer is a pointer to arguments that embed [Enqueue].
type Enqueuer[A any] interface {
	*A
	Common() *Enqueue
}

// Finish is a [Call.Settle] for an enqueue call.
func Finish[A any, P Enqueuer[A]](t *harness.T, args *A) { t.Must(P(args).Common().Queue.Finish()) }

// EnqueueMistakes are the mistakes in the queue and the wait list. Each of ofForeignEvent
// amends the last, which not every call lists.
func EnqueueMistakes[A any, P Enqueuer[A]](ofForeignEvent ...func(Mistake[A]) Mistake[A]) []Mistake[A] {
	common := func(name, when string, code cl.Error, apply func(*harness.T, *Enqueue)) Mistake[A] {
		return If(name, when, code, func(t *harness.T, args *A) { apply(t, P(args).Common()) })
	}
	foreign := common("foreign_event", "an event of the wait list belongs to another context", cl.ErrInvalidContext,
		func(t *harness.T, e *Enqueue) {
			e.Events.Wait = []cl.Event{finished(t), 0}
			t.InForeignContext(func() { e.Events.Wait[1] = finished(t) })
		})
	for _, amend := range ofForeignEvent {
		foreign = amend(foreign)
	}
	return []Mistake[A]{
		common("null_queue", "the queue is NULL", cl.ErrInvalidCommandQueue,
			func(_ *harness.T, e *Enqueue) { e.Queue = 0 }),
		common("count_without_list", "the wait list is NULL and its length is not 0", cl.ErrInvalidEventWaitList,
			func(_ *harness.T, e *Enqueue) { e.Events.Miscount = 1 }),
		common("list_without_count", "the wait list is not NULL and its length is 0", cl.ErrInvalidEventWaitList,
			func(t *harness.T, e *Enqueue) { e.Events.Wait, e.Events.Miscount = []cl.Event{finished(t)}, -1 }),
		common("null_in_list", "an event of the wait list is NULL", cl.ErrInvalidEventWaitList,
			func(t *harness.T, e *Enqueue) { e.Events.Wait = []cl.Event{finished(t), 0} }),
		foreign,
	}
}

// FailedEvent is the mistake of a blocking call that waits for an event that has failed.
func FailedEvent[A any, P Enqueuer[A]]() Mistake[A] {
	return If("failed_event", "it blocks and an event of the wait list has failed", cl.ErrExecStatusErrorForEventsInWaitList,
		func(t *harness.T, args *A) {
			event := harness.Must(t.Context().CreateUserEvent())
			t.Must(event.SetStatus(-1))
			// The command was enqueued, so it is open whether an event comes back.
			P(args).Common().Events = cl.Events{Wait: []cl.Event{event}}
		}).FailsEvent().AnyCode(afterTermination)
}

const afterTermination = "once a command has been terminated, the behaviour of its context is implementation-defined"

// AwaitTermination waits for the end of a command whose wait list has an event that has failed.
// The status that it ends with is open.
func AwaitTermination(t *harness.T, event cl.Event) {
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

func finished(t *harness.T) cl.Event {
	event := command.Mark(t, t.Queue())
	t.Must(cl.Wait(event))
	return event
}
