package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/runner"
	"github.com/clconform/clconform/internal/words"
)

type runFlags struct {
	selection selectionFlags
	driver    driverFlags
	verdict   verdictFlags
	seed      seedFlag
	options   runner.Options
	journal   journalFlags
	trace     bool
}

func newRunCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run [PATTERN...]",
		Short: "Run cases on every selected device",
		Long:  "Run cases on every selected device. With no pattern and no suite, run them all.\n\n" + patternHelp,
		Example: `  clconform run --suite buffers
  clconform run --device gpu --baseline known.csv --junit results.xml
  clconform run --driver ./build/libmydriver.so 'buffers/*/flags=use_host_ptr'
  clconform run --trace buffers/fill/type=short/flags=none`,
		RunE: interruptible(f.run),
	}
	f.selection.register(cmd)
	f.driver.register(cmd)
	f.verdict.register(cmd)
	f.seed.register(cmd)
	f.journal.register(cmd)
	flags := cmd.Flags()
	flags.IntVar(&f.options.Jobs, "jobs", 0, "`N` workers per device (default 1 on a GPU, and up to 4 on a CPU)")
	flags.IntVar(&f.options.MaxFailures, "max-failures", 0, "stop after `N` unexpected failures, crashes or timeouts")
	flags.IntVar(&f.options.MaxTestFailures, "max-test-failures", 0, "go on to the next test after `N` of those in one test")
	flags.IntVar(&f.options.Retries, "retries", 0, "rerun an unexpected result up to `N` times, each in a new worker")
	flags.BoolVar(&f.trace, "trace", false, "print each driver call on stderr")
	return cmd
}

func (f *runFlags) check() error {
	const mostJobs = 256
	switch o := f.options; {
	case min(o.Jobs, o.MaxFailures, o.MaxTestFailures, o.Retries) < 0:
		return errors.New("--jobs, --max-failures, --max-test-failures and --retries cannot be negative")
	case o.Jobs > mostJobs:
		return fmt.Errorf("--jobs cannot be more than %d", mostJobs)
	}
	if err := f.journal.check(&f.verdict); err != nil {
		return err
	}
	return f.verdict.precheck()
}

func (f *runFlags) run(ctx context.Context, patterns []string) error {
	began := time.Now()
	plan, selection, err := f.selection.plan(patterns)
	if err == nil {
		err = f.check()
	}
	if err != nil {
		return err
	}
	driver, devices, err := f.driver.open(ctx)
	if err != nil {
		return err
	}
	defer driver.Close()
	verdict, err := f.verdict.prepare(devices)
	if err != nil {
		return err
	}
	run := f.driver.newRun(f.seed.value, selection, devices)
	run.Roster = new(result.Roster)
	for _, planned := range plan {
		run.Roster.Add(planned.ID)
		run.Rules[result.TestOf(planned.ID)] = planned.Case.Test().Rule
	}
	if f.options.Journal, err = f.journal.open(run, f.seed.random); err != nil {
		return err
	}
	for _, d := range devices {
		fmt.Fprintf(os.Stderr, "Running %s with seed %d on device %d, %s\n", words.Count(len(plan), "case"), run.Seed, d.Index, words.Line(d.Name))
	}

	progress := startProgress(len(plan)*len(devices), f.trace)
	f.options.Seed, f.options.Timeout, f.options.Judge, f.options.OnResult = run.Seed, f.driver.timeout, verdict, progress.count
	if f.trace {
		f.options.Trace = os.Stderr
	}
	starting := time.Since(began)
	report := runner.Run(ctx, driver, devices, plan, f.options)
	progress.stop()
	run.Timing, run.Timing.Start = report.Timing, starting.Seconds()
	run.Cases, run.Complete, run.Seconds = report.Cases, report.Complete, time.Since(began).Seconds()

	return verdict.finishJournaled(run, f.options.Journal)
}

func (f *driverFlags) newRun(seed uint64, selection result.Selection, devices []result.Device) *result.Run {
	selection.Library, selection.DeviceSelectors, selection.Best = f.library, f.selectors, f.best
	return &result.Run{
		Schema: result.Schema, Version: version(), Seed: seed, Selection: selection,
		Devices: devices, Rules: map[string]result.Rule{}, Cases: []result.Case{},
	}
}

// seedFlag is a number, or "random". Seeds stay below 2^53, so that every JSON reader keeps them exact.
type seedFlag struct {
	value  uint64
	random bool
}

const seedBits = 53

func (s *seedFlag) register(cmd *cobra.Command) {
	s.value = 1
	cmd.Flags().Var(s, "seed", "the seed of all random data: a number `N`, or random")
}

func (s *seedFlag) String() string { return strconv.FormatUint(s.value, 10) }
func (s *seedFlag) Type() string   { return "seed" }

func (s *seedFlag) Set(text string) (err error) {
	if s.random = text == "random"; s.random {
		s.value = rand.Uint64N(1 << seedBits)
	} else if s.value, err = strconv.ParseUint(text, 10, seedBits); err != nil {
		return errors.New(`want "random" or a whole number below 2^53`)
	}
	return nil
}
