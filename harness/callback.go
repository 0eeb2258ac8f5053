package harness

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/clconform/clconform/cl"
)

// Callback is the record of the calls of one callback. They come on the driver's threads, where no check may be made.
// A check of what its methods have just returned becomes part of the case's C program.
type Callback struct {
	t *T

	mu          sync.Mutex
	calls, turn int
	object      uintptr
	status      cl.ExecStatus
	pointers    []cl.Pointer
}

var callbackTurns atomic.Int64

// WatchEvent sets a callback on an event. It does each action before its call is recorded.
func WatchEvent(t *T, event cl.Event, status cl.ExecStatus, actions ...func(cl.Event)) *Callback {
	c := &Callback{t: t}
	return c.setBy(event.SetCallback(status, func(got cl.Event, status cl.ExecStatus) {
		for _, action := range actions {
			action(event)
		}
		c.called(uintptr(got), status)
	}))
}

// Destructible is a handle that takes destructor callbacks.
type Destructible[H any] interface {
	~uintptr
	SetDestructorCallback(func(H)) error
}

// WatchDestruction sets a destructor callback.
func WatchDestruction[H Destructible[H]](t *T, object H) *Callback {
	c := &Callback{t: t}
	return c.setBy(object.SetDestructorCallback(func(got H) { c.called(uintptr(got), 0) }))
}

// WatchFree has enqueue pass a callback to clEnqueueSVMFree. It does each action before its call is recorded.
func WatchFree(t *T, enqueue func(free func(cl.Queue, []cl.Pointer)) error, actions ...func()) *Callback {
	c := &Callback{t: t}
	return c.setBy(enqueue(func(queue cl.Queue, pointers []cl.Pointer) {
		for _, action := range actions {
			action()
		}
		c.mu.Lock()
		c.pointers = pointers
		c.mu.Unlock()
		c.called(uintptr(queue), 0)
	}))
}

// Pointers returns how many pointers the callback of a free got.
func (c *Callback) Pointers() int {
	c.mu.Lock()
	count := len(c.pointers)
	c.mu.Unlock()
	return readCallback(c, "count", &count)
}

// Pointer returns one of them.
func (c *Callback) Pointer(i int) cl.Pointer {
	return readCallback(c, CallbackField(fmt.Sprintf("pointers[%d]", i)), &c.pointers[i])
}

func (c *Callback) setBy(err error) *Callback {
	c.t.Must(err)
	c.t.record(func(r ConcurrencyRecorder) { r.Watching(c) })
	return c
}

func (c *Callback) called(object uintptr, status cl.ExecStatus) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.calls++; c.calls == 1 {
		c.object, c.status, c.turn = object, status, int(callbackTurns.Add(1))
	}
}

func readCallback[V Integer](c *Callback, field CallbackField, from *V) V {
	c.mu.Lock()
	value := *from
	c.mu.Unlock()
	c.t.record(func(r ConcurrencyRecorder) { r.Read(c, field, value) })
	return value
}

// Calls returns how many calls have returned.
func (c *Callback) Calls() int { return readCallback(c, CallbackCalls, &c.calls) }

// Called reports whether a call has returned.
func (c *Callback) Called() bool { return c.Calls() > 0 }

// Object returns the handle that the first call got.
func (c *Callback) Object() uintptr { return readCallback(c, CallbackObject, &c.object) }

// Status returns the status that the first call of an event's callback got.
func (c *Callback) Status() cl.ExecStatus { return readCallback(c, CallbackStatus, &c.status) }

// Turn returns a number that is larger for a callback whose first call came later.
func (c *Callback) Turn() int { return readCallback(c, CallbackTurn, &c.turn) }

// FailValuef is [T.Failf] for a value that the driver has just given, and that should have stood
// in a relation to another. Unlike Failf, "clconform repro" can turn it into C.
func FailValuef[V Integer](got V, relation Relation, want V, format string, args ...any) {
	found := fmt.Sprintf(format, args...)
	panic(failure(WantValue{got, relation, []any{want}}, withoutDigits(found), found))
}
