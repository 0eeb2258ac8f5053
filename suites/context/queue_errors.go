package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/negative"
)

type queueArgs struct {
	context cl.Context
	device  cl.Device
	mode    cl.QueueMode
	more    queueProperties
}

func validQueueArgs(t *harness.T) *queueArgs {
	return &queueArgs{context: t.Context(), device: t.Device.ID}
}

func badMode(name, when string, code cl.Error, mode cl.QueueMode) negative.Mistake[queueArgs] {
	return negative.If(name, when, code, func(_ *harness.T, a *queueArgs) { a.mode = mode })
}

func unsupportedMode(name string, feature harness.Requirement, mode cl.QueueMode) negative.Mistake[queueArgs] {
	return negative.If(name, "the device lacks "+feature.What, cl.ErrInvalidQueueProperties, func(t *harness.T, a *queueArgs) {
		onlyWithout(t, feature)
		a.mode = mode
	})
}

// queueMistakes are those that both calls list, and then the call's own.
func queueMistakes(own ...negative.Mistake[queueArgs]) []negative.Mistake[queueArgs] {
	return append([]negative.Mistake[queueArgs]{
		negative.If("null_context", "the context is NULL", cl.ErrInvalidContext, func(_ *harness.T, a *queueArgs) { a.context = 0 }),
		negative.If("null_device", "the device is NULL", cl.ErrInvalidDevice, func(_ *harness.T, a *queueArgs) { a.device = 0 }),
		negative.If("foreign_device", "the device is not in the context", cl.ErrInvalidDevice,
			func(t *harness.T, a *queueArgs) { a.device = t.Device.Peer.ID }).Needs(harness.TwoDevices),
		badMode("unknown_bit", "the properties have an unknown bit", cl.ErrInvalidValue, 1<<20),
		badMode("unknown_bit_and_profiling", "the properties have an unknown bit beside a valid one", cl.ErrInvalidValue, profiling|1<<20),
		badMode("all_bits", "the properties have every bit", cl.ErrInvalidValue, ^cl.QueueMode(0)).Or(cl.ErrInvalidQueueProperties),
		unsupportedMode("unsupported_out_of_order", harness.OutOfOrder, outOfOrder),
	}, own...)
}

var _ = add(negative.Call[queueArgs]{
	Name: "queue_errors", Func: "clCreateCommandQueue", HasErrcode: true,
	Valid:  validQueueArgs,
	Invoke: func(a *queueArgs) error { return negative.ErrorOf(a.context.CreateQueue(a.device, a.mode)) },
	Mistakes: queueMistakes(
		badMode("on_device", "it is asked for a queue on the device", cl.ErrInvalidValue, outOfOrder|cl.QueueOnDevice).Or(cl.ErrInvalidQueueProperties),
	),
}.Test())

// Where a device has no queues of its own, a mistake in asking for one is unsupported as well.
var _ = add(negative.Call[queueArgs]{
	Name: "queue_with_properties_errors", Func: "clCreateCommandQueueWithProperties", Needs: cl20, HasErrcode: true,
	Valid: validQueueArgs,
	Invoke: func(a *queueArgs) error {
		return negative.ErrorOf(a.context.CreateQueueWithProperties(a.device, append(a.more, modeList(a.mode)...)))
	},
	Mistakes: queueMistakes(
		negative.If("unknown_property", "a property is unknown", cl.ErrInvalidValue,
			func(_ *harness.T, a *queueArgs) { a.more = queueProperties{unknownProperty, 1} }),
		negative.If("size_on_host", "a host queue is given a size", cl.ErrInvalidValue, func(_ *harness.T, a *queueArgs) {
			a.more = queueProperties{cl.QueueProperty(cl.InfoQueueSize), 16 * kib}
		}).Or(cl.ErrInvalidQueueProperties),
		badMode("on_device_in_order", "a queue on the device is not out-of-order", cl.ErrInvalidValue, cl.QueueOnDevice).Or(cl.ErrInvalidQueueProperties),
		badMode("default_on_host", "a host queue is to be the default on-device queue", cl.ErrInvalidValue, cl.QueueOnDeviceDefault).Or(cl.ErrInvalidQueueProperties),
		unsupportedMode("unsupported_on_device", deviceQueues, outOfOrder|cl.QueueOnDevice).Or(cl.ErrInvalidValue),
	),
}.Test())
