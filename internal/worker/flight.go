package worker

import (
	"os"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/edsrzf/mmap-go"

	"github.com/clconform/clconform/cl"
)

// flight is a page that both processes map. The worker notes each driver call in it, with
// no system call, and the main process reads it after the worker has died.
type flight [8]flightSlot // one for each thread that is in the driver

type flightSlot struct {
	busy     atomic.Uint32
	function uint32 // 1 + an index into cl.Funcs
	words    [cl.MaxArgs]uint64
}

const flightSize = int(unsafe.Sizeof(flight{}))

func mapFlight(file *os.File) (*flight, error) {
	page, err := mmap.MapRegion(file, flightSize, mmap.RDWR, 0, 0)
	if err != nil {
		return nil, err
	}
	return (*flight)(unsafe.Pointer(&page[0])), nil
}

// readFlight returns the call that was in flight, or else the last one made, or nil.
func readFlight(file *os.File) (call *cl.Call, inFlight bool) {
	var f flight
	if _, err := file.ReadAt(unsafe.Slice((*byte)(unsafe.Pointer(&f)), flightSize), 0); err != nil {
		return nil, false
	}
	slot := &f[0]
	for i := len(f) - 1; i >= 0; i-- {
		if f[i].busy.Load() != 0 {
			slot, inFlight = &f[i], true
		}
	}
	if slot.function == 0 || int(slot.function) > len(cl.Funcs) {
		return nil, false
	}
	return &cl.Call{Func: &cl.Funcs[slot.function-1], Words: slot.words}, inFlight
}

// watcher keeps the flight page and times the first thread's calls.
type watcher struct {
	flight             *flight
	calls              [len(flight{})]atomic.Pointer[cl.Call]
	since              time.Time
	inDriver, building atomic.Int64
}

func (w *watcher) Before(call *cl.Call) {
	for i := range w.calls {
		if w.calls[i].CompareAndSwap(nil, call) {
			slot := &w.flight[i]
			slot.function, slot.words = uint32(call.Func.ID+1), call.Words
			slot.busy.Store(1)
			if i == 0 {
				w.since = time.Now()
			}
			return
		}
	}
}

func (w *watcher) After(call *cl.Call) {
	for i := range w.calls {
		if w.calls[i].Load() == call {
			if i == 0 && call.Func.Name == "clBuildProgram" {
				w.building.Add(int64(time.Since(w.since)))
			} else if i == 0 {
				w.inDriver.Add(int64(time.Since(w.since)))
			}
			w.flight[i].busy.Store(0)
			w.calls[i].Store(nil)
			return
		}
	}
}

func (w *watcher) takeTimes() (inDriver, building time.Duration) {
	return time.Duration(w.inDriver.Swap(0)), time.Duration(w.building.Swap(0))
}
