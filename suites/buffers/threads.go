package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/destruction"
)

const threadCount = 4

var (
	ownQueue     = harness.NewAxis("queues", harness.V("one_each", true), harness.V("shared", false))
	threadObject = ownOrSub.Named("object").Implicit()
)

// Kernels are left out, as clSetKernelArg is not thread-safe.
var _ = add(transferOperation.Test("is thread-safe: several threads may call it at once, each on its own buffer", harness.Test{
	Name:  "threads",
	Rule:  harness.Rule{Spec: spec.HostThreads},
	Axes:  harness.Axes{transferOperation, ownQueue, threadObject},
	Where: func(c harness.Case) bool { return ownQueue.Of(c) || threadObject.NameOf(c) == "buffer" },
	Run: func(t *harness.T) {
		const rounds, size = 8, 12 * kib
		t.Parallel(threadCount, func(t *harness.T, thread int) {
			queue := t.Queue()
			if ownQueue.Of(t) {
				queue = t.NewQueue(0)
			}
			buffer := threadObject.Of(t)(t, cl.MemCopyHostPtr, size+page)
			for round := range rounds {
				perform(t, queue, transferOperation.Of(t), within(buffer, 64*(round+thread), size))
			}
			t.Check(buffer)
		})
	},
}))

var _ = add(harness.Test{
	Name: "threads_retain",
	Rule: harness.Rule{Call: "clRetainMemObject, clReleaseMemObject, clCreateSubBuffer", Spec: spec.HostThreads, Text: "keeps count when several threads use one buffer"},
	Run: func(t *harness.T) {
		buffer := t.Buffer(cl.MemCopyHostPtr, 1000)
		destroyed := destruction.Of(t, "the buffer", buffer.Mem)
		t.Parallel(threadCount, func(t *harness.T, _ int) {
			for range 100 {
				t.Must(buffer.Mem.Retain())
				t.Must(t.SubBuffer(buffer, 0, 0, 100).Mem.Release())
				t.Must(buffer.Mem.Release())
			}
		})
		destroyed.MustWait("the program still held a reference")
		t.Check(buffer)
		t.Must(buffer.Mem.Release())
		destroyed.MustCome()
	},
})
