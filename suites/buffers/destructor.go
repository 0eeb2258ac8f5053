package buffers

import (
	"bytes"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

const destructorCall = "clSetMemObjectDestructorCallback"

// destruction notes whether an object's destructor callback has run.
type destruction struct{ ran atomic.Bool }

func watchDestruction(t *harness.T, mem cl.Mem) *destruction {
	d := &destruction{}
	t.Aside(func() { t.Must(mem.SetDestructorCallback(func(cl.Mem) { d.ran.Store(true) })) })
	return d
}

func (d *destruction) happened() bool { return d.ran.Load() }

func (d *destruction) mustCome(t *harness.T, what string) {
	if !t.Eventually(d.happened) {
		t.Failf("%s was not destroyed after its last release: its destructor callback did not run", what)
	}
}

func (d *destruction) mustWait(t *harness.T, why string) {
	if t.Pause(); d.happened() {
		t.Failf("the destructor callback ran while %s", why)
	}
}

var callbackCount = harness.Plain("callbacks", 1, 2, 3, 20)

var destructorOrder = harness.Test{
	Name: "destructor_order",
	Rule: harness.Rule{Call: destructorCall, Text: "has each callback called once, with its object and user_data, the last registered first"},
	Axes: harness.Axes{memoryKind, callbackCount},
	Run: func(t *harness.T) {
		mem := memoryKind.Of(t)(t, 0).mem
		var lock sync.Mutex
		var order, want []int
		given := mem
		for i := range callbackCount.Of(t) {
			want = slices.Insert(want, 0, i)
			t.Must(mem.SetDestructorCallback(func(object cl.Mem) {
				lock.Lock()
				defer lock.Unlock()
				if order = append(order, i); object != mem {
					given = object
				}
			}))
		}
		t.Must(mem.Release())
		t.Eventually(func() bool {
			lock.Lock()
			defer lock.Unlock()
			return len(order) >= len(want) || slices.Contains(order, 0)
		})
		t.Pause()
		lock.Lock()
		defer lock.Unlock()
		if !slices.Equal(order, want) {
			t.Failf("the callbacks ran wrongly\nin the order %v, want %v", order, want)
		}
		harness.Equal(t, "the callback's memobj", given, mem)
	},
}

var destructorWaits = overOperations(loneOperation, "keeps its buffer from being destroyed until it has finished", harness.Test{
	Name: "destructor_waits",
	Axes: harness.Axes{loneOperation, ownOrSub},
	Run: func(t *harness.T) {
		buffer := ownOrSub.Of(t)(t, cl.MemUseHostPtr, 800)
		s := loneOperation.Of(t).plan(t, within(buffer, 40, 600))
		// A read ahead of the command shows how far the queue has come, with no call from the callback.
		marker, arrived := t.Buffer(cl.MemCopyHostPtr, 16), t.Host(16)
		var early atomic.Bool
		destroyed := watchDestruction(t, buffer.Mem)
		t.Must(buffer.Mem.SetDestructorCallback(func(cl.Mem) { early.Store(!bytes.Equal(arrived.Bytes, marker.Want)) }))

		whileBusy(t, func() {
			t.Must(t.Queue().ReadBuffer(marker.Mem, false, 0, 16, arrived.Bytes))
			s.Start(t, t.Queue(), cl.Events{})
		})
		t.Must(buffer.Mem.Release())
		t.Must(t.Queue().Finish())
		if destroyed.happened() && early.Load() {
			t.Failf("the destructor callback ran before a command that uses the buffer had started")
		}
	},
})
