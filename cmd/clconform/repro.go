package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/runner"
	"github.com/clconform/clconform/internal/trace"
	"github.com/clconform/clconform/internal/words"
	"github.com/clconform/clconform/internal/worker"
)

type reproFlags struct {
	driver         driverFlags
	seed           seedFlag
	cases, results string
	patience       time.Duration
	given          func(flag string) bool
}

func newReproCommand() *cobra.Command {
	var f reproFlags
	cmd := &cobra.Command{
		Use:   "repro {ID | --cases FILE}",
		Short: "Print a failing case as a standalone C program",
		Long: `Run one case on the first selected device, and print its driver calls as a C program that
exits non-zero on this driver and with 0 on a correct one. The program has the case's threads
and callbacks. For a case that breaks only after others, it has their calls too.

If C cannot repeat the check that failed, the call trace is printed instead, and the exit status is 3.`,
		Example: `  clconform repro buffers/fill/type=short/flags=none > bug.c
  cc bug.c -lOpenCL && ./a.out
  clconform repro --results results.json buffers/fill/type=short/flags=none > bug.c`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeCases,
		RunE:              interruptible(f.run),
	}
	f.driver.register(cmd)
	f.seed.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.cases, "cases", "", "the last ID in `FILE` (- for stdin), after those before it")
	flags.StringVar(&f.results, "results", "", "take the cases that ID breaks after, and the seed, from the results in `FILE`")
	flags.DurationVar(&f.patience, "patience", 0, "wait `D` for what must happen, in the program too (default 20s)")
	f.given = flags.Changed
	return cmd
}

func (f *reproFlags) run(ctx context.Context, args []string) error {
	cases, err := f.plan(args)
	if err != nil {
		return err
	}
	subjectCase := cases[len(cases)-1]
	var saved *result.Run
	if f.given("results") {
		if saved, err = f.readResults(subjectCase.ID); err != nil {
			return err
		}
	}
	driver, devices, err := f.driver.open(ctx)
	if err != nil {
		return err
	}
	defer driver.Close()
	history := cases[:len(cases)-1]
	if saved != nil {
		if history, err = f.historyIn(saved, devices[0]); err != nil {
			return err
		}
	}
	var before []worker.Job
	for _, planned := range history {
		before = append(before, worker.Job{ID: planned.ID, Patience: f.patience})
	}
	setup := worker.Setup{Device: devices[0].Index, Seed: f.seed.value, FixedPatience: f.patience > 0, SoftDeadline: !f.given("timeout")}
	recording, subject := driver.Record(ctx, setup, worker.Job{ID: subjectCase.ID, Patience: f.patience}, f.driver.timeout, before...)
	subject.Title, subject.Rule = subjectCase.ID, subjectCase.Case.Rule()
	if n := recording.History(); n > 0 {
		subject.Title += " after " + words.Count(n, "other case")
	}
	subject.Title += fmt.Sprintf(", seed %d, by clconform %s", f.seed.value, version())
	return printRepro(recording, subject)
}

// plan returns the case, after any that the command line puts before it.
func (f *reproFlags) plan(args []string) ([]runner.Planned, error) {
	switch listed := f.given("cases"); {
	case f.given("patience") && f.patience <= 0:
		return nil, errors.New("--patience must be more than 0")
	case listed && (len(args) > 0 || f.given("results")):
		return nil, errors.New("--cases goes with neither an ID nor --results")
	case listed:
		return readCases(f.cases, catalogue)
	case len(args) == 0:
		return nil, errors.New("name a case by its ID, or give --cases")
	}
	planned, err := selectOne(args[0])
	return []runner.Planned{planned}, err
}

// readResults keeps only the results of one case.
func (f *reproFlags) readResults(id string) (*result.Run, error) {
	run, err := result.ReadTrimmed(f.results, func(c *result.Case) {
		if c.ID != id {
			*c = result.Case{ID: c.ID, Device: c.Device, Status: c.Status}
		}
	})
	if err != nil {
		return nil, err
	}
	if run.Cases = slices.DeleteFunc(run.Cases, func(c result.Case) bool { return c.ID != id }); len(run.Cases) == 0 {
		return nil, fmt.Errorf("%s has no result for %s", f.results, id)
	}
	if !f.given("seed") {
		f.seed.value = run.Seed
	}
	return run, nil
}

// historyIn takes the device's own history of the case, or else any other device's.
func (f *reproFlags) historyIn(saved *result.Run, device result.Device) (history []runner.Planned, err error) {
	var after []string
	for _, c := range saved.Cases {
		own := slices.ContainsFunc(saved.Devices, func(d result.Device) bool { return d.Index == c.Device && d.Slug == device.Slug })
		if len(c.After) > 0 && (own || after == nil) {
			after = c.After
		}
	}
	for _, id := range after {
		planned, err := catalogue.Exact(id)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.results, err)
		}
		history = append(history, planned)
	}
	return history, nil
}

func printRepro(recording *trace.Recording, subject trace.Subject) error {
	ending := subject.Ending
	switch {
	case ending.Status != result.Pass && !ending.Status.Broken():
		return exitWith(exitNoVerdict, fmt.Errorf("the case has no verdict (%s): %s", ending.Status, ending.Message))
	case recording.Inexpressible != "":
		fmt.Print(recording.Trace())
		return exitWith(exitNoVerdict, errors.New("a C program cannot express this case, because "+
			recording.Inexpressible+". Its call trace is on stdout instead.\nstatus "+string(ending.Status)+"\n"+ending.Message))
	case ending.Status == result.Pass:
		checks := "makes its calls and checks only that they succeed"
		if recording.Threaded() {
			checks = "repeats its calls, and checks that they succeed and what its threads compare"
		}
		fmt.Fprintf(os.Stderr, "The case passes on %s, so the program %s.\n", words.Line(subject.Device.Name), checks)
	}
	_, err := fmt.Print(recording.Program(subject))
	return err
}
