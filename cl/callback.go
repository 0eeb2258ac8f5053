package cl

import (
	"sync"
	"sync/atomic"

	"github.com/ebitengine/purego"
)

// Callback is the address of a C function. The tracer knows callbacks by this type.
type Callback uintptr

// purego never frees a callback, so each C signature has one, and user_data picks the Go function.
var (
	handlers    sync.Map
	lastHandler atomic.Uintptr

	destructorEntry = sync.OnceValue(func() uintptr {
		return purego.NewCallback(func(object, id uintptr) uintptr { return route(id, object, 0) })
	})
	eventEntry = sync.OnceValue(func() uintptr {
		return purego.NewCallback(func(event, status, id uintptr) uintptr { return route(id, event, status) })
	})
	contextEntry = sync.OnceValue(func() uintptr {
		return purego.NewCallback(func(_, _, _, id uintptr) uintptr { return route(id, 0, 0) })
	})
)

// Arrival is a driver's call of a callback.
type Arrival struct {
	UserData uintptr // as in the call that set the callback
	Object   uintptr
	Status   ExecStatus // for the callback of an event
}

// CallbackObserver sees every callback, on the thread that runs it.
type CallbackObserver interface {
	Entered(Arrival)
	Left(Arrival)
}

var callbackObserver atomic.Pointer[CallbackObserver]

// ObserveCallbacks sets the process's one observer of callbacks.
func ObserveCallbacks(o CallbackObserver) { callbackObserver.Store(&o) }

func route(id, object, status uintptr) uintptr {
	handler, ok := handlers.Load(id)
	if !ok {
		return 0
	}
	if watcher := callbackObserver.Load(); watcher != nil {
		arrival := Arrival{id, object, ExecStatus(status)}
		(*watcher).Entered(arrival)
		defer (*watcher).Left(arrival)
	}
	handler.(func(object, status uintptr))(object, status)
	return 0
}

func register(entry func() uintptr, handler func(object, status uintptr)) (Callback, uintptr) {
	id := lastHandler.Add(1)
	handlers.Store(id, handler)
	return Callback(entry()), id
}

func setDestructor[H ~uintptr](id funcID, object H, notify func(H)) error {
	if notify == nil {
		return call(id, object, nil, nil)
	}
	entry, userData := register(destructorEntry, func(object, _ uintptr) { notify(H(object)) })
	return call(id, object, entry, userData)
}

// ForgetCallbacks drops every registered Go function. A driver that calls one later calls nothing.
func ForgetCallbacks() { handlers.Clear() }
