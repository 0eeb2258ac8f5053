package main

import (
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/clconform/clconform/harness/result"
)

func newReportCommand() *cobra.Command {
	var flags verdictFlags
	cmd := &cobra.Command{
		Use:   "report RESULTS.json",
		Short: "Judge saved results and write reports; needs no driver",
		Example: `  clconform report results.json --html report.html
  clconform report results.json --baseline baseline.txt --junit junit.xml
  clconform report results.json --baseline 'baselines/{device}.txt' --update-baseline`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error {
			return flags.judgeSaved(paths, func() (*result.Run, error) { return readResults(paths[0]) })
		},
	}
	flags.register(cmd)
	return cmd
}

func readResults(path string) (*result.Run, error) {
	return result.ReadTrimmed(path, result.DropRenderedMessage)
}

// judgeSaved does for results files what run does once its cases have ended.
func (f *verdictFlags) judgeSaved(paths []string, load func() (*result.Run, error)) error {
	favourMemory()
	f.inputs = paths
	if err := f.precheck(); err != nil {
		return err
	}
	run, err := load()
	if err != nil {
		return err
	}
	v, err := f.prepare(run.Devices)
	if err != nil {
		return err
	}
	return v.finish(run)
}

// favourMemory keeps the heap near what is in use, where by default it grows to twice that.
// The limit is soft: past it, collecting takes more time.
func favourMemory() {
	debug.SetGCPercent(50)
	debug.SetMemoryLimit(880 << 20)
}
