package context

import (
	"time"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/suites/internal/negative"
)

var synchronizedTimers = harness.Requirement{What: "synchronized device and host timers", Met: func(d *harness.Device) bool {
	return d.AtLeast(2, 1) && harness.Must(cl.Value[uint64](d.PlatformID.Info(cl.InfoPlatformHostTimerResolution))) != 0
}}

func readTimers(t *harness.T) (device, host uint64) {
	t.Must(t.Device.ID.DeviceAndHostTimer(&device, &host))
	return device, host
}

// expectBetween is generous, because the specification asks only for "reasonably synchronized" times.
// Before and after are read from the same clock, so a slow driver only widens the bounds.
func expectBetween(t *harness.T, what string, got, before, after uint64) {
	const slack = 100 * time.Millisecond
	if time.Duration(before-got) > slack || time.Duration(got-after) > slack {
		t.As(result.WrongQuery, func() {
			t.Failf("%s has another time base\nit is %v from the time before it", what, time.Duration(got-before))
		})
	}
}

const timerCalls = "clGetDeviceAndHostTimer, clGetHostTimer"

var _ = add(clauseTestOfCalls("timers", "rule", harness.Rule{Call: "clGetDeviceAndHostTimer", Text: "reads the clocks of the device and the host"}, map[string]string{"unsupported": timerCalls}, []clause{
	{"host_time_base", "has the host time base of clGetHostTimer", harness.Needs{synchronizedTimers}, func(t *harness.T) {
		var before, after uint64
		t.Must(t.Device.ID.HostTimer(&before))
		_, host := readTimers(t)
		t.Must(t.Device.ID.HostTimer(&after))
		expectBetween(t, "the host time", host, before, after)
	}},
	{"device_time_base", "has the device time base of profiling", harness.Needs{synchronizedTimers}, func(t *harness.T) {
		before, _ := readTimers(t)
		event := finishedEvent(t, t.NewQueue(profiling))
		after, _ := readTimers(t)
		for _, stage := range stages {
			expectBetween(t, stage.String(), timeOf(event, stage), before, after)
		}
	}},
	{"unsupported", "gives CL_INVALID_OPERATION if CL_PLATFORM_HOST_TIMER_RESOLUTION is 0", cl30, func(t *harness.T) {
		onlyWithout(t, synchronizedTimers)
		negative.Refuse(t, func() error { return t.Device.ID.DeviceAndHostTimer(new(uint64), new(uint64)) }, cl.ErrInvalidOperation)
		negative.Refuse(t, func() error { return t.Device.ID.HostTimer(new(uint64)) }, cl.ErrInvalidOperation)
	}},
}))

type timerArgs struct {
	id           cl.Device
	device, host *uint64
	hostOnly     bool
}

var _ = add(negative.Call[timerArgs]{
	Name: "timers_errors", Func: timerCalls, Needs: harness.Needs{synchronizedTimers},
	Valid: func(t *harness.T) *timerArgs {
		return &timerArgs{id: t.Device.ID, device: new(uint64), host: new(uint64)}
	},
	Invoke: func(a *timerArgs) error {
		if a.hostOnly {
			return a.id.HostTimer(a.host)
		}
		return a.id.DeviceAndHostTimer(a.device, a.host)
	},
	Mistakes: []negative.Mistake[timerArgs]{
		negative.If("null_device", "the device is NULL", cl.ErrInvalidDevice, func(_ *harness.T, a *timerArgs) { a.id = 0 }),
		negative.If("null_device_time", "device_timestamp is NULL", cl.ErrInvalidValue, func(_ *harness.T, a *timerArgs) { a.device = nil }),
		negative.If("null_host_time", "host_timestamp is NULL", cl.ErrInvalidValue, func(_ *harness.T, a *timerArgs) { a.host = nil }),
		negative.If("null_only_time", "the only timestamp is NULL", cl.ErrInvalidValue, func(_ *harness.T, a *timerArgs) { a.host, a.hostOnly = nil, true }),
	},
}.Test())
