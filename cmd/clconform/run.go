package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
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
	debugging debuggingFlags
	cases     string
	given     func(flag string) bool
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
	f.debugging.register(cmd)
	flags := cmd.Flags()
	f.given = flags.Changed
	flags.Lookup("timeout").Usage += "; unless it is given, it grows for a driver that is slow but making progress"
	flags.StringVar(&f.cases, "cases", "", "run the IDs in `FILE` (- for stdin), one a line, in that order and in one worker")
	flags.DurationVar(&f.options.Patience, "patience", 0, "wait `D` for what must happen, such as a callback (default: adapt to the driver)")
	flags.DurationVar(&f.options.HistoryTime, "history-time", 30*time.Second, "spend about `D` on rerunning new failures alone, and as much on finding the cases that they need before them")
	f.options.KnownFailures = runner.RunKnown
	flags.Var(&f.options.KnownFailures, "known-failures", "of the cases that the baseline expects to break, `run|sample|skip`: all, a few of each bug, or none")
	flags.IntVar(&f.options.Jobs, "jobs", 0, "`N` workers per device (default 1 on a GPU, and up to 4 on a CPU)")
	flags.IntVar(&f.options.MaxFailures, "max-failures", 0, "stop after `N` unexpected failures, crashes or timeouts")
	flags.IntVar(&f.options.MaxTestFailures, "max-test-failures", 0, "go on to the next test after `N` of those in one test")
	flags.IntVar(&f.options.Retries, "retries", 0, "rerun an unexpected result up to `N` times, each in a new worker")
	return cmd
}

func (f *runFlags) check() error {
	const mostJobs = 256
	switch o := f.options; {
	case min(o.Jobs, o.MaxFailures, o.MaxTestFailures, o.Retries) < 0:
		return errors.New("--jobs, --max-failures, --max-test-failures and --retries cannot be negative")
	case min(o.Patience, o.HistoryTime) < 0 || f.given("patience") && o.Patience == 0:
		return errors.New("--patience must be more than 0, and --history-time cannot be negative")
	case o.Jobs > mostJobs:
		return fmt.Errorf("--jobs cannot be more than %d", mostJobs)
	}
	if err := errors.Join(f.journal.check(&f.verdict), f.debugging.check(&f.driver.launch)); err != nil {
		return err
	}
	return f.verdict.precheck()
}

func (f *runFlags) plan(patterns []string) (plan []runner.Planned, selection result.Selection, err error) {
	if f.cases == "" && !f.given("cases") {
		return f.selection.plan(patterns)
	}
	if len(patterns) > 0 || f.given("suite") || f.given("shard") || f.options.Jobs > 1 {
		return nil, selection, errors.New("--cases goes with no pattern, --suite, --shard or --jobs above 1")
	}
	pinned, err := catalogue.AsOf(f.selection.asOf.String())
	if err != nil {
		return nil, selection, err
	}
	listed, err := readCases(f.cases, pinned)
	selection = result.Selection{Patterns: []string{}, Suites: []string{}, Shard: result.Shard{K: 1, N: 1}.String(), AsOf: f.selection.asOf.String()}
	places := map[string]int{}
	for _, planned := range listed {
		if _, seen := places[planned.ID]; !seen {
			places[planned.ID], plan = len(plan), append(plan, planned)
		}
		selection.Cases, f.options.Order = append(selection.Cases, planned.ID), append(f.options.Order, places[planned.ID])
	}
	if f.cases != "-" {
		f.verdict.inputs = append(f.verdict.inputs, f.cases)
	}
	return plan, selection, err
}

func (f *runFlags) run(ctx context.Context, patterns []string) error {
	began := time.Now()
	debug.SetGCPercent(400) // listing the cases makes much garbage, on a core that the driver could use
	plan, selection, err := f.plan(patterns)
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
	selection.RerunFlags = f.rerunFlags()
	run := f.driver.newRun(f.seed.value, selection, devices)
	run.Loader, run.Roster = driver.Loader, new(result.Roster)
	for _, planned := range plan {
		run.Roster.Add(planned.ID)
		if test := result.TestOf(planned.ID); run.Rules[test] == (result.Rule{}) {
			run.Rules[test] = planned.Case.TestRule()
		}
	}
	if f.options.Journal, err = f.journal.open(run, f.seed.random); err != nil {
		return err
	}
	for _, d := range devices {
		fmt.Fprintf(os.Stderr, "Running %s with seed %d on device %d, %s\n", words.Count(len(plan), "case"), run.Seed, d.Index, words.Line(d.Name))
	}

	progress := startProgress(len(plan)*len(devices), f.debugging.trace || f.debugging.inProcess)
	f.options.Seed, f.options.Timeout, f.options.Judge, f.options.OnResult = run.Seed, f.driver.timeout, verdict, progress.count
	f.options.AdaptTimeout, f.options.AdaptHistoryTime = !f.given("timeout"), !f.given("history-time")
	logs := f.debugging.apply(&f.options, devices)
	starting := time.Since(began)
	report := runner.Run(ctx, driver, devices, plan, f.options)
	progress.stop()
	run.Timing, run.Timing.Start = report.Timing, starting.Seconds()
	run.Cases, run.Complete, run.Seconds = report.Cases, report.Complete, time.Since(began).Seconds()
	if driver.Partial && len(f.driver.selectors) == 0 {
		run.Complete = false
		fmt.Fprintf(os.Stderr, "Some devices may have been missed; name the others with --device: %s\n", words.Line(strings.Join(driver.Notes, "; ")))
	}
	verdict.trouble = logs.err
	return verdict.finishJournaled(run, f.options.Journal)
}

// rerunFlags are those that decide whether a case fails, beyond its device and seed.
func (f *runFlags) rerunFlags() (flags []string) {
	for _, flag := range [][2]string{
		{"timeout", f.driver.timeout.String()}, {"patience", f.options.Patience.String()},
		{"wrapper", f.debugging.wrapper}, {"fail-on-output", f.debugging.forbidden},
	} {
		if f.given(flag[0]) {
			flags = append(flags, "--"+flag[0], flag[1])
		}
	}
	return flags
}

func (f *driverFlags) newRun(seed uint64, selection result.Selection, devices []result.Device) *result.Run {
	selection.DeviceSelectors, selection.Best = f.selectors, f.best
	if len(f.libraries) == 1 {
		selection.Library = f.libraries[0]
	} else {
		selection.Libraries = f.libraries
	}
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
