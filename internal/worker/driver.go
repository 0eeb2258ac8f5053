package worker

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/trace"
)

// Driver is the source of workers for one library, or for the machine's loader.
type Driver struct {
	Inventory
	library string
	timeout time.Duration
	spare   atomic.Pointer[Worker] // the one that listed the devices, so that loading is not paid twice
}

// leastStartTime keeps a short --timeout, which is meant for one case, from failing a driver's start.
const leastStartTime = 20 * time.Second

// Discover lists a driver's devices. Library is "" for all that the machine's loader offers.
func Discover(ctx context.Context, library string, timeout time.Duration) (*Driver, error) {
	d := &Driver{library: library, timeout: max(timeout, leastStartTime)}
	w, err := start(ctx, library, d.timeout)
	if err != nil {
		return nil, err
	}
	d.Inventory = w.Inventory
	d.spare.Store(w)
	return d, nil
}

// Worker returns a worker that has run nothing yet.
func (d *Driver) Worker(ctx context.Context, setup Setup) (*Worker, error) {
	w := d.spare.Swap(nil)
	if w == nil {
		var err error
		if w, err = start(ctx, d.library, d.timeout); err != nil {
			return nil, err
		}
	}
	if found := w.Inventory.Devices; setup.Device >= len(found) || found[setup.Device].Name != d.Devices[setup.Device].Name {
		w.Stop()
		return nil, errors.New("the driver no longer lists the device")
	}
	w.begin(setup)
	return w, nil
}

// RunAlone runs one job in a new worker.
func (d *Driver) RunAlone(ctx context.Context, setup Setup, job Job, timeout time.Duration, onStep func(trace.Step)) Answer {
	w, err := d.Worker(ctx, setup)
	if err != nil {
		return Answer{Outcome: harness.Outcome{Status: result.NotRun, Reason: result.NoWorker, Message: fmt.Sprint(err)}}
	}
	defer w.Stop()
	w.OnStep = onStep
	w.Send(job)
	return w.Await(ctx, timeout)
}

// Record runs one job in a new worker that traces it. The caller gives the subject its title and rule.
func (d *Driver) Record(ctx context.Context, setup Setup, job Job, timeout time.Duration) (*trace.Recording, trace.Subject) {
	recording, device := &trace.Recording{}, d.Devices[setup.Device]
	setup.Trace = true
	answer := d.RunAlone(ctx, setup, job, timeout, recording.Add)
	position := device.Index - slices.IndexFunc(d.Devices, func(other result.Device) bool { return other.PlatformIndex == device.PlatformIndex })
	return recording, trace.Subject{Device: device, Position: position, Outcome: answer.Outcome, Timeout: timeout}
}

// Close stops the spare worker, if nobody has taken it.
func (d *Driver) Close() {
	if w := d.spare.Swap(nil); w != nil {
		w.Stop()
	}
}
