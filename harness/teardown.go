package harness

import (
	"slices"

	"github.com/clconform/clconform/cl"
)

// tearDown cleans up after a case that has passed so far. Its calls must succeed too.
func (t *T) tearDown() {
	t.cleanUp(t.Must)
	for _, host := range t.hosts {
		host.checkGuards(t)
	}
}

// salvage cleans up after any other case, and reports whether the shared queues still work.
func (t *T) salvage() (healthy bool) {
	t.cleanUp(func(error) {})
	for _, queue := range t.sharedQueues() {
		if queue.Finish() != nil {
			return false
		}
	}
	return true
}

func (t *T) sharedQueues() []cl.Queue {
	if t.env == nil || !t.env.shared {
		return nil
	}
	return t.env.queues
}

type leftovers struct {
	references []handle
	unset      []cl.Event
	mappings   []mapping
}

func (t *T) snapshot() leftovers {
	t.mu.Lock()
	defer t.mu.Unlock()
	return leftovers{t.ledger.references(), t.ledger.unsetEvents(), t.ledger.mappings()}
}

func (t *T) cleanUp(check func(error)) {
	t.helping.Add(1)
	for _, gate := range t.gates {
		check(gate.open())
	}
	left := t.snapshot()
	for _, event := range left.unset {
		check(event.SetStatus(cl.Complete))
	}
	if !t.doomed {
		queues := slices.Clone(t.sharedQueues())
		for _, object := range left.references {
			if queue, ok := object.(cl.Queue); ok {
				queues = append(queues, queue)
			}
		}
		drain(queues, check)
		for _, m := range left.mappings {
			check(m.queue.Unmap(m.mem, m.pointer))
			check(m.queue.Finish())
		}
	}
	// A callback may have released its event while the queues drained.
	for _, object := range slices.Backward(t.snapshot().references) {
		check(object.Release())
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
