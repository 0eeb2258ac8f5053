package harness

import (
	"bytes"
	"fmt"

	"github.com/clconform/clconform/cl"
)

// GuardSize is how many bytes on each side of a [Host] must stay as they are.
const GuardSize = 256

// GuardByte fills the guards.
const GuardByte = 0xA5

var intactGuard = bytes.Repeat([]byte{GuardByte}, GuardSize)

// Host is memory for the driver: off the Go heap, between guards, and random at first.
type Host struct {
	// Bytes is what the driver sees. Change it only with [T.Randomize] and [T.Store].
	Bytes []byte
	// Want is the model: what Bytes must hold.
	Want          []byte
	before, after []byte
	noise         Noise
}

// Host returns memory that is aligned for any OpenCL type. It starts on a page in half of the cases.
func (t *T) Host(size int) *Host { return t.HostAt(size, 128*t.Fixed.Intn(2)) }

// HostAt returns memory that starts at an offset into a page.
func (t *T) HostAt(size, pageOffset int) *Host { return t.filled(t.scratch(size, pageOffset)) }

func (t *T) filled(host *Host) *Host {
	host.noise.fill(host.Bytes)
	host.Want = t.session.memory.model(len(host.Bytes))
	copy(host.Want, host.Bytes)
	return host
}

// scratch is a Host without contents or a model.
func (t *T) scratch(size, pageOffset int) *Host {
	start := pageSize + pageOffset
	return t.hostWithin(Must(t.session.memory.pages(start+size+GuardSize)), start, size, false)
}

func (t *T) hostWithin(block []byte, start, size int, fenced bool) *Host {
	host := &Host{Bytes: block[start : start+size : start+size], before: block[start-GuardSize : start], after: block[start+size:][:GuardSize], noise: t.noise()}
	if fenced {
		host.after = nil
	}
	copy(host.before, intactGuard)
	copy(host.after, intactGuard)
	t.session.recorder.Allocated(host.Bytes, host.noise)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.hosts = append(t.hosts, host)
	return host
}

// junk returns memory for the driver to overwrite whole. It repeats one random page, which is
// much quicker to make than megabytes of noise, and as sure to differ from what must arrive.
func (t *T) junk(size int) []byte {
	host := t.scratch(size, 0)
	done := min(size, pageSize)
	for host.noise.fill(host.Bytes[:done]); done < size; {
		done += copy(host.Bytes[done:], host.Bytes[:min(done, 16*pageSize)])
	}
	return host.Bytes
}

func (t *T) noise() Noise { return Noise{uint32(t.Random.Uint64()), t.finite} }

// Randomize overwrites host or mapped memory with random bytes, and returns a copy of them for the model.
func (t *T) Randomize(memory []byte) []byte {
	noise, data := t.noise(), t.session.memory.model(len(memory))
	noise.fill(data)
	t.session.recorder.Randomized(memory, noise)
	copy(memory, data)
	return data
}

// Store writes a few chosen bytes to host or mapped memory.
func (t *T) Store(memory, data []byte) {
	t.session.recorder.Stored(memory[:copy(memory, data)])
}

// Check compares the memory with its model, and looks at its guards.
func (h *Host) Check(t *T) {
	t.compare("host memory", h.Bytes, h.Want, h.original)
	h.checkGuards(t)
}

func (h *Host) original() []byte {
	data := make([]byte, len(h.Bytes))
	h.noise.fill(data)
	return data
}

func (h *Host) checkGuards(t *T) {
	if h.after != nil {
		t.Compare("the guard that follows the host memory", h.after, intactGuard)
	}
	t.Compare("the guard that precedes the host memory", h.before, intactGuard)
}

func (t *T) showPointer(p cl.Pointer) string {
	if p == 0 {
		return "NULL"
	}
	for _, host := range t.hosts {
		if offset := int(p - cl.PointerTo(host.Bytes)); offset >= -GuardSize && offset <= len(host.Bytes) {
			return fmt.Sprintf("host_ptr%+d", offset)
		}
	}
	return "an address outside the program's host memory"
}

// Scribble overwrites memory that the driver must be done with, unless it is read-only.
func (t *T) Scribble(memory []byte) {
	if t.isReadOnly(memory) {
		return
	}
	noise := t.noise()
	t.session.recorder.Randomized(memory, noise)
	noise.fill(memory)
}
