package command

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/model"
	"github.com/clconform/clconform/kernels"
)

const (
	copiesPointers = "copies size bytes from src_ptr to dst_ptr, and changes nothing else"
	fillsPointer   = "writes the pattern to size bytes from the pointer on, and nowhere else"
	usesPointers   = "loads from and stores to the addresses that are its arguments, and changes nothing else"
)

func svmMemcpy(name string, from, to Kind, since int) *Command {
	return add(Command{
		Name: name, Call: "clEnqueueSVMMemcpy", Promise: copiesPointers, Since: since,
		Event: cl.CommandSVMMemcpy, From: from, To: to, CanBlock: true, Effect: model.Copy,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			return q.SVMMemcpy(a.Blocking, a.Dst.Address(), a.Src.Address(), a.Size, e)
		},
	})
}

// AddOneAt is [AddOne] with pointers to the places themselves. Either side may be a buffer instead.
var AddOneAt = &Kernel{harness.Program{Source: kernels.Pointers}, "add_one_at", func(a *Args) (int, []any) {
	items, values := AddOne.Bind(a)
	for i, p := range []Place{a.Src, a.Dst} {
		if p.Kind != Buffer {
			values[2*i], values[2*i+1] = p.Argument(), uint32(0)
		}
	}
	return items, values
}}

// The commands on shared virtual memory.
var (
	SVMMemcpy  = svmMemcpy("svm_memcpy", Shared, Host, 0)
	SVMWrite   = svmMemcpy("svm_write", Host, Shared, 3)
	SVMCopy    = svmMemcpy("svm_copy", Shared, Shared, 3)
	SVMMemFill = add(Command{
		Name: "svm_fill", Call: "clEnqueueSVMMemFill", Promise: fillsPointer, Event: cl.CommandSVMMemfill, From: Pattern, To: Shared, Effect: model.Fill,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			return q.SVMFill(a.Dst.Address(), a.Src.Bytes, a.PatternSize, a.Size, e)
		},
	})
	SVMMap = add(Command{
		Name: "svm_map", Call: "clEnqueueSVMMap", Promise: "lets the host see the current bytes of the region, and what is stored there stays",
		Event: cl.CommandSVMMap, To: Shared, Role: Maps, CanBlock: true,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			a.Mapped = a.Dst.Address()
			return q.SVMMap(a.Blocking, a.MapFlags, a.Mapped, a.Size, e)
		},
	})
	SVMUnmap = add(Command{
		Name: "svm_unmap", Call: "clEnqueueSVMUnmap", Promise: "lets the device see what the host wrote to the region, and changes nothing else",
		Event: cl.CommandSVMUnmap, To: Shared, Role: Unmaps,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error { return q.SVMUnmap(a.Mapped, e) },
	})
	SVMMigrateMem = add(Command{ // before OpenCL 3.0 its command type is open
		Name: "svm_migrate", Call: "clEnqueueSVMMigrateMem", Promise: "keeps the contents of the allocation",
		Event: cl.CommandSVMMigrateMem, Needs: harness.Needs{harness.OpenCL(3, 0)}, To: Shared, Role: Migrates,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			if a.Size == len(a.Dst.Bytes) {
				return q.SVMMigrateMem([]cl.Pointer{a.Dst.Address()}, a.MigrationFlags, e)
			}
			return q.SVMMigrate(1, []cl.Pointer{a.Dst.Address()}, []int{a.Size}, a.MigrationFlags, e)
		},
	})
	SVMFree = add(Command{
		Name: "svm_free", Call: "clEnqueueSVMFree", Event: cl.CommandSVMFree, To: Shared, Role: Frees,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error { return q.SVMFree([]cl.Pointer{a.Dst.Address()}, e) },
	})
	SVMKernel = add(Command{
		Name: "svm_kernel", Call: NDRangeKernel.Call, Promise: usesPointers, Since: 3,
		Event: cl.CommandNdrangeKernel, From: Shared, To: Shared, Kernel: AddOneAt, Effect: addOne, Enqueue: enqueueNDRange,
	})
)
