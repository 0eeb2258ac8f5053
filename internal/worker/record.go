package worker

import (
	"context"
	"slices"
	"time"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/trace"
)

// Record runs a job in a new worker that traces it, after those of its history, if it has one.
// The caller gives the subject its title and rule.
// As in a run, what follows a job that ends the worker gets a new one, and only that is recorded.
func (d *Driver) Record(ctx context.Context, setup Setup, job Job, timeout time.Duration, history ...Job) (*trace.Recording, trace.Subject) {
	setup.Trace = true
	var recording *trace.Recording
	var answer Answer
	for jobs := append(slices.Clone(history), job); len(jobs) > 0; {
		recording = &trace.Recording{}
		w, err := d.Worker(ctx, setup)
		if err != nil {
			answer = NoWorker(err)
			break
		}
		for w.OnStep = recording.Add; len(jobs) > 0 && !w.Stopped(); jobs = jobs[1:] {
			if len(history) > 0 {
				recording.Begin(jobs[0].ID)
			}
			w.Send(jobs[0])
			answer = w.Await(ctx, timeout)
		}
		if w.Stop(); answer.Status == result.NotRun {
			break
		}
	}
	recording.End(answer.Ending)
	device := d.Devices[setup.Device]
	position := device.Index - slices.IndexFunc(d.Devices, func(other result.Device) bool { return other.PlatformIndex == device.PlatformIndex })
	return recording, trace.Subject{Device: device, Position: position, Ending: answer.Ending, Timeout: timeout, Patience: job.Patience}
}
