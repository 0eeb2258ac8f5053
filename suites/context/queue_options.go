package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/queries"
)

const createQueueKHR = "cl_khr_create_command_queue"

var _ = add(harness.Test{
	Name:  "queue_khr",
	Rule:  harness.Rule{Call: "clCreateCommandQueueWithPropertiesKHR", Text: "makes a working queue that has the properties"},
	Needs: harness.Needs{cl12[0], harness.Extension(createQueueKHR)},
	Axes:  harness.Axes{queueMode},
	Run: func(t *harness.T) {
		extension := harness.Must(t.Device.ID.Extension(createQueueKHR))
		queue := harness.Must(extension.CreateQueueWithProperties(t.Context(), t.Device.ID, modeList(queueMode.Of(t))))
		queries.Expect(t, queue.Info(cl.InfoQueueProperties), queueMode.Of(t))
		roundTrip(t, t.Context(), queue)
	},
})

var replaceableDefault = harness.Requirement{What: "a replaceable default on-device queue", Met: func(d *harness.Device) bool {
	if !d.AtLeast(3, 0) {
		return d.AtLeast(2, 1)
	}
	return harness.Must(cl.Value[cl.EnqueueCapabilities](d.ID.Info(cl.InfoDeviceDeviceEnqueueCapabilities)))&cl.DeviceQueueReplaceableDefault != 0
}}

// withDeviceQueue runs f in a new context that has a default on-device queue.
func withDeviceQueue(t *harness.T, f func(cl.Queue)) {
	t.UseOwnContext()
	queue := harness.Must(t.Context().CreateQueueWithProperties(t.Device.ID, modeList(outOfOrder|cl.QueueOnDevice|cl.QueueOnDeviceDefault)))
	defer func() { _ = queue.Release() }() // the clean-up would finish it, which only host queues allow
	f(queue)
}

func refusesDefault(name, when string, code cl.Error, set func(*harness.T, cl.Queue) error) clause {
	return clause{name, "gives " + code.Error() + " if " + when, harness.Needs{replaceableDefault}, func(t *harness.T) {
		withDeviceQueue(t, func(queue cl.Queue) { negative.Refuse(t, func() error { return set(t, queue) }, code) })
	}}
}

var _ = add(clauseTest("default_device_queue", "rule", harness.Rule{Call: "clSetDefaultDeviceCommandQueue", Text: "replaces the default on-device queue"}, []clause{
	{"replaces", "makes another on-device queue the default one", harness.Needs{replaceableDefault}, func(t *harness.T) {
		if deviceValue[uint32](t, cl.InfoDeviceMaxOnDeviceQueues) < 2 {
			t.Skip("the device lacks a second on-device queue")
		}
		withDeviceQueue(t, func(first cl.Queue) {
			second := harness.Must(t.Context().CreateQueueWithProperties(t.Device.ID, modeList(outOfOrder|cl.QueueOnDevice)))
			defer func() { _ = second.Release() }()
			for _, queue := range []cl.Queue{second, first} {
				t.Must(t.Context().SetDefaultDeviceQueue(t.Device.ID, queue))
				queries.Expect(t, t.Queue().Info(cl.InfoQueueDeviceDefault), queue)
			}
		})
	}},
	{"unsupported", "gives CL_INVALID_OPERATION if the device cannot replace it", cl30, func(t *harness.T) {
		onlyWithout(t, replaceableDefault)
		context, queue := t.Context(), t.Queue()
		err := t.Invalid(func() error { return context.SetDefaultDeviceQueue(t.Device.ID, queue) })
		t.Refused(err, cl.ErrInvalidOperation, cl.ErrInvalidCommandQueue) // there is no on-device queue to give it
	}},
	refusesDefault("null_context", "the context is NULL", cl.ErrInvalidContext, func(t *harness.T, queue cl.Queue) error {
		return cl.Context(0).SetDefaultDeviceQueue(t.Device.ID, queue)
	}),
	refusesDefault("null_device", "the device is NULL", cl.ErrInvalidDevice, func(t *harness.T, queue cl.Queue) error {
		return t.Context().SetDefaultDeviceQueue(0, queue)
	}),
	refusesDefault("null_queue", "the queue is NULL", cl.ErrInvalidCommandQueue, func(t *harness.T, _ cl.Queue) error {
		return t.Context().SetDefaultDeviceQueue(t.Device.ID, 0)
	}),
}))
