package harness

import (
	"slices"
	"time"

	"github.com/clconform/clconform/cl"
)

// role is what a shared environment is for.
type role int

const (
	ownDevice role = iota
	twoDevices
	foreign
)

// slot keeps the cases that compile apart from the rest, so that their programs outlive the others' errors.
type slot struct {
	role     role
	compiles bool
}

// sharedEnvironments are those that outlive a case.
type sharedEnvironments struct {
	bySlot   map[slot]*environment
	made     int
	quickest time.Duration // to make a context
}

func (t *T) sharedEnvironment(role role, devices ...cl.Device) *environment {
	shared, key := &t.session.shared, slot{role, t.compiles && role != foreign}
	env := shared.bySlot[key]
	if env == nil {
		began := time.Now()
		env = t.newEnvironment(true, devices...)
		if took := time.Since(began); shared.made == 0 {
			shared.bySlot, shared.quickest = map[slot]*environment{}, took
		} else {
			shared.quickest = min(shared.quickest, took)
		}
		shared.bySlot[key], env.slot = env, key
		// The first few say nothing: they start the driver, or meet a busy moment.
		if shared.made++; shared.made >= 3 && shared.quickest > jitter {
			t.session.Pace.CostlyContexts = true
		}
	}
	if !slices.Contains(t.sharedUsed, env) {
		t.sharedUsed = append(t.sharedUsed, env)
	}
	t.addQueues(env, devices)
	return env
}

// keep takes an object of a shared environment out of what the case releases.
func (t *T) keep(env *environment, object handle) {
	if env.shared {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.ledger.drop(object)
	}
}

// renewShared keeps what the case has used from the next one. The queues always go. So does the
// context, unless it is costly to make again and the case has not strained it.
func (t *T) renewShared(strained bool, check func(error)) {
	for _, env := range t.sharedUsed {
		for _, queue := range env.queues {
			check(queue.Release())
		}
		env.queues = nil
		if !strained && (len(env.programs) > 0 || t.session.Pace.CostlyContexts) {
			continue
		}
		delete(t.session.shared.bySlot, env.slot)
		for _, kernel := range env.kernels {
			check(kernel.Release())
		}
		for _, program := range env.programs {
			check(program.Release())
		}
		check(env.context.Release())
	}
}

// abandonQueues leaves the case's queues as they are, as finishing their commands could end the process.
func (t *T) abandonQueues() {
	for _, env := range t.sharedUsed {
		env.queues = nil
	}
}

// Warm makes the context that the first case will most likely want. If that fails, the case makes its own.
func (s *Session) Warm(supervisor Supervisor) {
	test := &Test{Run: func(t *T) { t.environment() }}
	s.RunCase(Case{suite: &Suite{}, test: test}, supervisor)
}
