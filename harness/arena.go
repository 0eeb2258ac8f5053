package harness

import (
	"sync"

	"github.com/edsrzf/mmap-go"
)

const pageSize = 4096

// hostMemory hands out whole pages off the Go heap. They come from rings, so they are reused
// only many allocations later: a driver may finish with an object some time after its release.
type hostMemory struct {
	mu           sync.Mutex
	small, large ring
	// What fits no ring is mapped on its own, and stays until the end of the next case.
	spilled, spilledBefore []mmap.MMap
}

type ring struct {
	memory     mmap.MMap
	next, used int // used by the running case
}

func (m *hostMemory) pages(size int) ([]byte, error) {
	const largeBlock, smallRing, largeRing = 256 << 10, 8 << 20, 64 << 20
	size = (size + pageSize - 1) &^ (pageSize - 1)
	m.mu.Lock()
	defer m.mu.Unlock()
	r, capacity := &m.small, smallRing
	if size > largeBlock {
		r, capacity = &m.large, largeRing
	}
	start, cost := r.next, size
	if size > capacity-start {
		start, cost = 0, size+capacity-start
	}
	if cost > capacity-r.used {
		block, err := mapAnonymous(size)
		m.spilled = append(m.spilled, block)
		return block, err
	}
	if r.memory == nil {
		var err error
		if r.memory, err = mapAnonymous(capacity); err != nil {
			return nil, err
		}
	}
	r.next, r.used = start+size, r.used+cost
	return r.memory[start:r.next], nil
}

func mapAnonymous(size int) (mmap.MMap, error) {
	return mmap.MapRegion(nil, size, mmap.COPY, mmap.ANON, 0)
}

func (m *hostMemory) endCase() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, block := range m.spilledBefore {
		_ = block.Unmap() // failing to give memory back harms no verdict
	}
	m.spilledBefore, m.spilled = m.spilled, nil
	m.small.used, m.large.used = 0, 0
}
