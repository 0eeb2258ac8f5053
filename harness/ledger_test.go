package harness

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/clconform/clconform/cl"
)

// returned notes a call that succeeded. Arguments that are left out are nil.
func (l *ledger) returned(name string, result uintptr, args ...any) {
	f := cl.Lookup(name)
	l.note(&cl.Call{Func: f, Args: append(args, make([]any, len(f.Params)-len(args))...), Result: result, Returned: true})
}

func TestLedgerHoldsWhatCallsCreate(t *testing.T) {
	var l ledger
	event := cl.Event(5)
	l.returned("clCreateSubDevices", 0, cl.Device(9), nil, 3, []cl.Device{1, 2, 0})
	l.returned("clCreateKernelsInProgram", 0, cl.Program(9), 1, []cl.Kernel{3})
	l.returned("clLinkProgram", 4)
	l.returned("clEnqueueMarker", 0, cl.Queue(9), &event)
	l.returned("clCreateCommandBufferKHR", 6)
	l.returned("clSVMAlloc", 7)
	l.returned("clGetExtensionFunctionAddressForPlatform", 8)
	l.note(&cl.Call{Func: cl.Lookup("clCreateBuffer"), Result: 9, Status: cl.ErrInvalidValue})
	want := []handle{cl.Device(1), cl.Device(2), cl.Kernel(3), cl.Program(4), event, cl.CommandBuffer{Handle: 6}, cl.Allocation{Pointer: 7}}
	if got := l.references(); !slices.Equal(got, want) {
		t.Errorf("it holds %#v, want %#v", got, want)
	}
	if unset := l.unsetEvents(); len(unset) > 0 {
		t.Errorf("a command's event counts as a user event: %v", unset)
	}
}

func TestLedgerTakesAnyCall(t *testing.T) {
	unknown := cl.Func{Name: "clCreateSomethingNew", Returns: "cl_something", Creates: "cl_something", EventOut: 7}
	for _, f := range append(slices.Clone(cl.Funcs), unknown) {
		for _, args := range [][]any{nil, make([]any, len(f.Params)), {cl.Queue(1), true, cl.Pointer(2)}} {
			var l ledger
			l.note(&cl.Call{Func: &f, Args: args})
			if mappings, events := l.mappings(), l.events(); len(mappings)+len(events) > 0 {
				t.Errorf("%s%v left %v and %v", f.Name, args, mappings, events)
			}
		}
	}
}

// plainLedger is the ledger as lists that are searched.
type plainLedger struct {
	references []handle
	unset      []cl.Event
	mappings   []mapping
}

func withoutNewest[E any](list []E, match func(E) bool) []E {
	for i, e := range slices.Backward(list) {
		if match(e) {
			return slices.Delete(list, i, i+1)
		}
	}
	return list
}

func (p *plainLedger) release(object handle) {
	p.references = withoutNewest(p.references, func(h handle) bool { return h == object })
	if !slices.Contains(p.references, object) {
		p.unset = slices.DeleteFunc(p.unset, func(e cl.Event) bool { return e == object })
		p.mappings = slices.DeleteFunc(p.mappings, func(m mapping) bool { return m.mem == object || m.queue == object })
	}
}

func (p *plainLedger) events() (events []cl.Event) {
	for _, object := range p.references {
		if event, ok := object.(cl.Event); ok && !slices.Contains(events, event) {
			events = append(events, event)
		}
	}
	return events
}

// Handles come from a few numbers, as a driver gives a freed address to the next object, of any type.
func TestLedgerAgreesWithPlainLists(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		var l ledger
		var want plainLedger
		address := func() uintptr { return rapid.UintptrRange(1, 3).Draw(t, "address") }
		object := func() (handle, string) {
			a := address()
			i := rapid.IntRange(0, 2).Draw(t, "type")
			return []handle{cl.Mem(a), cl.Queue(a), cl.Event(a)}[i], []string{"MemObject", "CommandQueue", "Event"}[i]
		}
		t.Repeat(map[string]func(*rapid.T){
			"create a user event": func(t *rapid.T) {
				event := cl.Event(address())
				if slices.Contains(want.references, handle(event)) {
					t.Skip("the address is in use")
				}
				l.returned("clCreateUserEvent", uintptr(event))
				want.references, want.unset = append(want.references, event), append(want.unset, event)
			},
			"set": func(*rapid.T) {
				event := cl.Event(address())
				l.returned("clSetUserEventStatus", 0, event)
				want.unset = withoutNewest(want.unset, func(e cl.Event) bool { return e == event })
			},
			"retain": func(*rapid.T) {
				object, kind := object()
				l.returned("clRetain"+kind, 0, object)
				want.references = append(want.references, object)
			},
			"release": func(*rapid.T) {
				object, kind := object()
				l.returned("clRelease"+kind, 0, object)
				want.release(object)
			},
			"map": func(*rapid.T) {
				m := mapping{cl.Queue(address()), cl.Mem(address()), cl.Pointer(address())}
				l.returned("clEnqueueMapBuffer", uintptr(m.pointer), m.queue, m.mem)
				want.mappings = append(want.mappings, m)
			},
			"unmap": func(*rapid.T) {
				mem, pointer := cl.Mem(address()), cl.Pointer(address())
				l.returned("clEnqueueUnmapMemObject", 0, cl.Queue(address()), mem, pointer)
				want.mappings = withoutNewest(want.mappings, func(m mapping) bool { return m.mem == mem && m.pointer == pointer })
			},
			"": func(t *rapid.T) {
				if !slices.Equal(l.references(), want.references) || !slices.Equal(l.unsetEvents(), want.unset) ||
					!slices.Equal(l.mappings(), want.mappings) || !slices.Equal(l.events(), want.events()) {
					t.Fatalf("got %v %v %v %v, want %v", l.references(), l.unsetEvents(), l.mappings(), l.events(), want)
				}
			},
		})
	})
}

// The time for each object stays level as their number grows.
func BenchmarkLedger(b *testing.B) {
	create, mapBuffer, release := cl.Lookup("clCreateBuffer"), cl.Lookup("clEnqueueMapBuffer"), cl.Lookup("clReleaseMemObject")
	for _, objects := range []int{1000, 10000, 100000} {
		b.Run(fmt.Sprint(objects), func(b *testing.B) {
			for b.Loop() {
				var l ledger
				for i := range uintptr(objects) {
					l.note(&cl.Call{Func: create, Result: i + 1})
					l.note(&cl.Call{Func: mapBuffer, Args: []any{cl.Queue(1), cl.Mem(i + 1)}, Result: i + 1})
				}
				l.mappings()
				for _, object := range slices.Backward(l.references()) {
					l.note(&cl.Call{Func: release, Args: []any{object}})
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*objects), "ns/object")
		})
	}
}
