package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/clconform/clconform/internal/suggest"
)

const (
	exitFailed    = 1
	exitUsage     = 2 // also for any error that carries no status
	exitNoVerdict = 3
	exitSignal    = 128
)

type exitError struct {
	status int
	err    error // nil when all has been said
}

func exitWith(status int, err error) error { return &exitError{status, err} }

func (e *exitError) Error() string { return fmt.Sprint(e.err) }

type interruption struct{ signal syscall.Signal }

func (i interruption) Error() string { return "the run was interrupted (" + i.signal.String() + ")" }

// interruptible runs a command with a context that a signal ends. The command still finishes
// its output, and the exit status then tells of the signal.
func interruptible(run func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		ctx, cancel := context.WithCancelCause(cmd.Context())
		defer cancel(nil)
		signals := make(chan os.Signal, 1)
		signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM)
		go func() { cancel(interruption{(<-signals).(syscall.Signal)}) }()

		err := run(ctx, args)
		var interrupted interruption
		if !errors.As(context.Cause(ctx), &interrupted) {
			return err
		}
		if exit := (*exitError)(nil); errors.As(err, &exit) {
			err = exit.err
		}
		if errors.Is(err, context.Canceled) {
			err = nil
		}
		return exitWith(exitSignal+int(interrupted.signal), err)
	}
}

func explainFlagError(cmd *cobra.Command, err error) error {
	hint := ""
	if unknown := (*pflag.NotExistError)(nil); errors.As(err, &unknown) {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		hint = suggest.Hint("--"+unknown.GetSpecifiedName(), names)
	}
	return fmt.Errorf("%w%s\nSee '%s --help'", err, hint, cmd.CommandPath())
}
