package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/negative"
)

// nullCall is a call that other tests make with a valid object.
type nullCall struct {
	name, call string
	code       cl.Error
	needs      harness.Needs
	invoke     func() error
}

func asking(query cl.Query) func() error { return func() error { return query.Raw(0, nil, new(int)) } }

var nullCalls = []nullCall{
	{"device_info", "clGetDeviceInfo", cl.ErrInvalidDevice, nil, asking(cl.Device(0).Info(cl.InfoDeviceType))},
	{"retain_device", "clRetainDevice", cl.ErrInvalidDevice, cl12, cl.Device(0).Retain},
	{"release_device", "clReleaseDevice", cl.ErrInvalidDevice, cl12, cl.Device(0).Release},
	{"context_info", "clGetContextInfo", cl.ErrInvalidContext, nil, asking(cl.Context(0).Info(cl.InfoContextDevices))},
	{"retain_context", "clRetainContext", cl.ErrInvalidContext, nil, cl.Context(0).Retain},
	{"release_context", "clReleaseContext", cl.ErrInvalidContext, nil, cl.Context(0).Release},
	{"context_destructor", "clSetContextDestructorCallback", cl.ErrInvalidContext, cl30,
		func() error { return cl.Context(0).SetDestructorCallback(func(cl.Context) {}) }},
	{"queue_info", "clGetCommandQueueInfo", cl.ErrInvalidCommandQueue, nil, asking(cl.Queue(0).Info(cl.InfoQueueDevice))},
	{"retain_queue", "clRetainCommandQueue", cl.ErrInvalidCommandQueue, nil, cl.Queue(0).Retain},
	{"release_queue", "clReleaseCommandQueue", cl.ErrInvalidCommandQueue, nil, cl.Queue(0).Release},
	{"flush", "clFlush", cl.ErrInvalidCommandQueue, nil, cl.Queue(0).Flush},
	{"finish", "clFinish", cl.ErrInvalidCommandQueue, nil, cl.Queue(0).Finish},
	{"barrier_1.1", "clEnqueueBarrier", cl.ErrInvalidCommandQueue, nil, cl.Queue(0).Barrier11},
	{"event_info", "clGetEventInfo", cl.ErrInvalidEvent, nil, asking(cl.Event(0).Info(cl.InfoEventCommandType))},
	{"profiling_info", "clGetEventProfilingInfo", cl.ErrInvalidEvent, nil, asking(cl.Event(0).ProfilingInfo(cl.InfoProfilingCommandEnd))},
	{"retain_event", "clRetainEvent", cl.ErrInvalidEvent, nil, cl.Event(0).Retain},
	{"release_event", "clReleaseEvent", cl.ErrInvalidEvent, nil, cl.Event(0).Release},
	{"retain_program", "clRetainProgram", cl.ErrInvalidProgram, nil, cl.Program(0).Retain},
	{"release_program", "clReleaseProgram", cl.ErrInvalidProgram, nil, cl.Program(0).Release},
	{"retain_kernel", "clRetainKernel", cl.ErrInvalidKernel, nil, cl.Kernel(0).Retain},
	{"release_kernel", "clReleaseKernel", cl.ErrInvalidKernel, nil, cl.Kernel(0).Release},
	{"retain_sampler", "clRetainSampler", cl.ErrInvalidSampler, nil, cl.Sampler(0).Retain},
	{"release_sampler", "clReleaseSampler", cl.ErrInvalidSampler, nil, cl.Sampler(0).Release},
}

var nullCallAxis = axisOf("call", nullCalls, func(c nullCall) (string, harness.Needs) { return c.name, c.needs })

var _ = add(harness.Test{
	Name: "null_object",
	Rule: harness.Rule{Call: spec.CallsOf(nullCalls, func(c nullCall) string { return c.call }), Text: "refuses a NULL object with the error for its kind"},
	Axes: harness.Axes{nullCallAxis},
	Clause: func(c harness.Case) harness.Rule {
		return harness.Rule{Call: nullCallAxis.Of(c).call, Text: "gives " + nullCallAxis.Of(c).code.String() + " if its object is NULL"}
	},
	Run: func(t *harness.T) { negative.Refuse(t, nullCallAxis.Of(t).invoke, nullCallAxis.Of(t).code) },
})
