package harness

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness/result"
)

const afterFailedEvent = "once an event has failed, the specification leaves the behaviour of its context to the driver"

// tearDown releases what the case made, and whatever shared objects it may have spoilt.
// It returns the case's ending with what happened on the way.
func (t *T) tearDown(ending Ending) Ending {
	if t.disposable {
		t.AdvisoryFromHere(afterFailedEvent)
	} else if doubt := t.standing.invalidDoubt; doubt != "" {
		t.AdvisoryFromHere(doubt)
	}
	if ending.Status.Broken() || ending.Status == result.Error || t.disposable {
		t.supervisor.Settled(ending)
	}
	t.helping.Add(1)
	t.mu.Lock()
	t.timing.paused, t.mayRunOut = false, false
	failed := ending.Status.Broken() || slices.ContainsFunc(t.notes, func(a result.Attempt) bool { return a.Kind == result.Advice })
	provoked := t.lastRefused != nil
	t.mu.Unlock()

	var refused *stop // the first only: the rest follow from it
	check := func(err error) {
		if err != nil && refused == nil {
			refused = t.catch(func() { t.Must(err) })
		}
	}
	t.releaseAll(check)
	if failed || provoked || refused != nil {
		spared := t.session.Thrifty && failed
		t.renewShared(!spared && (refused != nil || strains(ending)), check)
	}
	if overrun := t.catch(t.checkAllGuards); overrun != nil {
		if overrun.cause != ending.Cause {
			ending = ending.With(result.CleanUp, t.ending(overrun))
		}
		ending.Damaged = true
	}
	switch {
	case refused == nil:
		return ending
	case failed || ending.Reason == result.Resources || t.disposable:
		// That a call fails after another has is no worse than the first.
		ending.Notes = append(ending.Notes, t.ending(refused).AsAttempt(result.CleanUp))
	default:
		ending = ending.With(result.CleanUp, t.ending(refused))
	}
	ending.Damaged = ending.Damaged || !t.disposable && !t.driverWorks()
	return ending
}

// strains reports whether a case has put its context in a state that no correct driver has.
func strains(ending Ending) bool {
	return ending.Failure != nil && ending.Severity != result.Advisory && (ending.Failure.Symptom == result.Refused || ending.Failure.Symptom == result.Accepted)
}

func (t *T) checkAllGuards() {
	for _, host := range t.hosts {
		host.checkGuards(t)
	}
}

// driverWorks reports whether the next case has a context that can be used, which after the loss of a device it has not.
func (t *T) driverWorks() bool {
	return catch(func() {
		t.env = t.sharedEnvironment(ownDevice, t.Device.ID)
		t.Must(t.Queue().Finish())
	}) == nil
}

// left copies a list of the ledger's, to which a callback may be adding.
func left[E any](t *T, list func() []E) []E {
	t.mu.Lock()
	defer t.mu.Unlock()
	return list()
}

func (t *T) releaseAll(check func(error)) {
	for _, latch := range t.latches {
		check(latch.open())
	}
	for _, event := range left(t, t.ledger.unsetEvents) {
		check(event.SetStatus(cl.Complete))
	}
	if !t.disposable {
		var queues []cl.Queue
		if t.env != nil && t.env.shared {
			queues = slices.Clone(t.env.queues)
		}
		for _, object := range left(t, t.ledger.references) {
			if queue, ok := object.(cl.Queue); ok {
				queues = append(queues, queue)
			}
		}
		drain(queues, check)
		for _, m := range left(t, t.ledger.mappings) {
			check(m.queue.Unmap(m.mem, m.pointer))
			check(m.queue.Finish())
		}
	}
	// A callback may have released its event while the queues drained.
	for _, object := range slices.Backward(left(t, t.ledger.references)) {
		if _, isMemory := object.(cl.Allocation); !isMemory || !t.disposable { // a free does not wait for commands
			check(object.Release())
		}
	}
}

// drain flushes every queue before it finishes any, as one may wait for another.
func drain(queues []cl.Queue, check func(error)) {
	for i := 1; i < len(queues); i++ {
		check(queues[i].Flush())
	}
	for _, queue := range queues {
		check(queue.Finish())
	}
}
