package context

import (
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/past"
	"github.com/clconform/clconform/suites/internal/queries"
)

type counted interface {
	Retain() error
	Release() error
}

// retained is a new object, its reference count, and a way to show that it works.
type retained struct {
	object counted
	count  cl.Query
	use    func()
}

// sharedProgram spares a build. Other cases use it too, so leave its references as they are.
func sharedProgram(t *harness.T, k *command.Kernel) cl.Program {
	return harness.Must(cl.Value[cl.Program](k.Build(t).Info(cl.InfoKernelProgram)))
}

func newAddOne(program cl.Program) cl.Kernel {
	return harness.Must(program.CreateKernel(command.AddOne.Name))
}

func runAddOne(t *harness.T, kernel cl.Kernel) {
	from, to := newBuffer(t), newBuffer(t)
	job{feed: command.Feed(t, from), Step: addOne(t, kernel, from, to)}.run(t, t.Queue())
}

var retainedObject = harness.NewAxis("object",
	harness.V("context", func(t *harness.T) retained {
		context := anotherContext(t)
		return retained{context, context.Info(cl.InfoContextReferenceCount), func() {
			roundTrip(t, context, harness.Must(context.CreateQueue(t.Device.ID, 0)))
		}}
	}),
	harness.V("queue", func(t *harness.T) retained {
		queue := t.NewQueue(0)
		return retained{queue, queue.Info(cl.InfoQueueReferenceCount), func() { roundTrip(t, t.Context(), queue) }}
	}),
	harness.V("event", func(t *harness.T) retained { return retainedEvent(t, finishedEvent(t, t.Queue())) }),
	harness.V("user_event", func(t *harness.T) retained { return retainedEvent(t, axes.UserEvent(t, cl.Complete)) }),
	harness.V("program", func(t *harness.T) retained {
		program := t.Build(command.AddOne.Program)
		return retained{program, program.Info(cl.InfoProgramReferenceCount), func() { runAddOne(t, newAddOne(program)) }}
	}, harness.Compiler),
	harness.V("kernel", func(t *harness.T) retained {
		kernel := newAddOne(sharedProgram(t, command.AddOne))
		return retained{kernel, kernel.Info(cl.InfoKernelReferenceCount), func() { runAddOne(t, kernel) }}
	}, harness.Compiler),
	harness.V("sampler", func(t *harness.T) retained {
		sampler := newSampler(t)
		return retained{sampler, sampler.Info(cl.InfoSamplerReferenceCount), func() {
			queries.Expect(t, sampler.Info(cl.InfoSamplerContext), t.Context())
			queries.Expect(t, sampler.Info(cl.InfoSamplerAddressingMode), cl.AddressClampToEdge)
		}}
	}, harness.Images),
	harness.V("sub_device", func(t *harness.T) retained {
		device := newSubDevice(t)
		return retained{device, device.Info(cl.InfoDeviceReferenceCount), func() {
			queries.Expect(t, device.Info(cl.InfoDeviceParentDevice), t.Device.ID)
		}}
	}, offersByCounts),
)

// anotherContext makes a context with the devices of the case's own.
func anotherContext(t *harness.T) cl.Context {
	if past.HasTwoDevices(t) {
		return t.NewContext(t.Device.ID, t.Device.Peer.ID)
	}
	return t.NewContext(t.Device.ID)
}

func newSubDevice(t *harness.T) cl.Device {
	devices := make([]cl.Device, 2)
	t.Must(t.Device.ID.CreateSubDevices(byCounts(1, 1).properties, len(devices), devices, nil))
	return devices[0]
}

func retainedEvent(t *harness.T, event cl.Event) retained {
	return retained{event, event.Info(cl.InfoEventReferenceCount), func() {
		expectStatus(t, event, cl.Complete)
		j := newRead(t).fed(t)
		j.end(t, j.Begin(t.Queue(), event))
	}}
}

var retainCalls = map[string]string{
	"context": "clRetainContext", "queue": "clRetainCommandQueue", "event": "clRetainEvent", "user_event": "clRetainEvent",
	"program": "clRetainProgram", "kernel": "clRetainKernel", "sampler": "clRetainSampler", "sub_device": "clRetainDevice",
}

