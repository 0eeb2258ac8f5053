package svm

import (
	"sync/atomic"
	"unsafe"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/kernels"
)

var waiting = harness.NewAxis("sync",
	harness.V("finish", func(t *harness.T, s *command.Step) {
		s.Start(t.Queue(), cl.Events{})
		t.Must(t.Queue().Finish())
	}),
	harness.V("event", func(t *harness.T, s *command.Step) { t.Must(cl.Wait(s.Begin(t.Queue()))) }),
	harness.V("blocking", func(t *harness.T, s *command.Step) { s.Block(t.Queue()) }),
	harness.V("later_read", func(t *harness.T, s *command.Step) {
		buffer := command.Buffer.New(t, 4)
		s.Start(t.Queue(), cl.Events{})
		command.ReadBuffer.On(t, buffer, command.Host.New(t, 4)).Block(t.Queue())
	}),
)

// hostStores has the host overwrite a place with no command.
func hostStores(t *harness.T, p command.Place) {
	copy(p.Want.Bytes(), t.Randomize(p.Pointer()[:p.Len()]))
}

var _ = addForBoth(func(f *family) harness.Test {
	return f.op.Test("sees what the host has stored with no map, and the host sees its effect at the next synchronization point", harness.Test{
		Name: "host_access",
		Axes: harness.Axes{f.op, f.memory, waiting},
		Where: func(c harness.Case) bool {
			op := f.op.Of(c)
			return f.suited(c) && f.memory.Of(c).Direct && op.MapFlags == 0 && (op.CanBlock || waiting.NameOf(c) != "blocking")
		},
		Run: func(t *harness.T) {
			whole := f.memory.Of(t).Untouched(t, 9000)
			hostStores(t, whole)
			for range 2 {
				s := f.plan(t, f.op.Of(t), whole.Range(4000, 320))
				waiting.Of(t)(t, s)
				t.Compare("the memory, as the host sees it,", whole.Bytes, whole.Want.Bytes())
				s.Finish(t.Queue())
				t.Must(t.Queue().Finish())
				hostStores(t, whole.Range(4100, 1000))
			}
		},
	})
})

func fineGrained(c harness.Case) bool { return shared.memory.Of(c).Direct }

var _ = shared.add(harness.Test{
	Name:  "host_stores_late",
	Rule:  harness.Rule{Call: "clEnqueueNDRangeKernel", Text: "sees what the host stores in fine-grained memory until it completes the user event that the kernel waits for", Spec: spec.SharedGranularity},
	Needs: harness.Needs{harness.Compiler},
	Axes:  harness.Axes{shared.memory}, Where: fineGrained,
	Run: func(t *harness.T) {
		src, dst := shared.memory.Of(t).New(t, 256), shared.memory.Of(t).New(t, 256)
		run(t, command.SVMKernel, src, dst) // some drivers compile only now
		latch := t.Latch()
		command.SVMKernel.On(t, src, dst).BeginBehind(latch, t.Queue())
		if latch.Flush(t.Queue()); !latch.StillClosed() {
			return
		}
		hostStores(t, src)
		command.SVMKernel.Effect(dst.Want, src.Want)
		latch.Open()
		t.Check(dst, src)
	},
})

// queuesOf returns a queue on each of the case's devices.
func queuesOf(t *harness.T) []cl.Queue {
	if !owner.Of(t) {
		return []cl.Queue{t.Queue(), t.NewQueue(0)}
	}
	own, peer := useTwoDevices(t)
	return []cl.Queue{own, peer}
}

var _ = shared.add(harness.Test{
	Name:  "byte_granularity",
	Rule:  harness.Rule{Call: "clEnqueueNDRangeKernel", Text: "leaves alone the bytes of fine-grained memory that the host and other kernels change meanwhile, between its own", Spec: spec.SharedGranularity},
	Needs: harness.Needs{harness.Compiler},
	Axes:  harness.Axes{shared.memory, owner}, Where: fineGrained,
	Run: func(t *harness.T) {
		const each = 64
		queues := queuesOf(t)
		writers := len(queues) + 1
		memory, kernel := shared.memory.Of(t).New(t, each*writers), t.Kernel(pointerKernels, "increment_every")
		want := memory.Want.Bytes()
		for range 3 {
			command.SVMKernel.Effect(memory.Want, memory.Want)
			for i, queue := range queues {
				t.Must(t.Launch(queue, kernel, each, []any{memory.Range(i+1, 1).Argument(), uint32(writers)}))
				t.Must(queue.Flush())
			}
			for i := 0; i < len(want); i += writers {
				t.Store(memory.Bytes[i:], want[i:i+1])
			}
			for _, queue := range queues {
				t.Must(queue.Finish())
			}
			t.Check(memory)
		}
	},
})

var atomicsAcrossDevices = harness.Requirement{What: "atomics with the scope of all devices", Met: func(d *harness.Device) bool {
	return !d.AtLeast(3, 0) || harness.Must(cl.Value[cl.AtomicCapabilities](d.ID.Info(cl.InfoDeviceAtomicMemoryCapabilities)))&cl.DeviceAtomicScopeAllDevices != 0
}}

var _ = shared.add(harness.Test{
	Name:  "atomics",
	Rule:  harness.Rule{Call: "clSVMAlloc", Text: "with CL_MEM_SVM_ATOMICS gives memory in which the host and running kernels lose none of each other's atomic operations", Spec: spec.SharedGranularity},
	Needs: append(harness.Needs{harness.Compiler, harness.LittleEndian, atomicsAcrossDevices}, command.WithAtomics.Needs...),
	Axes:  harness.Axes{owner},
	Run: func(t *harness.T) {
		const each = 4096
		queues := queuesOf(t)
		tickets := each * (len(queues) + 1)
		program := harness.Program{Source: kernels.Tickets, Options: "-cl-std=CL2.0"}
		if t.Device.AtLeast(3, 0) {
			program.Options = "-cl-std=CL3.0"
		}
		memory, kernel := command.WithAtomics.Untouched(t, 4*(1+tickets)), t.Kernel(program, "draw_ticket")
		words := unsafe.Slice((*atomic.Uint32)(unsafe.Pointer(unsafe.SliceData(memory.Bytes))), 1+tickets)
		clear(memory.Bytes)
		for _, queue := range queues {
			t.Must(t.Launch(queue, kernel, each, []any{memory.Argument(), uint32(tickets)}))
			t.Must(queue.Flush())
		}
		t.Advisory("nothing says how soon a relaxed atomic store becomes visible", func() {
			if !t.Eventually(func() bool { return words[0].Load() > 0 }) {
				t.Failf("the host never saw a kernel's atomic operation")
			}
		})
		for range each {
			if ticket := int(words[0].Add(1)); ticket <= tickets {
				words[ticket].Add(1)
			}
		}
		for _, queue := range queues {
			t.Must(queue.Finish())
		}
		if drawn := int(words[0].Load()); drawn != tickets {
			t.Failf("the counter has lost atomic additions\nit is %d after %d of them", drawn, tickets)
		}
		for ticket := range tickets {
			if holders := words[1+ticket].Load(); holders != 1 {
				t.Failf("atomic additions did not each return another number\n%d of them returned %d", holders, ticket)
			}
		}
	},
})
