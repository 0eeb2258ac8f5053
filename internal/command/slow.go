package command

import (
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

// pace is what has been learnt of a device.
type pace struct {
	rounds, measurements int
	hopeless             map[string]bool // by goal
}

// paces is used by one case at a time, and not on its threads.
var paces = map[cl.Device]*pace{}

func paceOf(t *harness.T) *pace {
	SlowKernel.Kernel.Build(t)
	if paces[t.Device.ID] == nil {
		p := &pace{hopeless: map[string]bool{}}
		p.measure(t)
		paces[t.Device.ID] = p
	}
	return paces[t.Device.ID]
}

// measure keeps the most rounds that it has found, as a busy machine makes it find too few.
func (p *pace) measure(t *harness.T) {
	const wanted, fewest, most = 600 * time.Microsecond, 16, 1 << 24
	took := func(rounds int) time.Duration {
		s := Slow(t, Place{}, rounds)
		began := time.Now()
		t.Must(cl.Wait(s.Begin(t.Queue())))
		return time.Since(began)
	}
	t.Helper(func() {
		idle := min(took(fewest), took(fewest), took(fewest)) // past a compilation or a busy moment
		tooQuick := func() bool { return took(p.rounds) < idle+wanted }
		for p.rounds = max(p.rounds, fewest); p.rounds < most && inAnyOf(4, tooQuick); {
			p.rounds *= 2
		}
	})
	p.measurements++
}

// SlowRounds returns how many rounds keep the device busy for a few times as long as a driver takes to start a command.
// No verdict depends on it: work that is too short only makes a bug less likely to show.
func SlowRounds(t *harness.T) int { return paceOf(t).rounds }

// Prolong repeats an attempt with ever slower work, until it reports that it caught the work in the state that the goal names.
// A device that was never caught, as one that runs commands inside clFlush, gets one attempt from then on.
func Prolong(t *harness.T, goal string, attempt func(rounds int) (caught bool)) {
	const growth, mostFactor, mostMeasurements = 4, 64, 8
	p := paceOf(t)
	for factor := 1; factor <= mostFactor; factor *= growth {
		if attempt(factor*p.rounds) || p.hopeless[goal] {
			return
		}
		if p.measurements < mostMeasurements {
			p.measure(t)
		}
	}
	p.hopeless[goal] = true
}

// inAnyOf reports whether something is true in one of some tries.
func inAnyOf(tries int, try func() bool) bool {
	for range tries {
		if try() {
			return true
		}
	}
	return false
}
