package worker

import (
	"bytes"
	"os"
	"strings"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/edsrzf/mmap-go"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness/result"
)

// flight is memory that both processes map. The worker notes in it, with no system call, what the
// main process needs when the worker is slow to answer, or has died. The rest of its file gets the
// worker's memory map after a crash.
type flight struct {
	returns      atomic.Uint64 // counts the calls that have returned
	addressSpace uint64        // in bytes, as the case began; 0 if there is no limit on it
	waiting      atomic.Int32  // see harness.Supervisor
	severity     [28]byte
	doubt        [480]byte
	trap         trap
	slots        [mostThreads]flightSlot // one for each thread that is in the driver
}

const mostThreads, mostFrames = 8, 48

// trap is what the handler of a fatal signal leaves.
type trap struct {
	signal, pc uint64
	frames     [mostFrames]uint64
}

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

// readFlight returns a copy, which is empty if the file cannot be read.
func readFlight(file *os.File) *flight {
	f := new(flight)
	_, _ = file.ReadAt(unsafe.Slice((*byte)(unsafe.Pointer(f)), flightSize), 0)
	return f
}

// lastCall returns the call that was in flight, or else the last one made, or nil.
func (f *flight) lastCall() (call *cl.Call, inFlight bool) {
	slot := &f.slots[0]
	for i := len(f.slots) - 1; i >= 0; i-- {
		if f.slots[i].busy.Load() != 0 {
			slot, inFlight = &f.slots[i], true
		}
	}
	if slot.function == 0 || int(slot.function) > len(cl.Funcs) {
		return nil, false
	}
	return &cl.Call{Func: &cl.Funcs[slot.function-1], Words: slot.words}, inFlight
}

func (f *flight) setStake(severity result.Severity, doubt string) {
	clear(f.severity[copy(f.severity[:], severity):])
	clear(f.doubt[copy(f.doubt[:], doubt):])
}

// stake takes memory that a driver has written over for that of a valid program.
func (f *flight) stake() (result.Severity, string) {
	text := func(field []byte) string { return strings.ToValidUTF8(string(bytes.TrimRight(field, "\x00")), "") }
	severity, err := result.ParseSeverity(text(f.severity[:]))
	if err != nil {
		return result.ValidCallFails, ""
	}
	return severity, text(f.doubt[:])
}

// watcher keeps the flight's calls and times those of the first thread.
type watcher struct {
	flight             *flight
	calls              [mostThreads]atomic.Pointer[cl.Call]
	since              time.Time
	inDriver, building atomic.Int64
}

func (w *watcher) Before(call *cl.Call) {
	for i := range w.calls {
		if w.calls[i].CompareAndSwap(nil, call) {
			slot := &w.flight.slots[i]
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
	w.flight.returns.Add(1)
	for i := range w.calls {
		if w.calls[i].Load() == call {
			if i == 0 && call.Func.Builds {
				w.building.Add(int64(time.Since(w.since)))
			} else if i == 0 {
				w.inDriver.Add(int64(time.Since(w.since)))
			}
			w.flight.slots[i].busy.Store(0)
			w.calls[i].Store(nil)
			return
		}
	}
}

func (w *watcher) takeTimes() (inDriver, building time.Duration) {
	return time.Duration(w.inDriver.Swap(0)), time.Duration(w.building.Swap(0))
}
