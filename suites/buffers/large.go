package buffers

import (
	"fmt"
	"math"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/model"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
)

const (
	kib = 1 << 10
	mib = 1 << 20
	gib = 1 << 30
)

// Drivers stage a transfer in chunks, and change their way of doing so with its size.
var (
	mediumRange = harness.NewAxis("size",
		harness.V("300k", span{310 * kib, 4, 300*kib + 12}),
		harness.V("1m", span{mib + 9*kib, 16, mib + 4*kib + 48}),
	)
	largeRange = harness.NewAxis("size",
		harness.V("10m", span{10*mib + 5000, 3, 10*mib + 4321}),
		harness.V("40m", span{40*mib + 2000, 128, 40*mib + 640}).Thorough(),
	)
)

var _ = add(transferOperation.Test("handles every byte of a range of hundreds of kilobytes", harness.Test{
	Name:  "medium",
	Pairs: harness.Axes{transferOperation, mediumRange, axes.Flags, object, axes.Blocking},
	Run:   func(t *harness.T) { performOn(t, transferOperation.Of(t), mediumRange.Of(t), axes.Flags.Of(t)) },
}))

var _ = add(transferOperation.Test("handles every byte of a range of megabytes, up to its ragged end", harness.Test{
	Name: "large",
	Axes: harness.Axes{transferOperation, largeRange},
	Run:  func(t *harness.T) { performOn(t, transferOperation.Of(t), largeRange.Of(t), cl.MemCopyHostPtr) },
}))

// canAllocate requires a buffer of a size that both the device and this program's addresses allow.
func canAllocate(size uint64) harness.Requirement {
	return harness.Requirement{
		What: fmt.Sprintf("allocations above %d GiB", size/gib),
		Met:  func(d *harness.Device) bool { return d.MaxAlloc >= size && size <= math.MaxInt },
	}
}

var (
	boundary = harness.NewAxis("past",
		harness.V("2g", uint64(2*gib), canAllocate(2*gib+mib)),
		harness.V("4g", uint64(4*gib), canAllocate(4*gib+mib)),
	)
	farOperation = operations.Axis("op", func(op operation.Operation) bool { return op.Role != command.Migrates })
	byOrigin     = harness.NewAxis("by", harness.V("offset", false), harness.V("sub_buffer", true))
)

// sparse is a buffer too large to model whole. Its model is a few windows.
type sparse struct {
	mem     cl.Mem
	windows []command.Place
}

const windowSize = 1024

// newSparse puts random data in a window at each offset.
func newSparse(t *harness.T, size int, offsets ...int) sparse {
	t.MayRunOut()
	s := sparse{mem: harness.Must(t.Context().CreateBuffer(0, size, nil))}
	for _, offset := range offsets {
		s.windows = append(s.windows, command.Window(s.mem, offset, make([]byte, windowSize)))
		t.Helper(func() { perform(t, t.Queue(), write, s.windows[len(s.windows)-1]) })
	}
	return s
}

// Check reads each window back.
func (s sparse) Check(t *harness.T) {
	for _, w := range s.windows {
		got := t.Host(windowSize).Bytes
		t.Helper(func() { t.Must(t.Queue().ReadBuffer(s.mem, true, w.Offset, windowSize, got)) })
		t.Compare(fmt.Sprintf("the window at offset %#x", w.Offset), got, w.Want.Bytes())
	}
}

// pastBoundary has a window past the case's boundary, then the one that a wrapped offset would hit.
func pastBoundary(t *harness.T) sparse {
	const into = 128 * kib
	past := int(boundary.Of(t))
	return newSparse(t, past+mib, past+into, into)
}

var _ = add(farOperation.Test("reaches bytes whose offset does not fit 31 or 32 bits", harness.Test{
	Name: "far",
	Axes: harness.Axes{farOperation, boundary, byOrigin},
	// The kernel's offsets have 32 bits.
	Where: func(c harness.Case) bool { return byOrigin.Of(c) || farOperation.Of(c).Kernel == nil },
	Run: func(t *harness.T) {
		s := pastBoundary(t)
		p := s.windows[0]
		if byOrigin.Of(t) {
			p = asSubBuffer(p)
		}
		if p = p.Range(100, 800); !byOrigin.Of(t) { // a rectangle gets there by rows, whose product may overflow
			const row = 1 << 16
			p.Origin, p.Pitch = &cl.Vec{p.Offset % row, p.Offset / row}, cl.Pitch{Row: row}
		}
		perform(t, t.Queue(), farOperation.Of(t), p)
		t.Check(s)
	},
}))

var _ = add(harness.Test{
	Name:     "far_migrate",
	Rule:     harness.Rule{Call: migrate.Call, Text: "keeps bytes whose offset does not fit 31 or 32 bits"},
	Needs:    migrate.Needs,
	Axes:     harness.Axes{boundary, axes.MigrationFlags},
	Thorough: true,
	Run: func(t *harness.T) {
		s := pastBoundary(t)
		perform(t, t.Queue(), migrate, s.windows[0])
		t.Check(s)
	},
})

var _ = add(harness.Test{
	Name:     "fill_huge",
	Rule:     harness.Rule{Call: fill.Call, Text: "fills a range whose size does not fit 31 or 32 bits"},
	Needs:    fill.Needs,
	Axes:     harness.Axes{boundary},
	Thorough: true,
	Run: func(t *harness.T) {
		const half, patternSize = windowSize / 2, 16
		past := int(boundary.Of(t))
		s := newSparse(t, past+mib, 0, past/2, past, past+page)
		pattern := t.Host(patternSize)
		t.Must(t.Queue().FillBuffer(s.mem, pattern.Bytes, patternSize, half, past+page))
		for _, filled := range []command.Place{s.windows[0].Range(half, half), s.windows[1], s.windows[2], s.windows[3].Range(0, half)} {
			fill.Effect(filled.Want, model.Of(pattern.Want))
		}
		t.Check(s)
	},
})

var _ = add(harness.Test{
	Name:     "largest",
	Rule:     harness.Rule{Call: "clCreateBuffer", Text: "accepts a size of CL_DEVICE_MAX_MEM_ALLOC_SIZE, and the buffer works up to its last byte"},
	Thorough: true,
	Run: func(t *harness.T) {
		size := int(min(t.Device.MaxAlloc, math.MaxInt))
		t.Check(newSparse(t, size, size-windowSize, size/2, 0))
	},
})
