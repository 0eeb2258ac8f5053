package context

import (
	"slices"
	"time"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/negative"
)

var stages = []cl.ProfilingInfo{cl.InfoProfilingCommandQueued, cl.InfoProfilingCommandSubmit, cl.InfoProfilingCommandStart, cl.InfoProfilingCommandEnd}

var profilingInfo = infoCall[cl.ProfilingInfo]{
	name: "profiling_info", call: "clGetEventProfilingInfo", prefix: "CL_PROFILING_COMMAND_",
	subject: func(t *harness.T) func(cl.ProfilingInfo) cl.Query {
		return finishedEvent(t, t.NewQueue(profiling)).ProfilingInfo
	},
	rows: slices.Concat(infos(int64Shape, nil, stages...), infos(int64Shape, cl20, cl.InfoProfilingCommandComplete)),
}

var _ = add(profilingInfo.tests()...)

func timeOf(event cl.Event, stage cl.ProfilingInfo) uint64 {
	return harness.Must(cl.Value[uint64](event.ProfilingInfo(stage)))
}

// expectNotBefore checks a time against one that cannot be later.
func expectNotBefore(event cl.Event, stage cl.ProfilingInfo, what string, earlier uint64) uint64 {
	now := timeOf(event, stage)
	if now < earlier { // the times themselves differ from run to run
		harness.FailValuef(now, harness.IsAtLeast, earlier, "%v is earlier than %s\nby %d ns", stage, what, earlier-now)
	}
	return now
}

func checkStages(event cl.Event) {
	last := timeOf(event, stages[0])
	for i, stage := range stages[1:] {
		last = expectNotBefore(event, stage, stages[i].String(), last)
	}
}

func skipIfNeverProfiled(t *harness.T) {
	if slices.Contains([]command.Role{command.Migrates, command.Frees, command.Orders}, commandAxis.Of(t).Role) && !t.Device.AtLeast(3, 0) {
		t.Skip("the device lacks OpenCL 3.0, which first promises times for this command")
	}
}

var _ = add(harness.Test{
	Name:  "profiling",
	Rule:  harness.Rule{Call: "clGetEventProfilingInfo", Text: "gives QUEUED <= SUBMIT <= START <= END for a command of any kind"},
	Axes:  harness.Axes{commandAxis, blocking},
	Where: canDo,
	Run: func(t *harness.T) {
		skipIfNeverProfiled(t)
		checkStages(newJob(t).run(t, t.NewQueue(profiling)))
	},
})

// manyWrites returns the events of small commands that were enqueued in one go, and are complete.
func manyWrites(t *harness.T, queue cl.Queue) []cl.Event {
	const count = 200
	buffer, data, events := t.Buffer(0, count*4), t.Host(4), make([]cl.Event, count)
	for i := range count {
		t.Must(queue.WriteBuffer(buffer.Mem, false, 4*i, 4, data.Bytes, cl.Events{Out: &events[i]}))
	}
	t.Must(queue.Finish())
	return events
}

var _ = add(harness.Test{
	Name:  "profiling_many",
	Rule:  harness.Rule{Call: "clGetEventProfilingInfo", Text: "gives QUEUED <= SUBMIT <= START <= END for each of many small commands"},
	Axes:  harness.Axes{queueAPI, queueMode},
	Where: func(c harness.Case) bool { return apiTakesMode(c) && queueMode.Of(c)&profiling != 0 },
	Run: func(t *harness.T) {
		for _, event := range manyWrites(t, newQueue(t)) {
			checkStages(event)
		}
	},
})

var _ = add(clauseTest("profiling_times", "rule", harness.Rule{Call: "clGetEventProfilingInfo", Text: "gives the times at which things happened"}, []clause{
	{"in_order", "starts a command of an in-order queue no earlier than the one before it ended", nil, func(t *harness.T) {
		events := manyWrites(t, t.NewQueue(profiling))
		for i, event := range events[1:] {
			expectNotBefore(event, cl.InfoProfilingCommandStart, "the end of the command before", timeOf(events[i], cl.InfoProfilingCommandEnd))
		}
	}},
	{"after_wait", "starts a command no earlier than the end of one that it waits for, on another queue of the device", nil, func(t *harness.T) {
		j, other, latch := jobOf(t, command.CopyBuffer), t.NewQueue(profiling), t.Latch()
		fed := j.feed.BeginBehind(latch, other)
		event := j.BeginBehind(latch, t.NewQueue(profiling), fed)
		latch.Open()
		t.Must(other.Flush())
		j.end(t, event)
		expectNotBefore(event, cl.InfoProfilingCommandStart, "the end of the command that it waited for", timeOf(fed, cl.InfoProfilingCommandEnd))
	}},
	{"stable", "gives the same time whenever it is asked", nil, func(t *harness.T) {
		event := finishedEvent(t, t.NewQueue(profiling))
		for _, stage := range stages {
			first := timeOf(event, stage)
			t.Pause()
			if timeOf(event, stage) != first {
				t.Failf("%v changed between two queries", stage)
			}
		}
	}},
	{"nanoseconds", "counts in nanoseconds", nil, checkNanoseconds},
	{"complete", "gives a COMPLETE that is not before END", cl20, func(t *harness.T) {
		event := finishedEvent(t, t.NewQueue(profiling))
		expectNotBefore(event, cl.InfoProfilingCommandComplete, "CL_PROFILING_COMMAND_END", timeOf(event, cl.InfoProfilingCommandEnd))
	}},
	{"complete_without_children", "gives END as COMPLETE on a device without on-device queues", cl30, func(t *harness.T) {
		onlyWithout(t, deviceQueues)
		event := finishedEvent(t, t.NewQueue(profiling))
		if timeOf(event, cl.InfoProfilingCommandComplete) != timeOf(event, cl.InfoProfilingCommandEnd) {
			t.Failf("CL_PROFILING_COMMAND_COMPLETE is not CL_PROFILING_COMMAND_END")
		}
	}},
}))

