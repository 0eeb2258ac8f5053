package command

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/model"
)

// SharedMemory is what the kind [Shared] needs.
var SharedMemory = Feature("shared virtual memory", harness.Needs{harness.OpenCL(2, 0)}, cl.InfoDeviceSVMCapabilities, cl.DeviceSVMCoarseGrainBuffer)

// shared is an allocation of shared virtual memory, with the bytes that it must hold.
type shared struct {
	address cl.Pointer
	want    []byte
}

// newShared returns memory that the case has to free.
func newShared(t *harness.T, size int) Place {
	data := t.Host(size)
	s := &shared{harness.Must(t.Context().SVMAlloc(cl.MemReadWrite, size, 0)), data.Want}
	t.Must(t.Queue().SVMMemcpy(true, s.address, cl.PointerTo(data.Bytes), size))
	return Place{Kind: Shared, Bytes: s.address.Bytes(size), Want: model.Of(s.want), Whole: s}
}

func (s *shared) Check(t *harness.T) {
	got := t.Host(len(s.want)).Bytes
	t.Helper(func() { t.Must(t.Queue().SVMMemcpy(true, cl.PointerTo(got), s.address, len(got))) })
	t.Compare("the shared virtual memory", got, s.want)
}

// The commands on shared virtual memory.
var (
	SVMMemcpy = add(Command{ // either side may be of either kind
		Name: "svm_memcpy", Call: "clEnqueueSVMMemcpy", Event: cl.CommandSVMMemcpy, From: Shared, To: Host, CanBlock: true, Effect: model.Copy,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			return q.SVMMemcpy(a.Blocking, a.Dst.address(), a.Src.address(), a.Size, e)
		},
	})
	SVMMemFill = add(Command{
		Name: "svm_fill", Call: "clEnqueueSVMMemFill", Event: cl.CommandSVMMemfill, From: Pattern, To: Shared, Effect: model.Fill,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			return q.SVMMemFill(a.Dst.address(), a.Src.Bytes, a.Size, e)
		},
	})
	SVMMap = add(Command{
		Name: "svm_map", Call: "clEnqueueSVMMap", Event: cl.CommandSVMMap, To: Shared, Role: Maps, CanBlock: true,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			a.Mapped = a.Dst.address()
			return q.SVMMap(a.Blocking, a.MapFlags, a.Mapped, a.Size, e)
		},
	})
	SVMUnmap = add(Command{
		Name: "svm_unmap", Call: "clEnqueueSVMUnmap", Event: cl.CommandSVMUnmap, To: Shared, Role: Unmaps,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error { return q.SVMUnmap(a.Mapped, e) },
	})
	SVMMigrateMem = add(Command{ // before OpenCL 3.0 its command type is open
		Name: "svm_migrate", Call: "clEnqueueSVMMigrateMem", Event: cl.CommandSVMMigrateMem, Needs: harness.Needs{harness.OpenCL(3, 0)}, To: Shared, Role: Migrates,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			return q.SVMMigrateMem([]cl.Pointer{a.Dst.address()}, a.MigrationFlags, e)
		},
	})
	SVMFree = add(Command{
		Name: "svm_free", Call: "clEnqueueSVMFree", Event: cl.CommandSVMFree, To: Shared, Role: Frees,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error { return q.SVMFree([]cl.Pointer{a.Dst.address()}, e) },
	})
)
