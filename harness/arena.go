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
	models       ring // never seen by the driver, so each case starts at its beginning
	// What fits no ring is mapped on its own, and stays until the end of the next case.
	spilled, spilledBefore []mmap.MMap
	readOnly               [][]byte // of the running case
}

type ring struct {
	memory     mmap.MMap
	next, used int // used by the running case
}

const largeBlock, smallRing, largeRing = 256 << 10, 8 << 20, 64 << 20

func (m *hostMemory) pages(size int) ([]byte, error) {
	if size > largeBlock {
		return m.take(&m.large, largeRing, size)
	}
	return m.take(&m.small, smallRing, size)
}

// model returns memory for the case's own use, with any contents. The Go heap would hand a
// large block back to the system, and fault it in again for the next case.
func (m *hostMemory) model(size int) []byte {
	if size <= largeBlock {
		return make([]byte, size)
	}
	return Must(m.take(&m.models, largeRing, size))[:size:size]
}

func (m *hostMemory) take(r *ring, capacity, size int) ([]byte, error) {
	size = (size + pageSize - 1) &^ (pageSize - 1)
	m.mu.Lock()
	defer m.mu.Unlock()
	start, cost := r.next, size
	if size > capacity-start {
		start, cost = 0, size+capacity-start
	}
	if cost > capacity-r.used {
		return m.spill(size)
	}
	if r.memory == nil {
		var err error
		if r.memory, err = mapAnonymous(capacity); err != nil {
			return nil, err
		}
		preferHugePages(r.memory)
	}
	r.next, r.used = start+size, r.used+cost
	return r.memory[start:r.next], nil
}

// mapping returns pages that share their mapping with no others.
func (m *hostMemory) mapping(size int) ([]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.spill(size)
}

func (m *hostMemory) spill(size int) ([]byte, error) {
	block, err := mapAnonymous(size)
	m.spilled = append(m.spilled, block)
	return block, err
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
	m.spilledBefore, m.spilled, m.readOnly = m.spilled, nil, nil
	m.small.used, m.large.used, m.models.used, m.models.next = 0, 0, 0, 0
}
