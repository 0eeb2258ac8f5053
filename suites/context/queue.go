package context

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/queries"
)

type queueProperties = []cl.QueueProperty

const (
	outOfOrder = cl.QueueOutOfOrderExecModeEnable
	profiling  = cl.QueueProfilingEnable
)

var queueMode = harness.NewAxis("mode",
	harness.V("in_order", cl.QueueMode(0)),
	harness.V("profiling", profiling),
	harness.V("out_of_order", outOfOrder, harness.OutOfOrder),
	harness.V("out_of_order_profiling", outOfOrder|profiling, harness.OutOfOrder),
)

// queueCall is a way to make a queue. Without a list, it is clCreateCommandQueue.
type queueCall struct {
	list        func(cl.QueueMode) queueProperties
	defaultOnly bool
}

func modeList(mode cl.QueueMode) queueProperties {
	return queueProperties{cl.QueueProperty(cl.InfoQueueProperties), cl.QueueProperty(mode), 0}
}

var queueAPI = harness.NewAxis("api",
	harness.V("1.x", queueCall{}),
	harness.V("2.x", queueCall{list: modeList}, cl20...),
	harness.V("2.x_null", queueCall{func(cl.QueueMode) queueProperties { return nil }, true}, cl20...),
	harness.V("2.x_empty", queueCall{func(cl.QueueMode) queueProperties { return queueProperties{0} }, true}, cl20...),
)

func apiTakesMode(c harness.Case) bool { return !queueAPI.Of(c).defaultOnly || queueMode.Of(c) == 0 }

// newQueue makes a queue as the case's queueAPI and queueMode say.
func newQueue(t *harness.T) cl.Queue { return newQueueOn(t, t.Device.ID) }

func newQueueOn(t *harness.T, device cl.Device) cl.Queue {
	call, mode := queueAPI.OrFirst(t), queueMode.OrFirst(t)
	if call.list == nil {
		return harness.Must(t.Context().CreateQueue(device, mode))
	}
	list := call.list(mode)
	defer clear(list) // the driver had to copy it
	return harness.Must(t.Context().CreateQueueWithProperties(device, list))
}

var queueInfo = infoCall[cl.QueueInfo]{
	name: "queue_info", call: "clGetCommandQueueInfo", prefix: "CL_QUEUE_",
	subject: func(t *harness.T) func(cl.QueueInfo) cl.Query {
		queue := t.Queue()
		if t.Device.AtLeast(3, 0) { // so that the array of properties is not empty
			queue = harness.Must(t.Context().CreateQueueWithProperties(t.Device.ID, modeList(profiling)))
		}
		return func(name cl.QueueInfo) cl.Query {
			if name == cl.InfoQueueDeviceDefault { // with them, the answer is open until there is a default
				onlyWithout(t, deviceQueues)
			}
			return queue.Info(name)
		}
	},
	rows: slices.Concat(
		infos(wordShape, nil, cl.InfoQueueContext, cl.InfoQueueDevice),
		infos(int32Shape, nil, cl.InfoQueueReferenceCount),
		infos(int64Shape, nil, cl.InfoQueueProperties),
		infos(wordShape, cl30, cl.InfoQueueDeviceDefault),
		infos(arrayOf(8), cl30, cl.InfoQueuePropertiesArray),
	),
}

var _ = add(queueInfo.tests()...)

const queueCalls = "clCreateCommandQueue, clCreateCommandQueueWithProperties"

func aboutQueueCall(c harness.Case) harness.Rule {
	if queueAPI.Of(c).list == nil {
		return about(c, "clCreateCommandQueue")
	}
	return about(c, "clCreateCommandQueueWithProperties")
}

var _ = add(harness.Test{
	Name:   "queue",
	Rule:   harness.Rule{Call: queueCalls, Text: "makes a working queue that gives back its context, device and properties"},
	Axes:   harness.Axes{queueAPI, queueMode},
	Where:  apiTakesMode,
	Clause: aboutQueueCall,
	Run: func(t *harness.T) {
		queue := newQueue(t)
		queries.Expect(t, queue.Info(cl.InfoQueueContext), t.Context())
		queries.Expect(t, queue.Info(cl.InfoQueueDevice), t.Device.ID)
		queries.Expect(t, queue.Info(cl.InfoQueueProperties), queueMode.Of(t))
		roundTrip(t, t.Context(), queue)
	},
})

