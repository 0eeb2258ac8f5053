package command

import (
	"sync"
	"time"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/kernels"
)

// SlowSize is how many bytes [SlowKernel] stores.
const SlowSize = 16

// SlowKernel works for [Args.Rounds] before it stores anything. It is not among [All], as it is there to be waited for.
var SlowKernel = &Command{
	Name: "slow_kernel", Call: NDRangeKernel.Call, Event: cl.CommandNdrangeKernel, Needs: harness.Needs{harness.Compiler},
	From: Buffer, To: Buffer, Effect: addOne, Enqueue: enqueueNDRange,
	Kernel: &Kernel{harness.Program{Source: kernels.Slow}, "slow_add_one", func(a *Args) (int, []any) {
		return 1, []any{a.Src.Mem, uint32(a.Src.Offset), a.Dst.Mem, uint32(a.Dst.Offset), uint32(a.Rounds)}
	}},
}

// Slow plans slow work that ends by storing to the first bytes of a place in a buffer, or to a new buffer if it is in none.
func Slow(t *harness.T, p Place, rounds int) *Step {
	if p.Kind != Buffer {
		p = Buffer.New(t, SlowSize)
	}
	dst := Window(p.Mem, p.Offset+p.Want.Offset, p.Want.Bytes()[:SlowSize])
	return SlowKernel.Plan(t, Args{Src: Buffer.New(t, SlowSize), Dst: dst, Rounds: rounds})
}

var (
	roundsOf    sync.Map // by cl.Device
	unreachable sync.Map // by goal
)

// SlowRounds returns how many rounds keep the device busy for a few times as long as a driver takes to start a command.
// No verdict depends on it: work that is too short only makes a bug less likely to show.
func SlowRounds(t *harness.T) int {
	if rounds, known := roundsOf.Load(t.Device.ID); known {
		SlowKernel.Kernel.Build(t)
		return rounds.(int)
	}
	const wanted, fewest, most = 600 * time.Microsecond, 16, 1 << 24
	took := func(rounds int) time.Duration {
		s := Slow(t, Place{}, rounds)
		began := time.Now()
		t.Must(cl.Wait(s.Begin(t.Queue())))
		return time.Since(began)
	}
	rounds := fewest
	t.Helper(func() {
		quickest := func() time.Duration { return min(took(rounds), took(rounds), took(rounds)) } // past a compilation or a busy moment
		for idle := quickest(); rounds < most && quickest() < idle+wanted; {
			rounds *= 2
		}
	})
	roundsOf.Store(t.Device.ID, rounds)
	return rounds
}

// Prolong repeats an attempt with ever slower work, until it reports that it caught the work in the state that the goal names.
// A device that was never caught, as one that runs commands inside clFlush, gets one attempt from then on.
func Prolong(t *harness.T, goal string, attempt func(rounds int) (caught bool)) {
	const growth, mostFactor = 4, 64
	key := struct {
		device cl.Device
		goal   string
	}{t.Device.ID, goal}
	rounds := SlowRounds(t)
	_, hopeless := unreachable.Load(key)
	for factor := 1; factor <= mostFactor; factor *= growth {
		if attempt(factor*rounds) || hopeless {
			return
		}
	}
	unreachable.Store(key, true)
}