var _ = add(past.AlsoWithTwoDevices(harness.Test{
	Name: "retain",
	Rule: harness.Rule{
		Call: spec.CallsOf(retainedObject.ValueNames(), func(name string) string { return retainCalls[name] }),
		Text: "adds a reference, so that the object works after one more release",
	},
	Axes:   harness.Axes{retainedObject},
	Clause: func(c harness.Case) harness.Rule { return about(c, retainCalls[retainedObject.NameOf(c)]) },
	Run: func(t *harness.T) {
		const extra = 8 // more than a driver is likely to hold itself
		r := retainedObject.Of(t)(t)
		for range extra {
			t.Must(r.object.Retain())
		}
		for held := uint32(1 + extra); ; held-- {
			// The driver may hold references too, so only a lower bound is known.
			harness.AtLeast(t, r.count.String(), harness.Must(cl.Value[uint32](r.count)), held)
			if held == 1 {
				break
			}
			t.Must(r.object.Release())
		}
		r.use()
	},
}))

// permutations returns every order of the words, joined by dots.
func permutations(words ...string) []string {
	if len(words) == 1 {
		return words
	}
	var orders []string
	for i, first := range words {
		for _, rest := range permutations(append(words[:i:i], words[i+1:]...)...) {
			orders = append(orders, first+"."+rest)
		}
	}
	return orders
}

var releaseOrderAxis = func() *harness.Axis[string] {
	var values []harness.Value[string]
	// Without a sampler, the kernel reads a buffer, so these suit a device without images.
	for _, order := range permutations("kernel", "queue", "events") {
		values = append(values, harness.V(order, order))
	}
	for _, order := range permutations("kernel", "sampler", "queue", "events") {
		values = append(values, harness.V(order, order, harness.Images))
	}
	// Each of these costs a build.
	for _, order := range []string{"program.kernel.queue.events", "queue.events.kernel.program", "context.queue.program.kernel.events"} {
		values = append(values, harness.V(order, order))
	}
	return harness.NewAxis("order", values...)
}()

var _ = add(harness.Test{
	Name: "release_order",
	Rule: harness.Rule{
		Call: "clReleaseKernel, clReleaseSampler, clReleaseProgram, clReleaseEvent, clReleaseCommandQueue, clReleaseContext",
		Text: "leaves an object to the enqueued commands that need it, in any order of release",
	},
	Needs: compiler,
	Axes:  harness.Axes{releaseOrderAxis},
	Run: func(t *harness.T) {
		order := releaseOrderAxis.Of(t)
		if strings.Contains(order, "context") {
			t.UseOwnContext()
		}
		objects := map[string][]counted{"context": {t.Context()}}
		feed, launch, output := kernelToRelease(t, order, objects)
		queue, read := t.NewQueue(0), fetch(t, output)
		axes.Occupy(t, queue, 4, 256*kib)
		written := feed.Begin(queue)
		computed := launch.Begin(queue, written)
		done := read.Begin(queue, computed)
		objects["queue"], objects["events"] = []counted{queue}, []counted{written, computed}
		for name := range strings.SplitSeq(order, ".") {
			for _, object := range objects[name] {
				t.Must(object.Release())
			}
		}
		t.Must(cl.Wait(done))
		read.End()
	},
})

// kernelToRelease makes a new kernel, and the other objects that the order names, and adds them to objects.
func kernelToRelease(t *harness.T, order string, objects map[string][]counted) (feed, launch *command.Step, output command.Place) {
	output = newBuffer(t)
	if strings.Contains(order, "sampler") {
		kernel, sampler := harness.Must(sharedProgram(t, sampling).CreateKernel(sampling.Name)), newSampler(t)
		feed, objects["kernel"], objects["sampler"] = command.Feed(t, command.Image.New(t, jobSize)), []counted{kernel}, []counted{sampler}
		return feed, sample(t, kernel, sampler, feed.Dst, output), output
	}
	var program cl.Program
	if strings.Contains(order, "program") {
		program = t.Build(command.AddOne.Program)
	} else {
		program = sharedProgram(t, command.AddOne)
	}
	kernel := newAddOne(program)
	feed, objects["kernel"], objects["program"] = command.Feed(t, newBuffer(t)), []counted{kernel}, []counted{program}
	return feed, addOne(t, kernel, feed.Dst, output), output
}