var _ = add(harness.Test{
	Name:  "queue_properties_array",
	Rule:  harness.Rule{Call: "clGetCommandQueueInfo", Text: "gives back the list of properties as it was given, and nothing if there was none"},
	Needs: cl30,
	Axes:  harness.Axes{queueAPI, queueMode},
	Where: apiTakesMode,
	Run: func(t *harness.T) {
		var want queueProperties
		if call := queueAPI.Of(t); call.list != nil {
			want = call.list(queueMode.Of(t))
		}
		queries.ExpectList(t, newQueue(t).Info(cl.InfoQueuePropertiesArray), want...)
	},
})

var _ = add(harness.Test{
	Name:   "queue_device",
	Rule:   harness.Rule{Call: queueCalls, Text: "makes a queue on the device that it is given, of the several in a context"},
	Needs:  harness.Needs{harness.TwoDevices},
	Axes:   harness.Axes{queueAPI},
	Clause: aboutQueueCall,
	Run: func(t *harness.T) {
		if queueAPI.Of(t).list != nil && !t.Device.Peer.AtLeast(2, 0) {
			t.Skip("the second device lacks OpenCL 2.0")
		}
		t.UseTwoDevices()
		for _, device := range []cl.Device{t.Device.ID, t.Device.Peer.ID} {
			queue := newQueueOn(t, device)
			queries.Expect(t, queue.Info(cl.InfoQueueDevice), device)
			roundTrip(t, t.Context(), queue)
		}
	},
})

var _ = add(clauseTest("device_queue", "rule", harness.Rule{Call: "clGetCommandQueueInfo", Text: "tells queues on the device from those on the host"}, []clause{
	{"no_default", "gives NULL as the default on-device queue of a device that has no such queues", cl30, func(t *harness.T) {
		onlyWithout(t, deviceQueues)
		queries.Expect[cl.Queue](t, t.Queue().Info(cl.InfoQueueDeviceDefault), 0)
	}},
	{"host_size", "gives CL_INVALID_COMMAND_QUEUE if asked for the size of a host queue", cl30, func(t *harness.T) {
		query := t.Queue().Info(cl.InfoQueueSize)
		negative.Refuse(t, func() error { return negative.ErrorOf(cl.Value[uint32](query)) }, cl.ErrInvalidCommandQueue)
	}},
	{"default", "gives back the properties and the preferred size of the default on-device queue, and names it", harness.Needs{cl21[0], deviceQueues}, func(t *harness.T) {
		t.UseOwnContext()
		const mode = outOfOrder | cl.QueueOnDevice | cl.QueueOnDeviceDefault
		queue := harness.Must(t.Context().CreateQueueWithProperties(t.Device.ID, modeList(mode)))
		queries.Expect(t, queue.Info(cl.InfoQueueProperties), mode)
		queries.Expect(t, queue.Info(cl.InfoQueueSize), deviceValue[uint32](t, cl.InfoDeviceQueueOnDevicePreferredSize))
		queries.Expect(t, t.Queue().Info(cl.InfoQueueDeviceDefault), queue)
		t.Must(queue.Release()) // the clean-up would finish it, which only host queues allow
	}},
}))

var _ = add(harness.Test{
	Name:  "set_queue_property",
	Rule:  harness.Rule{Call: "clSetCommandQueueProperty", Text: "either changes the properties and gives the old ones, or gives an error and changes nothing"},
	Axes:  harness.Axes{queueMode},
	Where: func(c harness.Case) bool { return queueMode.Of(c) != 0 },
	Run: func(t *harness.T) {
		queue, mode := t.NewQueue(0), queueMode.Of(t)
		if !queue.HasSetProperty() {
			t.Skip("the driver lacks this call of OpenCL 1.0")
		}
		if !t.Device.AtLeast(3, 0) {
			t.AdvisoryFromHere("the specifications of OpenCL 1.1 to 2.2 do not have this call")
		}
		var now cl.QueueMode
		for _, next := range []cl.QueueMode{mode, 0} {
			old := ^now
			if queue.SetProperty(mode, next != 0, &old) == nil {
				t.As(result.WrongQuery, func() { harness.Equal(t, "old_properties", old, now) })
				now = next
			}
			queries.Expect(t, queue.Info(cl.InfoQueueProperties), now)
			roundTrip(t, t.Context(), queue)
		}
	},
})
