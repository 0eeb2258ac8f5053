package harness

import (
	"iter"
	"slices"

	"github.com/clconform/clconform/cl"
)

type handle = cl.Object

// ledger follows a case's calls, to know what it has to clean up. It has no lock of its own.
type ledger struct {
	held   bag[handle] // one entry for each reference
	unset  bag[cl.Event]
	mapped bag[mapped]
	queues []cl.Queue // the queue of each entry of mapped
	// givenUp has, for a buffer or queue whose last reference is gone, how many maps came before that.
	// Nothing can be unmapped through it any more, though a new object may get its address.
	givenUp map[handle]int
	// allocations has those of held, by address.
	allocations map[cl.Pointer]cl.Allocation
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

// note takes in a call that has returned.
func (l *ledger) note(call *cl.Call) {
	if call.Status != cl.Success {
		return
	}
	for _, object := range call.Created() {
		l.held.add(object)
		if event, isUserEvent := object.(cl.Event); isUserEvent {
			l.unset.add(event)
		}
	}
	if event := call.Event(); event != 0 {
		l.held.add(event)
	}
	switch f := call.Func; {
	case f.Retains:
		if object, ok := argument[handle](call, 0); ok {
			l.held.add(object)
		}
	case f.Releases:
		if object, ok := argument[handle](call, 0); ok {
			l.drop(object)
		}
	case f.Allocates:
		if l.allocations == nil {
			l.allocations = map[cl.Pointer]cl.Allocation{}
		}
		made := call.Allocation()
		l.allocations[made.Pointer] = made
		l.held.add(made)
	case f.Frees:
		for _, pointer := range call.Freed() {
			l.held.remove(l.allocations[pointer])
		}
	case f.SetsStatus:
		event, _ := argument[cl.Event](call, 0)
		l.unset.remove(event)
	case f.Maps:
		if mem, ok := argument[cl.Mem](call, 1); ok {
			queue, _ := argument[cl.Queue](call, 0)
			l.mapped.add(mapped{mem, cl.Pointer(call.Result)})
			l.queues = append(l.queues, queue)
		}
	case f.Unmaps:
		mem, _ := argument[cl.Mem](call, 1)
		pointer, _ := argument[cl.Pointer](call, 2)
		for m := (mapped{mem, pointer}); l.mapped.has(m); {
			if l.canUnmap(l.mapped.remove(m), mem) {
				break
			}
		}
	}
}

func argument[V any](call *cl.Call, i int) (value V, ok bool) {
	if i < len(call.Args) {
		value, ok = call.Args[i].(V)
	}
	return value, ok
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
		if l.canUnmap(i, m.mem) {
			left = append(left, mapping{l.queues[i], m.mem, m.pointer})
		}
	}
	return left
}

func (l *ledger) canUnmap(place int, mem cl.Mem) bool {
	return place >= l.givenUp[mem] && place >= l.givenUp[l.queues[place]]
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

// remove takes out the newest entry of the item, and returns its place, or -1.
func (b *bag[T]) remove(item T) int {
	places := b.places[item]
	if len(places) == 0 {
		return -1
	}
	last := len(places) - 1
	clear(b.items[places[last]:][:1])
	b.places[item] = places[:last]
	return places[last]
}

// all yields the entries, oldest first, each with its place: the number of entries ever added before it.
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
