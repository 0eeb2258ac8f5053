package worker

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// prestarted are workers that load the driver while another one runs. They have made no context, so
// a reset of the device finds little of theirs; but as it may, their answers are all InWake.
type prestarted struct {
	ready    chan *Worker
	cancel   context.CancelFunc
	starters sync.WaitGroup
}

// Prestart starts up to n workers for a device ahead of their use, a few at a time. Call it before asking for any.
func (d *Driver) Prestart(ctx context.Context, device, n int) {
	const mostAtOnce = 6
	atOnce := min(n, mostAtOnce, runtime.GOMAXPROCS(0)/2)
	if atOnce == 0 || d.InProcess != nil || len(d.Wrapper) > 0 {
		return
	}
	home, p := d.homes[device], &prestarted{ready: make(chan *Worker)}
	ctx, p.cancel = context.WithCancel(ctx)
	home.ahead[home.index] = p
	var started atomic.Int64
	for range atOnce {
		p.starters.Go(func() {
			for started.Add(1) <= int64(n) {
				w, err := d.start(ctx, home.library)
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
