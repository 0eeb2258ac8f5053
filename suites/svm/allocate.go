package svm

import (
	"cmp"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/queries"
)

var (
	alignment = harness.NewAxis("alignment",
		harness.V("default", 0), harness.V("1", 1), harness.V("2", 2), harness.V("4", 4), harness.V("8", 8), harness.V("16", 16),
		harness.V("32", 32), harness.V("64", 64), harness.V("128", 128, harness.Int64),
	)
	allocationSize = harness.Plain("size", 1, 3, 24, 128, 1000, 4096, 65537, 1<<20+8)
)

func mustBeAligned(address cl.Pointer, to int) {
	if rest := int(address % cl.Pointer(to)); rest != 0 {
		harness.FailValuef(uintptr(address), harness.IsMultipleOf, uintptr(to), "the allocation is not aligned\nit starts %d bytes past a multiple of %d", rest, to)
	}
}

// allocateAligned makes several allocations, as one may be aligned by chance.
func allocateAligned(t *harness.T, m *command.Allocator, r *command.Request) {
	var places []command.Place
	for range max(2, min(6, 1<<16/r.Size)) {
		places = append(places, m.NewBy(t, r))
		mustBeAligned(places[len(places)-1].Address(), cmp.Or(r.Alignment, largestType(t.Device)))
	}
	checkAll(t, places)
}

var _ = addForBoth(func(f *family) harness.Test {
	return harness.Test{
		Name:  "allocate",
		Rule:  harness.Rule{Call: f.allocating(), Text: "gives memory of the size, with the alignment or by default that of the largest data type"},
		Axes:  harness.Axes{f.allocated, alignment, allocationSize},
		Where: func(c harness.Case) bool { return allocationSize.Of(c) < 1<<16 || alignment.Of(c)%64 == 0 },
		Clause: func(c harness.Case) harness.Rule {
			return harness.Rule{Call: f.allocated.Of(c).Call, Text: c.Test().Rule.Text}
		},
		Run: func(t *harness.T) {
			m := f.allocated.Of(t)
			r := m.Request(t, allocationSize.Of(t))
			r.Alignment = alignment.Of(t)
			allocateAligned(t, m, r)
		},
	}
})

var (
	anyAllocator = axes.Of("memory", slices.Concat(shared.allocators[:3], unified.allocators[:3]), func(m *command.Allocator) harness.Value[*command.Allocator] {
		return harness.V(map[command.Kind]string{command.Unified: unified.prefix}[m.Kind]+m.Name, m, m.Needs...)
	})
	beyond = harness.Plain("alignment", 4096, 1<<16)
)

var _ = add(harness.Test{
	Name: "allocate_overaligned",
	Rule: harness.Rule{Call: spec.Calls(shared.allocating(), unified.allocating()), Text: "either fails or honours an alignment above that of the largest data type"},
	Axes: harness.Axes{anyAllocator, beyond},
	Clause: func(c harness.Case) harness.Rule {
		return harness.Rule{Call: anyAllocator.Of(c).Call, Text: c.Test().Rule.Text}
	},
	Run: func(t *harness.T) {
		m := anyAllocator.Of(t)
		r := m.Request(t, 100)
		r.Alignment = beyond.Of(t)
		for range 8 {
			var address cl.Pointer
			if t.Invalid(func() (err error) { address, err = m.Allocate(r); return err }) == nil {
				mustBeAligned(address, r.Alignment)
			}
		}
	},
})

var _ = shared.add(shared.op.Test("works on memory with any access flags, which bind only kernels", harness.Test{
	Name:  "access",
	Rule:  harness.Rule{Spec: spec.SharedFlags},
	Axes:  harness.Axes{shared.op, axes.KernelAccess, shared.allocated},
	Where: func(c harness.Case) bool { return shared.op.Of(c).AllowedBy(axes.KernelAccess.Of(c)) },
	Run: func(t *harness.T) {
		m := shared.allocated.Of(t)
		r := m.Request(t, 512)
		r.Flags = r.Flags&^command.KernelAccess | axes.KernelAccess.Of(t)
		shared.check(t, shared.op.Of(t), m.NewBy(t, r).Range(64, 256))
	},
}))

