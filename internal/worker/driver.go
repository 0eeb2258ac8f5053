package worker

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"sync/atomic"
	"time"

	"github.com/clconform/clconform/harness/result"
)

// Launch says how workers are started.
type Launch struct {
	// Libraries are the drivers to load, each in workers of its own. None is all that the machine's loader offers.
	Libraries []string
	// Timeout is the deadline of a case. A driver gets at least that long to start.
	Timeout time.Duration
	// Wrapper is a command to start each worker under.
	Wrapper []string
	// InProcess, if set, finds the cases of workers that are only threads of this process, one at a time, with no deadlines.
	InProcess Finder
	// KeepOutput fills in [Answer.Output].
	KeepOutput bool
	// ForbiddenOutput, if set, fails a case during which the driver prints a match.
	ForbiddenOutput *regexp.Regexp
}

// Driver is the source of workers. Its devices are numbered in one series across its libraries.
type Driver struct {
	Inventory
	Launch
	homes []home // one for each device
}

// source is one library, or the machine's loader.
type source struct {
	library string
	spare   atomic.Pointer[Worker] // the one that listed the devices, so that loading is not paid twice
	ahead   []*prestarted          // by device
}

type home struct {
	*source
	index int // of the device, among those of its source
}

// Discover lists the devices. It ends at a library that offers none, and then returns no device at all.
func Discover(ctx context.Context, launch Launch) (*Driver, error) {
	d, libraries := &Driver{Launch: launch}, launch.Libraries
	if len(libraries) == 0 {
		libraries = []string{""}
	}
	platforms := 0
	for _, library := range libraries {
		w, err := launch.start(ctx, library)
		if err != nil {
			d.Close()
			return nil, err
		}
		found, from := w.Inventory, &source{library: library}
		if len(found.Devices) == 0 {
			w.Stop()
			d.Close()
			return &Driver{Inventory: found, Launch: Launch{Libraries: []string{library}}}, nil
		}
		from.spare.Store(w)
		from.ahead = make([]*prestarted, len(found.Devices))
		for i, device := range found.Devices {
			device.Index, device.PlatformIndex = len(d.Devices), platforms+device.PlatformIndex
			d.Devices, d.homes = append(d.Devices, device), append(d.homes, home{from, i})
		}
		platforms = d.Devices[len(d.Devices)-1].PlatformIndex + 1
		d.Alignments, d.Notes = append(d.Alignments, found.Alignments...), append(d.Notes, found.Notes...)
		d.Partial, d.Loader = d.Partial || found.Partial, cmp.Or(d.Loader, found.Loader)
	}
	result.AssignSlugs(d.Devices)
	return d, nil
}

// Worker returns a worker that has run nothing yet.
func (d *Driver) Worker(ctx context.Context, setup Setup) (*Worker, error) {
	return d.prepare(ctx, d.homes[setup.Device].spare.Swap(nil), setup)
}

// ThriftyWorker is [Driver.Worker] for thrifty jobs, which a prestarted worker will do for.
func (d *Driver) ThriftyWorker(ctx context.Context, setup Setup) (*Worker, error) {
	if home := d.homes[setup.Device]; home.spare.Load() == nil {
		if w := home.ahead[home.index].take(); w != nil {
			return w, nil
		}
	}
	return d.Worker(ctx, setup)
}

// prepare starts a worker if w is nil.
func (d *Driver) prepare(ctx context.Context, w *Worker, setup Setup) (*Worker, error) {
	home := d.homes[setup.Device]
	if w == nil {
		var err error
		if w, err = d.start(ctx, home.library); err != nil {
			return nil, err
		}
	}
	if found := w.Inventory.Devices; home.index >= len(found) || found[home.index].Name != d.Devices[setup.Device].Name {
		w.Stop()
		return nil, errors.New("the driver no longer lists the device")
	}
	setup.Device = home.index
	w.begin(setup)
	return w, nil
}

// NoWorker is the answer to a job for which no worker could be started.
func NoWorker(why error) (answer Answer) {
	answer.Status, answer.Reason, answer.Message = result.NotRun, result.NoWorker, why.Error()
	return answer
}

// Close stops the spare workers that nobody has taken.
func (d *Driver) Close() {
	for _, home := range d.homes {
		home.ahead[home.index].close()
		if w := home.spare.Swap(nil); w != nil {
			w.Stop()
		}
	}
}
