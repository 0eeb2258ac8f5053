package fuzz

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/worker"
)

// Options steer a campaign.
type Options struct {
	Seed uint64
	// Time is for the search. A finding that is being shrunk then gets up to ShrinkTime more.
	Time, ShrinkTime time.Duration
	Timeout          time.Duration // for one sequence
	MaxFindings      int           // 0 for no limit
	allowed          []*op
}

// Without keeps operations out of the sequences. With "kernel" go the other launches on buffers alone.
func (o *Options) Without(names []string) error {
	o.allowed = slices.Clone(ops)
	for _, name := range names {
		unwanted, err := findOp(name)
		if err != nil {
			return err
		}
		o.allowed = slices.DeleteFunc(o.allowed, func(o *op) bool {
			return o == unwanted || o.recorded && !unwanted.recorded && o.command == unwanted.command || unwanted == kernelOp && o.kernel() != nil && !onImage(o.command)
		})
	}
	return require(slices.Contains(o.allowed, bufferOp) || slices.Contains(o.allowed, imageOp), "without buffer and image, nothing is left to test")
}

// Campaign fuzzes one device. Its counters may be read at any time, the rest when it has ended.
type Campaign struct {
	Options
	Device result.Device
	// OnFinding gets each new finding.
	OnFinding func(*Finding)

	Passed, Skipped, Failed atomic.Int64
	Findings                []*Finding
	// LastSkip is why the last sequence to be skipped was.
	LastSkip string

	lab         lab
	offered     features
	bySignature map[string]*Finding
	byCause     map[string][]*Finding
}

// NewCampaign prepares a campaign. The options have had their call of [Options.Without].
func NewCampaign(driver *worker.Driver, device result.Device, options Options) *Campaign {
	return &Campaign{
		Options: options, Device: device,
		lab:         lab{driver: driver, setup: worker.Setup{Device: device.Index}},
		offered:     offeredBy(device, driver.Devices, driver.Alignments[device.Index]),
		bySignature: map[string]*Finding{}, byCause: map[string][]*Finding{},
	}
}

// Search runs the seed's sequences until the time is up. An error means that the driver no longer starts.
func (c *Campaign) Search(ctx context.Context) error {
	defer c.lab.stop()
	end := time.Now().Add(c.Time)
	for index := 0; ctx.Err() == nil && (c.MaxFindings == 0 || len(c.Findings) < c.MaxFindings); index++ {
		if time.Now().After(end) && index > 0 {
			break
		}
		q := generate(c.Seed, index, c.offered, c.allowed)
		if q.Len() == 0 {
			continue
		}
		ending := c.lab.run(ctx, q, c.Timeout)
		if ending.Status == result.NotRun {
			return notRun(ctx, ending)
		}
		if c.tally(ending) {
			c.examine(ctx, &Finding{Sequence: q, Ending: ending, Index: index, Length: q.Len(), Count: 1})
		}
	}
	return nil
}

// Replay runs one sequence as it is. A race may need several runs, so it gets them for up to a second.
func (c *Campaign) Replay(ctx context.Context, q Sequence) error {
	const mostRuns = 500
	defer c.lab.stop()
	ending, runs := c.lab.run(ctx, q, c.Timeout), 1
	for began := time.Now(); ending.Status == result.Pass && runs < mostRuns && time.Since(began) < time.Second; runs++ {
		ending = c.lab.run(ctx, q, c.Timeout)
	}
	if ending.Status == result.NotRun {
		return notRun(ctx, ending)
	}
	if c.tally(ending) {
		c.report(ctx, &Finding{Sequence: q, Ending: ending, Length: q.Len(), Count: 1, Unsteady: runs > 1})
	}
	return nil
}

func notRun(ctx context.Context, ending harness.Ending) error {
	if ctx.Err() != nil {
		return nil
	}
	return errors.New(ending.Message)
}

func (c *Campaign) tally(ending harness.Ending) (failed bool) {
	switch ending.Status {
	case result.Pass:
		c.Passed.Add(1)
	case result.Skip:
		c.Skipped.Add(1)
		c.LastSkip = ending.Message
	default:
		c.Failed.Add(1)
		return true
	}
	return false
}

// examine counts a failure with the finding that it belongs to, or reports it as a new one.
func (c *Campaign) examine(ctx context.Context, f *Finding) {
	cause := f.Ending.Cause
	if i := slices.IndexFunc(c.byCause[cause], func(known *Finding) bool { return known.explains(f.Sequence, f.Ending) }); i >= 0 {
		c.byCause[cause][i].Count++
		return
	}
	signatures := c.shrink(ctx, f)
	group := c.bySignature[signatures[len(signatures)-1]]
	if group != nil {
		group.Count++
	} else {
		group = f
		c.report(ctx, f)
	}
	for _, s := range signatures {
		c.bySignature[s] = group
	}
	if !slices.Contains(c.byCause[cause], group) {
		c.byCause[cause] = append(c.byCause[cause], group)
	}
}

// shrink returns the signatures that a failure has on its way down. It stops at one that is known.
func (c *Campaign) shrink(ctx context.Context, f *Finding) (signatures []string) {
	known := func(signature string) bool {
		signatures = append(signatures, signature)
		return c.bySignature[signature] != nil
	}
	trial := newTrial(ctx, &c.lab, f, c.Timeout, c.ShrinkTime)
	switch runs := trial.calibrate(); {
	case runs == 0:
		how, _, _ := strings.Cut(f.Ending.Cause, ", ") // the call in which a damaged process dies says nothing
		return []string{"once: " + how}
	case runs > 1: // a race shrinks slowly and never twice alike, and must leave time for the search
		if f.Unsteady = true; known("race: " + f.Ending.Cause) {
			return signatures
		}
		trial.hurry(c.Time / 5)
	}
	k := newShrinker(f.Sequence, trial.fails)
	if k.outline(); !known(signature(f.Sequence, f.Ending)) {
		k.shrink()
		known(signature(f.Sequence, f.Ending))
	}
	return signatures
}

// report records a finding's calls in a new worker. Its verdict stands whatever happens there.
func (c *Campaign) report(ctx context.Context, f *Finding) {
	c.lab.stop()
	candidates := slices.Repeat([]Sequence{f.Sequence}, 2)
	if f.Ending.Status == result.Fail { // recording slows the calls down, which can hide a race
		candidates = slices.Concat(candidates, f.Sequence.gated(), slices.Repeat(candidates, 4))
	}
	for _, q := range candidates {
		recording, subject := c.lab.driver.Record(ctx, c.lab.setup, q.job(), c.Timeout)
		if subject.Ending.Status.Broken() {
			f.Sequence, f.Recording, f.Subject, f.Ending = q, recording, subject, subject.Ending
			break
		}
		f.Unsteady = f.Unsteady || ctx.Err() == nil
		if subject.Ending.Status == result.Pass && (f.Ending.Status == result.Crash || f.Ending.Status == result.Timeout) {
			subject.Ending = f.Ending // the calls are the same, whether or not they survive
			f.Recording, f.Subject = recording, subject
		}
	}
	c.Findings = append(c.Findings, f)
	c.OnFinding(f)
}
