package svm

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/operation"
)

type mistake = negative.Mistake[negative.Enqueue]

func bad(name, when string, apply func(*negative.Enqueue)) mistake {
	return negative.BadValue(name, when, func(_ *harness.T, a *negative.Enqueue) { apply(a) })
}

// errorsOf describes a command with its own mistakes. The context suite has those in its queue and its wait list.
// The model gets no effect, and a valid call has memory of its own.
func errorsOf(name string, c *command.Command, mistakes ...mistake) negative.Call[negative.Enqueue] {
	idle := *c
	idle.Effect = nil
	call := negative.OfOperation(operation.To(c, name), func(t *harness.T, a *negative.Enqueue) {
		whole := func(kind command.Kind) command.Place {
			p := kind.New(t, 1024)
			if p.Whole != nil {
				a.Unharmed = append(a.Unharmed, p.Whole)
			}
			if kind&(command.Allocated|command.Host) != 0 {
				return p.Range(256, 256)
			}
			return p
		}
		args := command.Args{Src: whole(c.From), Dst: whole(c.To), MapFlags: cl.MapRead}
		switch c.Role {
		case command.Unmaps:
			m := command.Map(t, args.Dst, cl.MapRead).Block(t.Queue())
			args = m.Args
		case command.Maps:
			a.Settle = func() { idle.Plan(t, *a.Args).Conclude(t.Queue()) }
		}
		*a.Args = idle.Plan(t, args).Args
	})
	call.Mistakes = mistakes
	return call
}

func null(p *command.Place) { p.Bytes, p.Offset = nil, 0 }

// overlapping moves the destination of a copy into the source's allocation. Drivers that refuse that often mishandle the event.
func overlapping(name string, distance int, withEvent bool) mistake {
	return negative.If(name, "the source and the destination overlap", cl.ErrMemCopyOverlap, func(_ *harness.T, a *negative.Enqueue) {
		a.Dst = a.Src
		if a.Dst.Offset += distance; !withEvent {
			a.Events.Out = nil
		}
	})
}

var _ = addForBoth(func(f *family) harness.Test {
	return errorsOf("copy", f.copy,
		bad("null_src", "src_ptr is NULL", func(a *negative.Enqueue) { null(&a.Src) }),
		bad("null_dst", "dst_ptr is NULL", func(a *negative.Enqueue) { null(&a.Dst) }),
		overlapping("same_range", 0, false),
		overlapping("overlap_up", 100, false),
		overlapping("overlap_down", -100, false),
		overlapping("overlap_last_byte", 255, false),
		overlapping("overlap_first_byte", -255, false),
		overlapping("overlap_with_event", 16, true),
		negative.If("overlap_in_host_memory", "the source and the destination overlap", cl.ErrMemCopyOverlap, func(t *harness.T, a *negative.Enqueue) {
			host := t.Host(300)
			a.Src.Bytes, a.Src.Offset, a.Dst.Bytes, a.Dst.Offset, a.Events.Out, a.Blocking = host.Bytes, 0, host.Bytes, 20, nil, true
			a.Unharmed = append(a.Unharmed, host)
		}),
	).Test()
})

var _ = addForBoth(func(f *family) harness.Test {
	pattern := func(name, when string, patternSize, offset, size int) mistake {
		return negative.BadValue(name, when, func(t *harness.T, a *negative.Enqueue) {
			a.Src.Bytes, a.PatternSize, a.Size = t.Host(256).Bytes, patternSize, size
			// The pointer is a multiple of any size, so that there is only one mistake.
			a.Dst.Offset = offset + int(-cl.PointerTo(a.Dst.Bytes)%256)
			if patternSize > 0 && offset == 0 {
				a.Dst.Offset = (patternSize - int(cl.PointerTo(a.Dst.Bytes)%cl.Pointer(patternSize))) % patternSize
			}
		})
	}
	const misaligned, odd, ragged = "the pointer is not aligned to the pattern", "the pattern's size is not a power of two", "the size is not a multiple of the pattern's"
	return errorsOf("fill", f.fill,
		bad("null_pointer", "the pointer is NULL", func(a *negative.Enqueue) { null(&a.Dst) }),
		bad("null_pattern", "the pattern is NULL", func(a *negative.Enqueue) { a.Src.Bytes = nil }),
		pattern("misaligned_2", misaligned, 2, 1, 64),
		pattern("misaligned_4", misaligned, 4, 2, 64),
		pattern("misaligned_16", misaligned, 16, 8, 64),
		pattern("misaligned_64", misaligned, 64, 32, 128),
		pattern("pattern_0", "the pattern's size is 0", 0, 0, 64),
		pattern("pattern_3", odd, 3, 0, 96),
		pattern("pattern_12", odd, 12, 0, 96),
		pattern("pattern_96", odd, 96, 0, 192),
		pattern("pattern_256", "the pattern is larger than any data type", 256, 0, 256),
		pattern("size_ragged", ragged, 4, 0, 66),
		pattern("size_ragged_64", ragged, 64, 0, 96),
		pattern("size_short", ragged, 16, 0, 8),
	).Test()
})

func badMapFlags(name string, flags cl.MapFlags) mistake {
	return bad(name, "the flags are not valid", func(a *negative.Enqueue) { a.MapFlags = flags })
}

var unknownMigration = bad("unknown_flag", "the flags are not valid", func(a *negative.Enqueue) { a.MigrationFlags = 1 << 20 })

