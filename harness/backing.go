package harness

import (
	"cmp"
	"os"
	"slices"

	"github.com/clconform/clconform/cl"
)

// Backing is what lies behind some host memory. The zero value is private, anonymous and writable.
type Backing struct {
	ReadOnly, File, Shared bool
	// Split gives only the second half of the memory that backing, so that it lies across two mappings.
	Split bool
	// Fenced ends the memory right before a page that cannot be accessed, where it then has no guard.
	Fenced bool
}

// BackingRecorder is a [Recorder] that can follow [T.HostIn].
type BackingRecorder interface {
	// Backed announces that whole pages, which start at an offset from some host memory, get another backing and keep their bytes.
	Backed(memory []byte, offset, size int, backing Backing)
}

// HostIn is [T.HostAt] with a backing, which may choose the offset. It skips the case if the system has no such memory.
func (t *T) HostIn(backing Backing, size, pageOffset int) *Host {
	if backing == (Backing{}) {
		return t.HostAt(size, pageOffset)
	}
	page := os.Getpagesize()
	roundUp := func(n int) int { return (n + page - 1) / page * page }
	start, from := page+pageOffset, page
	switch {
	case backing.Split:
		from = page + roundUp(size/2)
		start = from - cmp.Or(size/2&^127, size/2&^15) + pageOffset%16
	case backing.Fenced:
		from = page + roundUp(size)
		start = from - size
	}
	block := Must(t.session.memory.mapping(roundUp(start + size + GuardSize)))
	host := t.filled(t.hostWithin(block, start, size, backing.Fenced))
	if err := back(block[from:], backing); err != nil {
		t.Skip("the system has no such host memory: %v", err)
	}
	if recorder, ok := t.session.recorder.(BackingRecorder); ok {
		recorder.Backed(host.Bytes, from-start, len(block)-from, backing)
	}
	if backing.ReadOnly {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.session.memory.readOnly = append(t.session.memory.readOnly, host.Bytes)
	}
	return host
}

func (t *T) isReadOnly(memory []byte) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.ContainsFunc(t.session.memory.readOnly, func(other []byte) bool {
		return uint(cl.PointerTo(memory)-cl.PointerTo(other)) < uint(len(other))
	})
}
