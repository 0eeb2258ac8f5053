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
	handleErrors("info", infoCall, func(a *handleArgs) error { return negative.ErrorOf(cl.Value[int](a.mem.Info(a.query))) },
		negative.BadValue("unknown_name", "param_name is unknown", func(_ *harness.T, a *handleArgs) { a.query = 0x7fff }),
		negative.BadValue("image_name", "param_name belongs to another call", func(_ *harness.T, a *handleArgs) { a.query = cl.MemInfo(cl.InfoImageWidth) })),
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

func mappedBuffer(t *harness.T) *command.Step {
	return mapNow(t, within(t.Buffer(cl.MemCopyHostPtr, validSize), 64, 256), cl.MapRead)
}

func notMapped(name, what string, apply func(*harness.T, *transfer)) mistake {
	return negative.BadValue(name, "mapped_ptr is "+what, apply)
}

var _ = add(negative.OfOperation(unmap, func(t *harness.T, a *transfer) {
	*a.Args = mappedBuffer(t).Args
	a.Unharmed = []harness.Checker{harness.CheckerFunc(func() { // the clean-up unmaps
		t.AdvisoryFromHere("the specification does not say that a mapping outlasts an unmap that is refused")
	})}
}, []mistake{
	negative.If("buffer_null", "memobj is NULL", cl.ErrInvalidMemObject, func(_ *harness.T, a *transfer) { a.Dst.Mem = 0 }),
	negative.If("buffer_foreign", "memobj belongs to another context", cl.ErrInvalidContext, func(t *harness.T, a *transfer) {
		t.InForeignContext(func() { *a.Args = mappedBuffer(t).Args })
	}),
	notMapped("ptr_null", "NULL", func(_ *harness.T, a *transfer) { a.Mapped = 0 }),
	notMapped("ptr_unknown", "not from a map", func(t *harness.T, a *transfer) { a.Mapped = cl.PointerTo(t.Host(256).Bytes) }),
	notMapped("ptr_inside", "inside a mapping, not its start", func(_ *harness.T, a *transfer) { a.Mapped += 16 }),
	notMapped("ptr_of_other", "from a map of another buffer", func(t *harness.T, a *transfer) { a.Mapped = mappedBuffer(t).Mapped }),
}).Test())

var _ = add(negative.OfOperation(migrate, func(t *harness.T, a *transfer) {
	*a.Args = migration(t, []cl.Mem{command.Buffer.New(t, 64).Mem, command.Buffer.New(t, 64).Mem}, 0).Args
}, []mistake{
	negative.If("count_0", "num_mem_objects is 0", cl.ErrInvalidValue, func(_ *harness.T, a *transfer) { a.ObjectCount = 0 }),
	negative.If("null_list", "mem_objects is NULL", cl.ErrInvalidValue, func(_ *harness.T, a *transfer) { a.Objects = nil }),
	negative.If("unknown_flag", "flags has an unknown bit", cl.ErrInvalidValue, func(_ *harness.T, a *transfer) { a.MigrationFlags = 1 << 20 }),
	negative.BadValue("unknown_flag_and_host", "flags has an unknown bit beside a valid one",
		func(_ *harness.T, a *transfer) { a.MigrationFlags = cl.MigrateMemObjectHost | 1<<20 }),
	negative.BadValue("unknown_flag_and_undefined", "flags has an unknown bit beside a valid one",
		func(_ *harness.T, a *transfer) { a.MigrationFlags = cl.MigrateMemObjectContentUndefined | 1<<20 }),
	negative.If("first_null", "an object is NULL", cl.ErrInvalidMemObject, func(_ *harness.T, a *transfer) { a.Objects[0] = 0 }),
	negative.If("last_null", "an object is NULL", cl.ErrInvalidMemObject, func(_ *harness.T, a *transfer) { a.Objects[1] = 0 }),
	negative.If("last_foreign", "an object belongs to another context", cl.ErrInvalidContext, func(t *harness.T, a *transfer) { a.Objects[1] = foreignBuffer(t) }),
}).Test())
