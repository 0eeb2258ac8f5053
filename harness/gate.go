package harness

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/clconform/clconform/cl"
)

// Gate is a user event that holds commands back. While it is closed, release nothing but events.
type Gate struct {
	Event  cl.Event
	t      *T
	opened atomic.Bool // set before the driver hears of it
	open   func() error
}

// Gate makes a closed gate in the case's context.
func (t *T) Gate() *Gate {
	g := &Gate{t: t}
	t.Aside(func() { g.Event = Must(t.Context().CreateUserEvent()) })
	g.open = sync.OnceValue(func() error {
		g.opened.Store(true)
		return g.Event.SetStatus(cl.Complete)
	})
	t.mu.Lock()
	defer t.mu.Unlock()
	t.gates = append(t.gates, g)
	return g
}

// Open opens the gate, if it is still closed.
func (g *Gate) Open() { g.t.Must(g.open()) }

// Opened reports whether the gate has been opened, or is being opened by another thread.
func (g *Gate) Opened() bool { return g.opened.Load() }

// StillClosed guards a check that holds only while the gate is closed. Call it after the answer
// to be checked has been fetched. If a call that blocked has forced the gate open, it is false,
// and the case can no longer pass.
func (g *Gate) StillClosed() bool { return !g.Opened() }

// OpenSoon has another thread open the gate after a pause. It goes before a call that blocks on the gate.
func (g *Gate) OpenSoon() {
	g.t.session.recorder.OpensLater(g.Event)
	pause := g.t.nextPause()
	go func() {
		sleep(pause)
		_ = g.open() // Open and the clean-up report the error
	}()
}

// MustBeOpen checks that the call just made, which had to wait for the gate, did so.
func (g *Gate) MustBeOpen() {
	if !g.Opened() {
		panic(failure(WantOpened{g.Event}, "it returned too early", "the call returned while a user event that it depends on was still unset"))
	}
}

// Guard runs calls that need not block on the gate, but may: clFlush, or an enqueue that a
// driver carries out at once. If they do block, another thread opens the gate.
func (g *Gate) Guard(calls func()) {
	g.guard(usualPatience, calls)
}

const usualPatience = 25 * time.Millisecond

func (g *Gate) guard(patience time.Duration, calls func()) (blocked bool) {
	rescue := time.AfterFunc(patience, func() {
		g.t.session.recorder.OpensLater(g.Event)
		_ = g.open() // Open and the clean-up report the error
	})
	defer func() { blocked = !rescue.Stop() }()
	calls()
	return
}

// Flush flushes queues that wait for the gate.
func (g *Gate) Flush(queues ...cl.Queue) {
	// A driver whose clFlush has blocked many times running gets no long wait.
	patience, blockedInARow := usualPatience, &g.t.session.blockedFlushes
	if blockedInARow.Load() >= 8 {
		patience = time.Millisecond
	}
	blocked := g.guard(patience, func() {
		for _, queue := range queues {
			g.t.Aside(func() { g.t.Must(queue.Flush()) })
		}
	})
	if blockedInARow.Add(1); !blocked {
		blockedInARow.Store(0)
	}
}

// Holds flushes the queue, pauses, and checks that none of the events is complete.
func (g *Gate) Holds(queue cl.Queue, events ...cl.Event) {
	g.Flush(queue)
	g.t.Pause()
	g.t.Aside(func() {
		for _, event := range events {
			if status := Must(event.Status()); !g.Opened() {
				OneOf(g.t, "the status of a command held back by an unset user event", status, cl.Queued, cl.Submitted, cl.Running)
			}
		}
	})
}
