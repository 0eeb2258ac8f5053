package worker

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// prestarted are workers that load the driver and make a context while another one runs.
// A reset of the device may hit them meanwhile, so their answers are all InWake.
type prestarted struct {
	ready    chan *Worker
	cancel   context.CancelFunc
	starters sync.WaitGroup
}

// Prestart starts up to n workers for a device ahead of their use, a few at a time. Call it before asking for any.
func (d *Driver) Prestart(ctx context.Context, setup Setup, n int) {
	const mostAtOnce = 6
	atOnce := min(n, mostAtOnce, runtime.GOMAXPROCS(0)/2)
	if atOnce == 0 || setup.Trace || d.InProcess != nil || len(d.Wrapper) > 0 {
		return
	}
	home, p := d.homes[setup.Device], &prestarted{ready: make(chan *Worker)}
	ctx, p.cancel = context.WithCancel(ctx)
	home.ahead[home.index] = p
	setup.Warm = true
	var started atomic.Int64
	for range atOnce {
		p.starters.Go(func() {
			for started.Add(1) <= int64(n) {
				w, err := d.prepare(ctx, nil, setup)
				if err != nil {
					return // a worker that is started when it is needed tells why
				}
				w.inWake = true
				select {
				case p.ready <- w:
				case <-ctx.Done():
					w.Stop()
					return
				}
			}
		})
	}
	go func() {
		p.starters.Wait()
		close(p.ready)
	}()
}

// take waits for the next one, and returns nil if no more will come.
func (p *prestarted) take() *Worker {
	if p == nil {
		return nil
	}
	return <-p.ready
}

func (p *prestarted) close() {
	if p != nil {
		p.cancel()
		p.starters.Wait()
	}
}
