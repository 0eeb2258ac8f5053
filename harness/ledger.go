package harness

import (
	"iter"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
)

type handle interface{ Release() error }

// ledger follows a case's calls, to know what it has to clean up. It has no lock of its own.
type ledger struct {
	held   bag[handle] // one entry for each reference
	unset  bag[cl.Event]
	mapped bag[mapped]
	queues []cl.Queue // the queue of each entry of mapped
	// givenUp has, for a buffer or queue whose last reference is gone, how many maps came before that.
	// Nothing can be unmapped through it any more, though a new object may get its address.
	givenUp map[handle]int
}

type mapped struct {
	mem     cl.Mem
	pointer cl.Pointer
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
		l.held.add(call.Args[0].(handle))
	case strings.HasPrefix(name, "clRelease"):
		l.drop(call.Args[0].(handle))
	case strings.HasPrefix(name, "clCreate"):
		l.noteCreation(call)
	case name == "clSetUserEventStatus":
		l.unset.remove(call.Args[0].(cl.Event))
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
		l.unset.add(cl.Event(call.Result))
	default: // clCreateSubDevices; the caller's array starts out as zeros
		for _, device := range call.Args[3].([]cl.Device) {
			if device != 0 {
				l.held.add(device)
			}
		}
		return
	}
	l.held.add(object)
}

func (l *ledger) noteCommand(call *cl.Call) {
	if event := outputEvent(call); event != 0 {
		l.held.add(event)
	}
	if call.Result != 0 {
		l.noteMap(mapping{call.Args[0].(cl.Queue), call.Args[1].(cl.Mem), cl.Pointer(call.Result)})
	} else if call.Func.Name == "clEnqueueUnmapMemObject" {
		l.mapped.remove(mapped{call.Args[1].(cl.Mem), call.Args[2].(cl.Pointer)})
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

func (l *ledger) noteMap(m mapping) {
	l.mapped.add(mapped{m.mem, m.pointer})
	l.queues = append(l.queues, m.queue)
}

// drop forgets the newest reference to the object.
func (l *ledger) drop(object handle) {
	if l.held.remove(object); l.held.has(object) {
		return
	}
	switch object := object.(type) {
	case cl.Event:
		l.unset.remove(object)
	case cl.Mem, cl.Queue:
		if l.givenUp == nil {
			l.givenUp = map[handle]int{}
		}
		l.givenUp[object] = len(l.queues)
	}
}

// references returns an entry for each reference that the case holds, oldest first.
func (l *ledger) references() []handle { return l.held.list() }

// unsetEvents returns the user events that the case holds and has given no status.
func (l *ledger) unsetEvents() []cl.Event { return l.unset.list() }

// events returns each event that the case holds once, oldest first.
func (l *ledger) events() (events []cl.Event) {
	for i, object := range l.held.all() {
		if event, ok := object.(cl.Event); ok && l.held.places[object][0] == i {
			events = append(events, event)
		}
	}
	return events
}

// mappings returns what the case has mapped and can still unmap, oldest first.
func (l *ledger) mappings() (left []mapping) {
	for i, m := range l.mapped.all() {
		if queue := l.queues[i]; i >= l.givenUp[m.mem] && i >= l.givenUp[queue] {
			left = append(left, mapping{queue, m.mem, m.pointer})
		}
	}
	return left
}

// bag is a list from which an item is removed in constant time. The zero item marks a gap.
type bag[T comparable] struct {
	items  []T
	places map[T][]int
}

func (b *bag[T]) add(item T) {
	if b.places == nil {
		b.places = map[T][]int{}
	}
	b.places[item] = append(b.places[item], len(b.items))
	b.items = append(b.items, item)
}

func (b *bag[T]) has(item T) bool { return len(b.places[item]) > 0 }

// remove takes out the newest entry of the item, if there is one.
func (b *bag[T]) remove(item T) {
	places := b.places[item]
	if len(places) == 0 {
		return
	}
	last := len(places) - 1
	clear(b.items[places[last]:][:1])
	b.places[item] = places[:last]
}

// all yields the entries, oldest first, each with the number of entries ever added before it.
func (b *bag[T]) all() iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		var gap T
		for i, item := range b.items {
			if item != gap && !yield(i, item) {
				return
			}
		}
	}
}

func (b *bag[T]) list() []T {
	var gap T
	return slices.DeleteFunc(slices.Clone(b.items), func(item T) bool { return item == gap })
}
