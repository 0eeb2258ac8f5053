package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/negative"
)

var _ = add(
	handleErrors("retain", "clRetainMemObject", func(a *handleArgs) error { return a.mem.Retain() }),
	handleErrors("release", "clReleaseMemObject", func(a *handleArgs) error { return a.mem.Release() }),
	handleErrors("destructor", destructorCall, func(a *handleArgs) error { return a.mem.SetDestructorCallback(a.notify) },
		negative.If("null_callback", "pfn_notify is NULL", cl.ErrInvalidValue, func(_ *harness.T, a *handleArgs) { a.notify = nil })),
)

type handleArgs struct {
	mem    cl.Mem
	notify func(cl.Mem)
	query  cl.MemInfo
}

func validHandle(t *harness.T) *handleArgs {
	return &handleArgs{t.Buffer(cl.MemCopyHostPtr, 64).Mem, func(cl.Mem) {}, cl.InfoMemSize}
}

var nullHandle = negative.If("null", "memobj is NULL", cl.ErrInvalidMemObject, func(_ *harness.T, a *handleArgs) { a.mem = 0 })

func handleErrors(name, call string, invoke func(*handleArgs) error, more ...negative.Mistake[handleArgs]) harness.Test {
	return negative.Call[handleArgs]{Name: name + "_errors", Func: call, Valid: validHandle, Invoke: invoke, Mistakes: append(more, nullHandle)}.Test()
}

var _ = add(negative.Call[handleArgs]{
	Name: "info_errors", Func: infoCall, Valid: validHandle,
	Invoke: func(a *handleArgs) error {
		_, err := cl.Value[int](a.mem.Info(a.query))
		return err
	},
	Mistakes: []negative.Mistake[handleArgs]{
		nullHandle,
		negative.If("unknown_name", "param_name is unknown", cl.ErrInvalidValue, func(_ *harness.T, a *handleArgs) { a.query = 0x7fff }),
		negative.If("image_name", "param_name belongs to another call", cl.ErrInvalidValue, func(_ *harness.T, a *handleArgs) { a.query = cl.MemInfo(cl.InfoImageWidth) }),
	},
}.Test())

type unmapArgs struct {
	negative.Enqueue
	mem     cl.Mem
	pointer cl.Pointer
}

func mappedBuffer(t *harness.T) *command.Step {
	return mapNow(t, within(t.Buffer(cl.MemCopyHostPtr, validSize), 64, 256), cl.MapRead)
}

func notMapped(name, what string, apply func(*harness.T, *unmapArgs)) negative.Mistake[unmapArgs] {
	return negative.If(name, "mapped_ptr is "+what, cl.ErrInvalidValue, apply)
}

var _ = add(negative.Call[unmapArgs]{
	Name: "unmap_errors", Func: unmap.Call, Settle: negative.Finish[unmapArgs],
	Valid: func(t *harness.T) *unmapArgs {
		m := mappedBuffer(t)
		return &unmapArgs{negative.ValidEnqueue(t), m.Dst.Mem, m.Mapped}
	},
	Invoke: func(a *unmapArgs) error { return a.Queue.Unmap(a.mem, a.pointer, a.Events) },
	Unharmed: func(t *harness.T, _ *unmapArgs) { // the clean-up unmaps
		t.AdvisoryFromHere("the specification does not say that a mapping outlasts an unmap that is refused")
	},
	Mistakes: append(negative.EnqueueMistakes[unmapArgs](),
		negative.If("buffer_null", "memobj is NULL", cl.ErrInvalidMemObject, func(_ *harness.T, a *unmapArgs) { a.mem = 0 }),
		negative.If("buffer_foreign", "memobj belongs to another context", cl.ErrInvalidContext, func(t *harness.T, a *unmapArgs) {
			t.InForeignContext(func() {
				m := mappedBuffer(t)
				a.mem, a.pointer = m.Dst.Mem, m.Mapped
			})
		}),
		notMapped("ptr_null", "NULL", func(_ *harness.T, a *unmapArgs) { a.pointer = 0 }),
		notMapped("ptr_unknown", "not from a map", func(t *harness.T, a *unmapArgs) { a.pointer = cl.PointerTo(t.Host(256).Bytes) }),
		notMapped("ptr_inside", "inside a mapping, not its start", func(_ *harness.T, a *unmapArgs) { a.pointer += 16 }),
		notMapped("ptr_of_other", "from a map of another buffer", func(t *harness.T, a *unmapArgs) { a.pointer = mappedBuffer(t).Mapped }),
	),
}.Test())

type migrateArgs struct {
	negative.Enqueue
	count int
	mems  []cl.Mem
	flags cl.MigrationFlags
}

var _ = add(negative.Call[migrateArgs]{
	Name: "migrate_errors", Func: migrate.Call, Needs: migrate.Needs, Settle: negative.Finish[migrateArgs],
	Valid: func(t *harness.T) *migrateArgs {
		return &migrateArgs{negative.ValidEnqueue(t), 2, []cl.Mem{t.Buffer(cl.MemCopyHostPtr, 64).Mem, t.Buffer(cl.MemCopyHostPtr, 64).Mem}, 0}
	},
	Invoke: func(a *migrateArgs) error { return a.Queue.Migrate(a.count, a.mems, a.flags, a.Events) },
	Mistakes: append(negative.EnqueueMistakes[migrateArgs](),
		negative.If("count_0", "num_mem_objects is 0", cl.ErrInvalidValue, func(_ *harness.T, a *migrateArgs) { a.count = 0 }),
		negative.If("null_list", "mem_objects is NULL", cl.ErrInvalidValue, func(_ *harness.T, a *migrateArgs) { a.mems = nil }),
		negative.If("unknown_flag", "flags has an unknown bit", cl.ErrInvalidValue, func(_ *harness.T, a *migrateArgs) { a.flags = 1 << 20 }),
		negative.If("first_null", "an object is NULL", cl.ErrInvalidMemObject, func(_ *harness.T, a *migrateArgs) { a.mems[0] = 0 }),
		negative.If("last_null", "an object is NULL", cl.ErrInvalidMemObject, func(_ *harness.T, a *migrateArgs) { a.mems[1] = 0 }),
		negative.If("last_foreign", "an object belongs to another context", cl.ErrInvalidContext, func(t *harness.T, a *migrateArgs) { a.mems[1] = foreignBuffer(t) }),
	),
}.Test())