var _ = addForBoth(func(f *family) harness.Test {
	return harness.Test{
		Name: "allocate_many",
		Rule: harness.Rule{Call: f.allocating(), Text: "gives memory that no other allocation shares, while others come and go"},
		Axes: harness.Axes{f.allocated},
		Run: func(t *harness.T) {
			var live []command.Place
			t.PoisonFreedMemory(func() {
				for round := range 150 {
					live = append(live, f.allocated.Of(t).New(t, t.Fixed.Between(1, 1<<t.Fixed.Between(1, 13))))
					if round%3 == 2 {
						i := t.Fixed.Intn(len(live))
						t.Must(live[i].Allocation().Release())
						live = slices.Delete(live, i, i+1)
					}
				}
			})
			checkAll(t, live)
		},
	}
})

var _ = addForBoth(func(f *family) harness.Test {
	return harness.Test{
		Name: "threads",
		Rule: harness.Rule{Call: f.allocating(), Text: "may be called from several threads at once, each of which uses and frees its own memory", Spec: spec.HostThreads},
		Axes: harness.Axes{f.allocated},
		Run: func(t *harness.T) {
			t.Parallel(4, func(t *harness.T, _ int) {
				for range 20 {
					p := f.allocated.Of(t).New(t, t.Fixed.Between(1, 2000))
					use(t, p)
					t.Must(t.Queue().Finish())
					t.Must(p.Allocation().Release())
				}
			})
		},
	}
})

var allocationFlags = harness.NewAxis[[]cl.MemProperty]("properties",
	harness.V("null", []cl.MemProperty(nil)),
	harness.V("empty", []cl.MemProperty{0}),
	harness.V("no_flags", withFlags(0)),
	harness.V("write_combined", withFlags(cl.MemAllocWriteCombinedINTEL)),
	harness.V("on_device", withFlags(cl.MemAllocInitialPlacementDeviceINTEL)),
	harness.V("on_host", withFlags(cl.MemAllocInitialPlacementHostINTEL|cl.MemAllocWriteCombinedINTEL)),
)

func withFlags(flags cl.AllocFlags) []cl.MemProperty {
	return []cl.MemProperty{cl.MemProperty(cl.InfoMemAllocFlagsINTEL), cl.MemProperty(flags), 0}
}

func flagsIn(properties []cl.MemProperty) cl.AllocFlags {
	if len(properties) < 2 {
		return 0
	}
	return cl.AllocFlags(properties[1])
}

var _ = unified.add(harness.Test{
	Name: "properties",
	Rule: harness.Rule{Call: unified.allocating(), Text: "takes the flags that suit it, and CL_MEM_ALLOC_FLAGS_INTEL then gives them"},
	Axes: harness.Axes{unified.allocated, allocationFlags},
	Where: func(c harness.Case) bool {
		return flagsIn(allocationFlags.Of(c))&^cl.MemAllocWriteCombinedINTEL == 0 || unified.allocated.Of(c) == command.SharedAllocations
	},
	Run: func(t *harness.T) {
		m := unified.allocated.Of(t)
		r := m.Request(t, 500)
		r.Properties = allocationFlags.Of(t)
		if len(r.Properties) > 1 && flagsIn(r.Properties) == 0 {
			t.AdvisoryFromHere("the extension does not say that a combination of flags may be empty")
		}
		p := m.NewBy(t, r)
		queries.Expect(t, r.Through.MemAllocInfo(r.Context, p.Address(), cl.InfoMemAllocFlagsINTEL), flagsIn(r.Properties))
		t.Check(p)
	},
})

var _ = unified.add(harness.Test{
	Name: "null_errcode",
	Rule: harness.Rule{Call: unified.allocating(), Text: "takes NULL as errcode_ret"},
	Axes: harness.Axes{unified.allocated},
	Run: func(t *harness.T) {
		var p command.Place
		m := unified.allocated.Of(t)
		r := m.Request(t, 500)
		cl.WithoutErrcode(func() { p = m.NewBy(t, r) })
		t.Check(p)
	},
})

var _ = unified.add(harness.Test{
	Name:  "shared_without_device",
	Rule:  harness.Rule{Call: "clSharedMemAllocINTEL", Text: "without a device gives memory that the host can use, and that has no device"},
	Needs: command.SharedAllocations.Needs,
	Run: func(t *harness.T) {
		r := command.SharedAllocations.Request(t, 500)
		r.Device = 0
		address := harness.Must(command.SharedAllocations.Allocate(r))
		want := t.Randomize(address.Bytes(r.Size))
		queries.Expect(t, r.Through.MemAllocInfo(r.Context, address, cl.InfoMemAllocTypeINTEL), cl.MemTypeSharedINTEL)
		t.Compare("the allocation", address.Bytes(r.Size), want)
		queries.Expect[cl.Device](t, r.Through.MemAllocInfo(r.Context, address, cl.InfoMemAllocDeviceINTEL), 0)
	},
})