var _ = add(clauseTestOfCalls("outlive", "rule", harness.Rule{
	Call: "clReleaseContext, clReleaseProgram, clReleaseCommandQueue, clReleaseEvent, clReleaseDevice",
	Text: "leaves an object to the others that need it",
}, map[string]string{
	"context_by_objects": "clReleaseContext", "program_by_kernel": "clReleaseProgram", "queue_by_event": "clReleaseCommandQueue",
	"event_by_waiter": "clReleaseEvent", "user_event_by_waiter": "clReleaseEvent",
	"sub_device_by_queue": "clReleaseDevice", "root_device": "clReleaseDevice, clRetainDevice",
}, []clause{
	{"context_by_objects", "of a context leaves its queue, buffer and event working", nil, func(t *harness.T) {
		t.UseOwnContext()
		context, buffer, event := t.Context(), newBuffer(t), axes.UserEvent(t, cl.Complete)
		t.Must(context.Release())
		queries.Expect(t, t.Queue().Info(cl.InfoQueueContext), context)
		queries.Expect(t, event.Info(cl.InfoEventContext), context)
		carry(t, t.Queue(), buffer)
	}},
	{"program_by_kernel", "of a program leaves its kernel working", compiler, func(t *harness.T) {
		program := t.Build(command.AddOne.Program)
		kernel := newAddOne(program)
		t.Must(program.Release())
		queries.Expect(t, kernel.Info(cl.InfoKernelProgram), program)
		runAddOne(t, kernel)
	}},
	{"queue_by_event", "of a queue leaves the events of its commands working", nil, func(t *harness.T) {
		queue := t.NewQueue(profiling)
		event := finishedEvent(t, queue)
		end := timeOf(event, cl.InfoProfilingCommandEnd)
		t.Must(queue.Release())
		t.NewQueue(0) // which may take the old one's memory
		queries.Expect(t, event.Info(cl.InfoEventContext), t.Context())
		queries.Expect(t, event.ProfilingInfo(cl.InfoProfilingCommandEnd), end)
		retainedEvent(t, event).use()
	}},
	{"event_by_waiter", "of an event leaves a command that waits for it waiting, and then running", nil, func(t *harness.T) {
		j, queue, other, latch := newRead(t), t.NewQueue(0), t.NewQueue(0), t.Latch()
		fed := j.feed.BeginBehind(latch, other)
		event := j.BeginBehind(latch, queue, fed)
		t.Must(fed.Release())
		latch.Flush(other)
		holds(t, latch, queue, event)
		latch.Open()
		j.end(t, event)
	}},
	{"user_event_by_waiter", "of a user event that has been set leaves a command that waits for it running", nil, func(t *harness.T) {
		j, queue := newRead(t).fed(t), t.NewQueue(0)
		axes.Occupy(t, queue, 4, 256*kib)
		latch := t.Latch()
		event := j.BeginBehind(latch, queue)
		latch.Open()
		t.Must(latch.Event.Release())
		j.end(t, event)
	}},
	{"sub_device_by_queue", "of a sub-device leaves its queue working", harness.Needs{offersByCounts}, func(t *harness.T) {
		device := newSubDevice(t)
		context := t.NewContext(device)
		queue := harness.Must(context.CreateQueue(device, 0))
		t.Must(device.Release())
		roundTrip(t, context, queue)
	}},
	{"root_device", "leaves a root device as it is", cl12, func(t *harness.T) {
		t.Must(t.Device.ID.Retain())
		queries.Expect[uint32](t, ofDevice(t, cl.InfoDeviceReferenceCount), 1)
		t.Must(t.Device.ID.Release())
		queries.Expect[uint32](t, ofDevice(t, cl.InfoDeviceReferenceCount), 1)
		roundTrip(t, t.Context(), t.NewQueue(0))
	}},
}))