var _ = shared.add(
	errorsOf("map", command.SVMMap,
		bad("null_pointer", "the pointer is NULL", func(a *negative.Enqueue) { null(&a.Dst) }),
		bad("size_zero", "the size is 0", func(a *negative.Enqueue) { a.Size = 0 }),
		badMapFlags("unknown_flag", cl.MapRead|1<<20),
		badMapFlags("invalidate_and_read", cl.MapWriteInvalidateRegion|cl.MapRead),
		badMapFlags("invalidate_and_write", cl.MapWriteInvalidateRegion|cl.MapWrite),
	).Test(),
	errorsOf("unmap", command.SVMUnmap, bad("null_pointer", "the pointer is NULL", func(a *negative.Enqueue) { a.Mapped = 0 })).Test(),
)

var _ = unified.add(errorsOf("migrate", command.USMMigrate, unknownMigration).Test())

// list is the arguments of a command that takes several allocations.
type list struct {
	queue    cl.Queue
	places   []command.Place
	count    int
	pointers []cl.Pointer
	sizes    []int
	flags    cl.MigrationFlags
}

func listErrors(name string, c *command.Command, invoke func(*list, cl.Events) error, own ...negative.Mistake[list]) harness.Test {
	return negative.Call[list]{
		Name: name + "_errors", Func: c.Call, Needs: c.Needs,
		Valid: func(t *harness.T) *list {
			places := several(t, command.CoarseGrained, 2, 256)
			return &list{t.Queue(), places, len(places), addressesOf(places, 0), []int{256, 256}, 0}
		},
		Invoke:   func(a *list) error { return invoke(a, cl.Events{Out: new(cl.Event)}) },
		Settle:   func(t *harness.T, _ *list) { t.Must(t.Queue().Finish()) },
		Unharmed: func(t *harness.T, a *list) { checkAll(t, a.places) },
		Mistakes: append(own,
			negative.BadValue("count_zero", "there is a list and its length is 0", func(_ *harness.T, a *list) { a.count = 0 }),
			negative.BadValue("null_list", "the list is NULL and its length is not 0", func(_ *harness.T, a *list) { a.pointers = nil })),
	}.Test()
}

func outside(name string, apply func(*harness.T, *list)) negative.Mistake[list] {
	return negative.BadValue(name, "a range is not within an allocation of clSVMAlloc", apply)
}

var _ = shared.add(
	listErrors("enqueue_free", command.SVMFree, func(a *list, e cl.Events) error { return a.queue.SVMFreeBy(a.count, a.pointers, nil, e) }),
	listErrors("migrate", command.SVMMigrateMem, func(a *list, e cl.Events) error { return a.queue.SVMMigrate(a.count, a.pointers, a.sizes, a.flags, e) },
		negative.BadValue("no_list", "there is no list", func(_ *harness.T, a *list) { a.count, a.pointers, a.sizes = 0, nil, nil }),
		negative.BadValue("unknown_flag", "the flags are not valid", func(_ *harness.T, a *list) { a.flags = 1 << 20 }).ListedFrom(3, 1),
		outside("first_too_long", func(_ *harness.T, a *list) { a.sizes[0]++ }).OutOfBounds(),
		outside("last_too_long", func(_ *harness.T, a *list) { a.sizes[1]++ }).OutOfBounds(),
		outside("past_the_end", func(_ *harness.T, a *list) { a.pointers[1] += 128 }).OutOfBounds(),
		outside("null_in_list", func(_ *harness.T, a *list) { a.pointers[1] = 0 }),
		outside("host_memory", func(t *harness.T, a *list) { a.pointers[0] = cl.PointerTo(t.Host(256).Bytes) })),
)

var unsupported = operation.Set{
	operation.To(command.SVMMemcpy, "memcpy"), operation.To(command.SVMMemFill, "fill"), operation.To(command.SVMMap, "map"),
	operation.To(command.SVMUnmap, "unmap"), operation.To(command.SVMMigrateMem, "migrate"), operation.To(command.SVMFree, "free"),
}

var _ = add(func() harness.Test {
	op := axes.Of("op", unsupported, func(op operation.Operation) harness.Value[operation.Operation] { return harness.V(op.Name, op) })
	return harness.Test{
		Name:  "unsupported",
		Rule:  harness.Rule{Call: spec.Calls(unsupported.Calls(), "clSVMAlloc"), Text: "gives CL_INVALID_OPERATION, or NULL, on a device without shared virtual memory"},
		Needs: harness.Needs{harness.OpenCL(3, 0), without(command.SharedMemory)},
		Axes:  harness.Axes{op},
		Run: func(t *harness.T) {
			negative.Refuse(t, func() error { return negative.ErrorOf(t.Context().SVMAlloc(cl.MemReadWrite, 64, 0)) }, cl.ErrNullResult)
			s := op.Of(t).Plan(t, command.Args{Src: command.Host.New(t, 4), Dst: command.Host.New(t, 4), MapFlags: cl.MapRead})
			s.Mapped = s.Dst.Address()
			codes := []cl.Error{cl.ErrInvalidOperation}
			if s.Role == command.Migrates { // the memory is not from clSVMAlloc
				codes = append(codes, cl.ErrInvalidValue)
			}
			negative.Refuse(t, func() error { return s.Enqueue(t.Queue(), &s.Args, cl.Events{}) }, codes...)
		},
	}
}())
