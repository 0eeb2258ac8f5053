package command

import (
	"cmp"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/internal/model"
)

// unified returns an allocation of the call, through which its extension is reached.
func (a *Args) unified() *Allocation { return cmp.Or(a.Dst.Allocation(), a.Src.Allocation()) }

func usmMemcpy(name string, from, to Kind) *Command {
	return add(Command{
		Name: name, Call: "clEnqueueMemcpyINTEL", Promise: copiesPointers, Since: 3,
		Event: cl.CommandMemcpyINTEL, From: from, To: to, CanBlock: true, Effect: model.Copy,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			return a.unified().Through.Memcpy(q, a.Blocking, a.Dst.Address(), a.Src.Address(), a.Size, e)
		},
	})
}

// The commands of cl_intel_unified_shared_memory. clEnqueueMemAdviseINTEL is not among them, as no advice is sure to be accepted.
var (
	USMRead  = usmMemcpy("usm_memcpy", Unified, Host)
	USMWrite = usmMemcpy("usm_write", Host, Unified)
	USMCopy  = usmMemcpy("usm_copy", Unified, Unified)
	USMFill  = add(Command{
		Name: "usm_fill", Call: "clEnqueueMemFillINTEL", Promise: fillsPointer, Since: 3, Event: cl.CommandMemfillINTEL, From: Pattern, To: Unified, Effect: model.Fill,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			return a.unified().Through.MemFill(q, a.Dst.Address(), a.Src.Bytes, a.PatternSize, a.Size, e)
		},
	})
	USMMigrate = add(Command{
		Name: "usm_migrate", Call: "clEnqueueMigrateMemINTEL", Promise: "keeps the contents of the allocation", Since: 3,
		Event: cl.CommandMigratememINTEL, To: Migratable, Role: Migrates,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			flags := a.MigrationFlags
			if flags == 0 && a.unified().device.Revision(cl.USM) < cl.MakeVersion(1, 2, 0) { // which first allows no flags
				flags = cl.MigrateMemObjectHost
			}
			return a.unified().Through.MigrateMem(q, a.Dst.Address(), a.Size, flags, e)
		},
	})
	USMKernel = add(Command{
		Name: "usm_kernel", Call: NDRangeKernel.Call, Promise: usesPointers, Since: 3,
		Event: cl.CommandNdrangeKernel, From: Unified, To: Unified, Kernel: AddOneAt, Effect: addOne, Enqueue: enqueueNDRange,
	})
)
