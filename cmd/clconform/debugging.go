package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/google/shlex"
	"github.com/spf13/cobra"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/outfile"
	"github.com/clconform/clconform/internal/runner"
	"github.com/clconform/clconform/internal/worker"
)

// debuggingFlags lead from a failing case to the driver's source.
type debuggingFlags struct {
	trace, inProcess         bool
	logs, forbidden, wrapper string
}

func (f *debuggingFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.trace, "trace", false, "print each driver call on stderr")
	flags.StringVar(&f.logs, "logs", "", "keep what the driver prints in `FOLDER`, in a file for each case that printed anything")
	flags.StringVar(&f.forbidden, "fail-on-output", "", "fail a case during which the driver prints a match of `REGEX`, such as a sanitizer's report")
	flags.StringVar(&f.wrapper, "wrapper", "", "start each worker under `COMMAND`, such as 'valgrind -q'")
	flags.BoolVar(&f.inProcess, "in-process", false, "run the cases in this process, with no deadlines, as for gdb")
}

// check fills in how workers are started.
func (f *debuggingFlags) check(launch *worker.Launch) (err error) {
	if f.inProcess {
		if f.logs+f.forbidden+f.wrapper != "" {
			return errors.New("--in-process has no workers, so it goes with none of --logs, --fail-on-output and --wrapper")
		}
		launch.InProcess = findCase
	}
	if f.forbidden != "" {
		if _, err := regexp.Compile(f.forbidden); err != nil {
			return fmt.Errorf("--fail-on-output: %w", err)
		}
		launch.ForbiddenOutput = regexp.MustCompile("(?m)" + f.forbidden)
	}
	if launch.Wrapper, err = shlex.Split(f.wrapper); err == nil && len(launch.Wrapper) > 0 {
		_, err = exec.LookPath(launch.Wrapper[0])
	}
	if err != nil {
		return fmt.Errorf("--wrapper: %w", err)
	}
	if launch.KeepOutput = f.logs != ""; launch.KeepOutput {
		if err := os.MkdirAll(f.logs, 0o777); err != nil {
			return exitWith(exitNoVerdict, fmt.Errorf("--logs: %w", err))
		}
	}
	return nil
}

func (f *debuggingFlags) apply(options *runner.Options, devices []result.Device) *logFolder {
	logs := &logFolder{path: f.logs, severalDevices: len(devices) > 1}
	if f.trace {
		options.Trace = os.Stderr
	}
	if f.logs != "" {
		options.OnOutput = logs.write
	}
	return logs
}

// logFolder is the folder of --logs.
type logFolder struct {
	path           string
	severalDevices bool

	mu  sync.Mutex
	err error // the first
}

func (l *logFolder) write(c result.Case, output []byte) {
	name := strings.ReplaceAll(c.ID, "/", "+") + ".log"
	if l.severalDevices {
		name = fmt.Sprintf("device%d+%s", c.Device, name)
	}
	err := outfile.Write(filepath.Join(l.path, name), func(w io.Writer) error {
		_, err := w.Write(output)
		return err
	})
	l.mu.Lock()
	defer l.mu.Unlock()
	l.err = cmp.Or(l.err, err)
}
