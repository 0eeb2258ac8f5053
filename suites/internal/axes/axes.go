// Package axes has the axes that apply to every transfer call, and the code that honours them.
package axes

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

// Flags is each way in which a memory object can relate to host memory.
var Flags = harness.NewAxis("flags",
	harness.V("none", cl.MemFlags(0)),
	harness.V("alloc_host_ptr", cl.MemAllocHostPtr),
	harness.V("copy_host_ptr", cl.MemCopyHostPtr),
	harness.V("alloc_copy_host_ptr", cl.MemAllocHostPtr|cl.MemCopyHostPtr),
	harness.V("use_host_ptr", cl.MemUseHostPtr),
)

// KernelAccess is what kernels may do with a memory object.
var KernelAccess = harness.NewAxis("kernel",
	harness.V("default", cl.MemFlags(0)),
	harness.V("read_write", cl.MemReadWrite),
	harness.V("read_only", cl.MemReadOnly),
	harness.V("write_only", cl.MemWriteOnly),
)

// HostAccess is what the host may do with a memory object.
var HostAccess = harness.NewAxis("host",
	harness.V("default", cl.MemFlags(0)),
	harness.V("read_only", cl.MemHostReadOnly, harness.OpenCL(1, 2)),
	harness.V("write_only", cl.MemHostWriteOnly, harness.OpenCL(1, 2)),
	harness.V("no_access", cl.MemHostNoAccess, harness.OpenCL(1, 2)),
)

// MapFlags is each valid combination of map flags.
var MapFlags = harness.NewAxis("map",
	harness.V("read", cl.MapRead),
	harness.V("write", cl.MapWrite),
	harness.V("read_write", cl.MapRead|cl.MapWrite),
	harness.V("invalidate", cl.MapWriteInvalidateRegion, harness.OpenCL(1, 2)),
)

// MigrationFlags is each migration that keeps the contents.
var MigrationFlags = harness.NewAxis("to",
	harness.V("device", cl.MigrationFlags(0)),
	harness.V("host", cl.MigrateMemObjectHost),
)

// HostPointer is where in a page the host memory of a transfer starts.
var HostPointer = harness.NewAxis("ptr",
	harness.V("page", 0),
	harness.V("odd", 1),
	harness.V("even", 34),
	harness.V("word", 4092),
)

// Errcode runs calls with or without an errcode_ret.
var Errcode = harness.NewAxis("errcode", harness.V("given", func(calls func()) { calls() }), harness.V("null", cl.WithoutErrcode))

// Host returns the host memory of a transfer, placed as the case's HostPointer says.
func Host(t *harness.T, size int) *harness.Host { return t.HostAt(size, HostPointer.OrFirst(t)) }

// Of makes the rows of a table into an axis.
func Of[Row, V any](name string, rows []Row, value func(Row) harness.Value[V]) *harness.Axis[V] {
	values := make([]harness.Value[V], len(rows))
	for i, row := range rows {
		values[i] = value(row)
	}
	return harness.NewAxis(name, values...)
}
