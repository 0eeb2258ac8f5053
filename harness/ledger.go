package harness

import (
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
)

type handle interface{ Release() error }

// ledger follows a case's calls, to know what it has to clean up.
type ledger struct {
	references []handle // one entry for each reference, oldest first
	unset      []cl.Event
	gates      []cl.Event
	mappings   []mapping
}

type mapping struct {
	queue   cl.Queue
	mem     cl.Mem
	pointer cl.Pointer
}

func (l *ledger) note(call *cl.Call) {
	if call.Status != cl.Success {
		return
	}
	switch name := call.Func.Name; {
	case strings.HasPrefix(name, "clRetain"):
		l.references = append(l.references, call.Args[0].(handle))
	case strings.HasPrefix(name, "clRelease"):
		l.drop(call.Args[0].(handle))
	case strings.HasPrefix(name, "clCreate"):
		l.noteCreation(call)
	case name == "clSetUserEventStatus":
		l.unset = withoutLast(l.unset, func(e cl.Event) bool { return e == call.Args[0] })
	case strings.HasPrefix(name, "clEnqueue"):
		l.noteCommand(call)
	}
}

func (l *ledger) noteCreation(call *cl.Call) {
	var object handle
	switch call.Func.Returns {
	case "cl_context":
		object = cl.Context(call.Result)
	case "cl_command_queue":
		object = cl.Queue(call.Result)
	case "cl_mem":
		object = cl.Mem(call.Result)
	case "cl_sampler":
		object = cl.Sampler(call.Result)
	case "cl_program":
		object = cl.Program(call.Result)
	case "cl_kernel":
		object = cl.Kernel(call.Result)
	case "cl_event":
		object = cl.Event(call.Result)
		l.unset = append(l.unset, cl.Event(call.Result))
	default: // clCreateSubDevices; the caller's array starts out as zeros
		for _, device := range call.Args[3].([]cl.Device) {
			if device != 0 {
				l.references = append(l.references, device)
			}
		}
		return
	}
	l.references = append(l.references, object)
}

func (l *ledger) noteCommand(call *cl.Call) {
	if event := outputEvent(call); event != 0 {
		l.references = append(l.references, event)
	}
	if call.Result != 0 {
		l.mappings = append(l.mappings, mapping{call.Args[0].(cl.Queue), call.Args[1].(cl.Mem), cl.Pointer(call.Result)})
	} else if call.Func.Name == "clEnqueueUnmapMemObject" {
		l.mappings = withoutLast(l.mappings, func(m mapping) bool { return m.mem == call.Args[1] && m.pointer == call.Args[2] })
	}
}

func outputEvent(call *cl.Call) cl.Event {
	for _, arg := range call.Args {
		if out, ok := arg.(*cl.Event); ok && out != nil {
			return *out
		}
	}
	return 0
}

func (l *ledger) isGate(call *cl.Call) bool { return slices.Contains(l.gates, call.Args[0].(cl.Event)) }

func (l *ledger) holds(object handle) bool { return slices.Contains(l.references, object) }

func (l *ledger) drop(object handle) {
	l.references = withoutLast(l.references, func(h handle) bool { return h == object })
	if l.holds(object) {
		return
	}
	// Nothing can be done any more through a handle that the case has given up.
	l.unset = slices.DeleteFunc(l.unset, func(e cl.Event) bool { return e == object })
	l.mappings = slices.DeleteFunc(l.mappings, func(m mapping) bool { return m.mem == object || m.queue == object })
}

func withoutLast[E any](list []E, match func(E) bool) []E {
	for i, e := range slices.Backward(list) {
		if match(e) {
			return slices.Delete(list, i, i+1)
		}
	}
	return list
}
