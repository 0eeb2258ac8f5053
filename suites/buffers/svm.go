package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/destruction"
	"github.com/clconform/clconform/suites/internal/queries"
)

var _ = add(harness.Test{
	Name:  "create_on_svm",
	Rule:  harness.Rule{Call: "clCreateBuffer", Text: "takes memory from clSVMAlloc as storage, and CL_MEM_USES_SVM_POINTER then says so"},
	Needs: harness.Needs{command.SharedMemory},
	Axes:  harness.Axes{throughSub},
	Run: func(t *harness.T) {
		size := 2 * t.Device.Align
		memory := harness.Must(t.Context().SVMAlloc(cl.MemReadWrite, size, 0))
		mems := []cl.Mem{harness.Must(t.Context().CreateBuffer(cl.MemUseHostPtr, size, memory.Bytes(size)))}
		destroyed := destruction.Of(t, "the buffer", mems[0])
		if throughSub.Of(t) {
			mems = append(mems, harness.Must(mems[0].CreateSubBuffer(0, cl.BufferCreateTypeRegion, &cl.Region{Origin: size / 2, Size: size / 2})))
		}
		p := command.Window(mems[len(mems)-1], 0, make([]byte, size/2))
		perform(t, t.Queue(), write, p)
		perform(t, t.Queue(), read, p)
		queries.Expect[uint32](t, p.Mem.Info(cl.InfoMemUsesSVMPointer), 1)

		for _, mem := range mems {
			t.Must(mem.Release())
		}
		destroyed.MustCome()
		t.Context().SVMFree(memory)
	},
})