// checkNanoseconds compares the device's clock with the host's. A slow machine only widens the bounds.
func checkNanoseconds(t *harness.T) {
	const gap, margin = 5 * time.Millisecond, 10
	queue, tick := t.NewQueue(profiling), time.Duration(deviceValue[uint](t, cl.InfoDeviceProfilingTimerResolution))
	began := time.Now()
	first := finishedEvent(t, queue)
	time.Sleep(gap)
	second := finishedEvent(t, queue)
	// Only the wall clock counts the time for which a machine was suspended.
	elapsed := max(time.Since(began), time.Since(began.Round(0)))
	least, most := gap/margin-tick, elapsed*margin+tick
	for _, stage := range stages {
		if apart := time.Duration(timeOf(second, stage) - timeOf(first, stage)); apart < least || apart > most {
			t.Failf("%v does not keep time\nit is %v apart for two commands that had a pause of %v between them", stage, apart, gap)
		}
	}
}

var stageAxis = queryAxis(profilingInfo.rows, profilingInfo.prefix)

func expectNoTime(t *harness.T, event cl.Event, stage cl.ProfilingInfo) {
	t.Refused(askUnavailable(t, event, stage), cl.ErrProfilingInfoNotAvailable)
}

func askUnavailable(t *harness.T, event cl.Event, stage cl.ProfilingInfo) error {
	return t.Invalid(func() error { return negative.ErrorOf(cl.Value[uint64](event.ProfilingInfo(stage))) })
}

var unprofiled = harness.NewAxis("event",
	harness.V("unprofiled_queue", func(t *harness.T, stage cl.ProfilingInfo) { expectNoTime(t, finishedEvent(t, t.Queue()), stage) }),
	harness.V("unprofiled_2.x_queue", func(t *harness.T, stage cl.ProfilingInfo) {
		queue := harness.Must(t.Context().CreateQueueWithProperties(t.Device.ID, modeList(outOfOrderIfOffered(t))))
		expectNoTime(t, finishedEvent(t, queue), stage)
	}, cl20...),
	harness.V("incomplete", func(t *harness.T, stage cl.ProfilingInfo) {
		p := pendingJob(t, newRead(t), profiling)
		if err := askUnavailable(t, p.event, stage); p.latch.StillClosed() {
			t.Refused(err, cl.ErrProfilingInfoNotAvailable)
		}
		p.end()
	}),
	harness.V("unset_user", func(t *harness.T, stage cl.ProfilingInfo) { expectNoTime(t, newUserEvent(t), stage) }),
	harness.V("complete_user", func(t *harness.T, stage cl.ProfilingInfo) { expectNoTime(t, axes.UserEvent(t, cl.Complete), stage) }),
)

var _ = add(harness.Test{
	Name: "profiling_unavailable",
	Rule: harness.Rule{Call: "clGetEventProfilingInfo", Text: "gives CL_PROFILING_INFO_NOT_AVAILABLE for a queue without profiling, an incomplete command and a user event"},
	Axes: harness.Axes{unprofiled, stageAxis},
	Run:  func(t *harness.T) { unprofiled.Of(t)(t, stageAxis.Of(t).name) },
})

var _ = add(harness.Test{
	Name: "profiling_off",
	Rule: harness.Rule{Call: "clGetEventProfilingInfo", Text: "gives CL_PROFILING_INFO_NOT_AVAILABLE for any kind of command on a queue without profiling"},
	Axes: harness.Axes{commandAxis},
	Run:  func(t *harness.T) { expectNoTime(t, newJob(t).run(t, t.Queue()), cl.InfoProfilingCommandEnd) },
})
