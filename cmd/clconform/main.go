// Command clconform tests OpenCL drivers against the specification.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/clconform/clconform/internal/words"
	"github.com/clconform/clconform/internal/worker"
)

func main() {
	var err error
	if len(os.Args) > 1 && os.Args[1] == worker.Command {
		err = worker.Serve(os.Args[2:], findCase)
	} else {
		killOrphans := worker.AdoptOrphans()
		err = newRootCommand().ExecuteContext(context.Background())
		killOrphans()
	}
	status := exitUsage
	if exit := (*exitError)(nil); errors.As(err, &exit) {
		status, err = exit.status, exit.err
	} else if err == nil {
		status = 0
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "clconform:", words.Plain(err.Error()))
	}
	os.Exit(status)
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "clconform",
		Short: "Test OpenCL drivers against the specification",
		Long: `clconform finds every OpenCL device and tests its buffers, images, contexts, shared memory,
command buffers and programs.
It is not the Khronos conformance test suite, and a pass is no claim of conformance.

Exit status: 0 nothing unexpected, 1 the driver failed, 2 bad usage or input,
3 no verdict, 128+N ended by signal N.`,
		Example: `  clconform devices
  clconform run --suite buffers
  clconform repro buffers/fill/type=short/flags=none > bug.c`,
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		DisableAutoGenTag: true,
	}
	root.SetFlagErrorFunc(explainFlagError)
	root.AddCommand(newDevicesCommand(), newListCommand(), newRunCommand(), newMergeCommand(), newReportCommand(), newBugsCommand(),
		newDiffCommand(), newFuzzCommand(), newReproCommand(), newExplainCommand(), newVersionCommand())
	return root
}
