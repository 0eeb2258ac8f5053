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

func route(id, object, status uintptr) uintptr {
	if handler, ok := handlers.Load(id); ok {
		handler.(func(object, status uintptr))(object, status)
	}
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
