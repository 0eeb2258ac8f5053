package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/trace"
	"github.com/clconform/clconform/internal/words"
	"github.com/clconform/clconform/internal/worker"
)

func newReproCommand() *cobra.Command {
	var driverFlags driverFlags
	var seed seedFlag
	cmd := &cobra.Command{
		Use:   "repro ID",
		Short: "Print a failing case as a standalone C program",
		Long: `Run one case on the first selected device, and print its driver calls as a C program that
exits non-zero on this driver and with 0 on a correct one.

A case with threads or callbacks has no such program: its call trace is printed instead,
and the exit status is 3.`,
		Example: `  clconform repro buffers/fill/type=short/flags=none > bug.c
  cc bug.c -lOpenCL && ./a.out`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeCases,
		RunE: interruptible(func(ctx context.Context, args []string) error {
			planned, err := selectOne(args[0])
			if err != nil {
				return err
			}
			driver, devices, err := driverFlags.open(ctx)
			if err != nil {
				return err
			}
			defer driver.Close()
			setup := worker.Setup{Device: devices[0].Index, Seed: seed.value}
			recording, subject := driver.Record(ctx, setup, worker.Job{ID: planned.ID}, driverFlags.timeout)
			subject.Title = fmt.Sprintf("%s, seed %d, by clconform %s", planned.ID, seed.value, version())
			subject.Rule = planned.Case.Rule()
			return printRepro(recording, subject)
		}),
	}
	driverFlags.register(cmd)
	seed.register(cmd)
	return cmd
}

func printRepro(recording *trace.Recording, subject trace.Subject) error {
	outcome := subject.Outcome
	switch {
	case outcome.Status != result.Pass && !outcome.Status.Broken():
		return exitWith(exitNoVerdict, fmt.Errorf("the case has no verdict (%s): %s", outcome.Status, outcome.Message))
	case recording.Inexpressible != "":
		fmt.Print(recording.Trace())
		return exitWith(exitNoVerdict, errors.New("a straight-line C program cannot express this case, because "+
			recording.Inexpressible+". Its call trace is on stdout instead.\nstatus "+string(outcome.Status)+"\n"+outcome.Message))
	case outcome.Status == result.Pass:
		fmt.Fprintf(os.Stderr, "The case passes on %s, so the program makes its calls and checks only that they succeed.\n", words.Line(subject.Device.Name))
	}
	_, err := fmt.Print(recording.Program(subject))
	return err
}
