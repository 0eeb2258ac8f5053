package programs

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/kernels"
)

var workItems = harness.Program{Source: kernels.WorkItems}

// ndRange is the shape of a launch. A size is 1, and an offset 0, in the dimensions that it lacks.
type ndRange struct {
	dimensions    int
	global        cl.Vec
	offset, local *cl.Vec
}

func (r ndRange) items() int { return volume(r.global) }

func volume(v cl.Vec) int { return v[0] * v[1] * v[2] }

func (r ndRange) from(offset *cl.Vec) ndRange {
	if r.offset = nil; offset != nil {
		r.offset = new(cl.Vec)
		copy(r.offset[:r.dimensions], offset[:])
	}
	return r
}

func (r ndRange) anyGroups() ndRange {
	r.local = nil
	return r
}

// arrays returns what is passed: copies, with nonsense past the last dimension, where the driver must not look.
func (r ndRange) arrays() (offset, global, local *cl.Vec) {
	pass := func(v *cl.Vec, nonsense int) *cl.Vec {
		if v == nil {
			return nil
		}
		passed := cl.Vec{nonsense, nonsense, nonsense}
		copy(passed[:r.dimensions], v[:])
		return &passed
	}
	return pass(r.offset, 9), pass(&r.global, 3), pass(r.local, 2)
}

// The words of a work-item's record, as the kernels store them.
var (
	dimensionFields = []string{
		"get_local_size", "get_global_size", "get_num_groups", "get_global_offset", "the high word of get_global_offset",
		"get_global_id", "the high word of get_global_id", "get_local_id", "get_group_id",
	}
	recordWords = firstDimension + 3*len(dimensionFields)
)

const firstDimension = 2 // after the count of runs and get_work_dim

// locator is a kernel whose work-items store where they are.
type locator struct {
	kernel         cl.Kernel
	out            cl.Mem
	records, words int
	queue          cl.Queue
}

// newLocator has room for the work-items of each range. If they are many, they only count their runs.
func newLocator(t *harness.T, kernel cl.Kernel, ranges ...ndRange) *locator {
	const mostInFull = 1 << 13
	l := &locator{kernel: kernel, words: recordWords, queue: t.Queue(), records: 1}
	for _, r := range ranges {
		l.records = max(l.records, r.items())
		if r.local != nil && !fits(t, kernel, *r.local) {
			t.Skip("the device lacks work-groups of %v for the kernel", *r.local)
		}
	}
	if l.records > mostInFull {
		l.words = 1
	}
	t.Helper(func() {
		l.out = harness.Must(t.Context().CreateBuffer(0, l.size(), nil))
		for i, argument := range []any{l.out, uint32(l.records), uint32(l.words)} {
			t.Must(kernel.SetArg(i, argument))
		}
	})
	return l
}

func (l *locator) size() int { return 4 * l.words * (l.records + 1) }

func groupLimits(t *harness.T, kernel cl.Kernel) (total int, each cl.Vec) {
	t.Helper(func() {
		total = harness.Must(cl.Value[int](kernel.WorkGroupInfo(t.Device.ID, cl.InfoKernelWorkGroupSize)))
		copy(each[:], harness.Must(cl.List[int](t.Device.ID.Info(cl.InfoDeviceMaxWorkItemSizes))))
	})
	return total, each
}

func fits(t *harness.T, kernel cl.Kernel, local cl.Vec) bool {
	total, each := groupLimits(t, kernel)
	return volume(local) <= total && local[0] <= each[0] && local[1] <= each[1] && local[2] <= each[2]
}

// launch enqueues the kernel without waiting. Its result waits, checks the records, and returns the size of the work-groups.
func (l *locator) launch(t *harness.T, r ndRange, events ...cl.Events) (check func() cl.Vec) {
	offset, global, local := r.arrays()
	queue, others := l.queue, [3]cl.Vec{*single, *single, *single}
	swap := func() {
		for i, passed := range []*cl.Vec{offset, global, local} {
			if passed != nil {
				*passed, others[i] = others[i], *passed
			}
		}
	}
	compare := l.around(t, r, func() { t.Must(queue.NDRangeKernel(l.kernel, r.dimensions, offset, global, local, events...)) })
	swap() // the driver had to copy the arrays
	return func() cl.Vec {
		t.Helper(func() { t.Must(queue.Finish()) })
		swap() // a failure shows them
		return compare()
	}
}

func (l *locator) around(t *harness.T, r ndRange, enqueue func()) (check func() cl.Vec) {
	blank, got, queue := t.Host(l.size()), t.Host(l.size()).Bytes, l.queue
	t.Helper(func() { t.Must(queue.WriteBuffer(l.out, false, 0, l.size(), blank.Bytes)) })
	enqueue()
	t.Helper(func() { t.Must(queue.ReadBuffer(l.out, false, 0, l.size(), got)) })
	return func() cl.Vec {
		t.Helper(func() { t.Must(queue.Finish()) })
		if r.local == nil {
			r.local = l.chosenGroups(t, r, got)
		}
		want := slices.Clone(blank.Want)
		for item := range r.items() {
			r.record(want[4*l.words*item:][:4*l.words], item)
		}
		l.compare(t, r, got, want)
		return *r.local
	}
}

// chosenGroups takes the size of the work-groups from the first record. If that is none, the comparison tells.
func (l *locator) chosenGroups(t *harness.T, r ndRange, got []byte) *cl.Vec {
	local := cl.Vec{1, 1, 1}
	for d := 0; d < r.dimensions && l.words > 1 && r.items() > 0; d++ {
		field := got[4*(firstDimension+d*len(dimensionFields)):][:4]
		if size := int(binary.LittleEndian.Uint32(field)); size > 0 && size <= r.global[d] {
			if local[d] = size; r.global[d]%size != 0 {
				t.Reject(field, "the work-groups that the driver chose are not uniform\n%d does not divide %d", size, r.global[d])
			}
		}
	}
	return &local
}

// record is the model of one work-item.
func (r ndRange) record(into []byte, item int) {
	words := []int{int(binary.LittleEndian.Uint32(into)) + 1, r.dimensions}
	for d, global := range r.global {
		offset, local, at := 0, r.local[d], item%global
		if item /= global; r.offset != nil {
			offset = r.offset[d]
		}
		high := func(n int) int { return int(uint64(uint(n)) >> 32) }
		words = append(words, min(local, global-at/local*local), global, (global+local-1)/local,
			offset, high(offset), offset+at, high(offset+at), at%local, at/local)
	}
	for i := range len(into) / 4 {
		binary.LittleEndian.PutUint32(into[4*i:], uint32(words[i]))
	}
}

// compare names the first word that is wrong.
func (l *locator) compare(t *harness.T, r ndRange, got, want []byte) {
	for at := 0; at < len(want); at += 4 {
		if [4]byte(got[at:]) == [4]byte(want[at:]) {
			continue
		}
		what := "the count of a work-item's runs"
		switch field := at/4%l.words - firstDimension; {
		case at/4/l.words >= r.items():
			what = "the record of a work-item outside the range"
		case field == -1:
			what = "get_work_dim()"
		case field >= 0:
			what = fmt.Sprintf("%s(%d)", dimensionFields[field%len(dimensionFields)], field/len(dimensionFields))
		}
		t.Compare(what, got[at:at+4], want[at:at+4])
	}
}

// locate launches a new kernel object over one range, and checks it.
func locate(t *harness.T, program harness.Program, name string, r ndRange) cl.Vec {
	return newLocator(t, newKernel(t, program, name), r).launch(t, r)()
}
