package harness

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/clconform/clconform/cl"
)

// Latch is a user event that holds commands back. While it is closed, release nothing but events.
type Latch struct {
	Event  cl.Event
	t      *T
	opened atomic.Bool // set before the driver hears of it
	open   func() error
	forced atomic.Pointer[forcing]
}

// forcing is the last look at a case before a call that did not return had its latch opened.
type forcing struct {
	call     *cl.Call
	statuses map[cl.Event]cl.ExecStatus
}

// Latch makes a closed latch in the case's context.
func (t *T) Latch() *Latch {
	l := &Latch{t: t}
	t.Helper(func() { l.Event = Must(t.Context().CreateUserEvent()) })
	l.open = sync.OnceValue(func() error {
		t.mu.Lock()
		t.timing.openedAt = time.Now()
		t.mu.Unlock()
		l.opened.Store(true)
		return l.Event.SetStatus(cl.Complete)
	})
	t.mu.Lock()
	defer t.mu.Unlock()
	t.latches = append(t.latches, l)
	return l
}

// Open opens the latch, if it is still closed.
func (l *Latch) Open() { l.t.Must(l.open()) }

// Opened reports whether the latch has been opened, or is being opened by another thread.
// To decide whether a check can be made, use [Latch.StillClosed].
func (l *Latch) Opened() bool { return l.opened.Load() }

// StillClosed guards a check that holds only while the latch is closed. Call it after the answer
// to be checked has been fetched. If a call that blocked has forced the latch open, it is false,
// and the case can no longer pass.
func (l *Latch) StillClosed() bool {
	if !l.Opened() {
		return true
	}
	why := "its user event was set before the check that needs it unset"
	if forced := l.forced.Load(); forced != nil {
		why = forced.call.Func.Name + " does not return while a user event is unset, and a check after it needs the event unset"
	}
	l.t.mu.Lock()
	defer l.t.mu.Unlock()
	l.t.timing.unchecked = why
	return false
}

// OpenSoon has another thread open the latch after a pause. It goes before a call that blocks on the latch.
func (l *Latch) OpenSoon() {
	l.t.session.recorder.OpensLater(l.Event)
	pause := l.t.nextPause()
	go func() {
		l.t.rest(pause)
		_ = l.open() // Open and the clean-up report the error
	}()
}

// MustBeOpen checks that the call just made, which had to wait for the latch, did so.
func (l *Latch) MustBeOpen() {
	if !l.Opened() {
		panic(failure(WantOpened{l.Event}, "it returned too early", "the call returned while a user event that it depends on was still unset"))
	}
}

// Guard runs calls that need not block on the latch, but may: clFlush, or an enqueue that a
// driver carries out at once. If one does block, another thread opens the latch.
func (l *Latch) Guard(calls func()) {
	if l.Opened() {
		calls()
		return
	}
	var over atomic.Bool
	watched := make(chan struct{})
	watchdog := time.AfterFunc(2*guardTick, func() {
		defer close(watched)
		l.watch(&over)
	})
	defer func() {
		if over.Store(true); !watchdog.Stop() {
			<-watched
		}
	}()
	calls()
}

const guardTick = time.Millisecond

// watch forces the latch open once no new call has begun for long enough.
func (l *Latch) watch(over *atomic.Bool) {
	var call *cl.Call
	for waited := time.Duration(0); !over.Load(); waited += guardTick {
		if latest := l.t.entered.Load(); latest != call {
			call, waited = latest, 0
		}
		l.t.mu.Lock()
		known, enough := slices.Contains(l.t.session.Pace.Blocking, call.Func.Name), l.t.timing.blockWait
		if known {
			enough = l.t.timing.pause
		}
		l.t.mu.Unlock()
		if waited >= enough {
			began := time.Now()
			l.force(call)
			for l.t.entered.Load() == call && !over.Load() {
				sleep(guardTick)
			}
			l.t.noteForcing(call.Func.Name, known, waited+time.Since(began))
			return
		}
		sleep(guardTick)
	}
}

func (l *Latch) force(call *cl.Call) {
	l.forced.Store(&forcing{call, l.t.peek(call)})
	l.t.session.recorder.OpensLater(l.Event)
	_ = l.open() // Open and the clean-up report the error
}

// noteForcing tells a call that blocks from one that is slow: the first outlasts a much longer wait too.
func (t *T) noteForcing(function string, known bool, took time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case known:
	case function == t.timing.suspect || t.timing.final:
		t.session.Pace = t.session.Pace.Join(Pace{Blocking: []string{function}})
	default:
		t.timing.outlasted, t.timing.outlastedBy = function, took
	}
}

// peek asks for the status of each of the case's events while a call of the case is in the driver.
// The lock keeps that call's thread from going on to release one.
func (t *T) peek(during *cl.Call) map[cl.Event]cl.ExecStatus {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.threaded || during.Func.Releases || t.lastChecked == during {
		return nil
	}
	statuses, answer := map[cl.Event]cl.ExecStatus{}, &t.session.peeked
	for _, event := range t.ledger.events() {
		room := unsafe.Slice((*byte)(unsafe.Pointer(answer)), unsafe.Sizeof(*answer))
		if event.Info(cl.InfoEventCommandExecutionStatus).Raw(len(room), room, nil) == nil {
			statuses[event] = *answer
		}
	}
	return statuses
}

// isPeek reports whether a call is one of peek's, which are no part of the case.
func (s *Session) isPeek(call *cl.Call) bool {
	const paramValue = 3
	return call.Func.IsQuery && call.Words[paramValue] == uint64(uintptr(unsafe.Pointer(&s.peeked)))
}

// Flush flushes queues that wait for the latch.
func (l *Latch) Flush(queues ...cl.Queue) {
	l.Guard(func() {
		for _, queue := range queues {
			l.t.Helper(func() { l.t.Must(queue.Flush()) })
		}
	})
}

// Holds flushes the queue, pauses, and checks that none of the events is complete.
func (l *Latch) Holds(queue cl.Queue, events ...cl.Event) {
	const what = "the status of a command held back by an unset user event"
	l.Flush(queue)
	l.t.Pause()
	l.t.Helper(func() {
		for _, event := range events {
			status, seen := l.forced.Load().statusOf(event, queue)
			if seen && status <= cl.Complete {
				s := valueFailure(l.t, what, status, Is, cl.Queued, cl.Submitted, cl.Running)
				s.want = nil // it was seen by another thread
				panic(s)
			}
			if seen {
				continue
			}
			if status = Must(event.Status()); l.StillClosed() {
				OneOf(l.t, what, status, cl.Queued, cl.Submitted, cl.Running)
			}
		}
	})
}

// statusOf returns the status that an event had when the latch was forced, if that says anything:
// a command that is still waiting must have had its chance, by a call on its own queue.
func (f *forcing) statusOf(event cl.Event, queue cl.Queue) (status cl.ExecStatus, seen bool) {
	if f == nil {
		return 0, false
	}
	status, seen = f.statuses[event]
	return status, seen && (status <= cl.Complete || f.call.Args[0] == queue)
}
