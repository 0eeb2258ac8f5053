package main

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/clconform/clconform/harness/pattern"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/cts"
	"github.com/clconform/clconform/internal/outfile"
)

func newReportCommand() *cobra.Command {
	var flags verdictFlags
	cmd := &cobra.Command{
		Use:   "report RESULTS.json [PATTERN...]",
		Short: "Judge saved results and write reports; needs no driver",
		Long:  "Judge saved results and write reports. With patterns, take only their cases.\n\n" + patternHelp,
		Example: `  clconform report results.json --html report.html
  clconform report results.json images/copy
  clconform report results.json --baseline baseline.txt --junit junit.xml
  clconform report results.json --baseline 'baselines/{device}.txt' --update-baseline`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			path, patterns := args[0], args[1:]
			if !outfile.IsStream(path) {
				flags.saved = path
			}
			if len(patterns) > 0 {
				flags.options.Only = selectedBy(patterns...)
			}
			return flags.judgeSaved(args[:1], func() (*result.Run, error) { return readSelected(path, patterns) })
		},
	}
	flags.register(cmd)
	return cmd
}

// selectedBy also takes an ID that spells out implicit axes.
func selectedBy(patterns ...string) func(*result.Case) bool {
	spelledOut := map[string]string{}
	for _, text := range patterns {
		if planned, err := catalogue.Exact(text); err == nil {
			spelledOut[text] = planned.ID
		}
	}
	return func(c *result.Case) bool {
		return slices.ContainsFunc(patterns, func(text string) bool { return spelledOut[text] == c.ID || pattern.Pattern(text).Match(c.ID, c.CTS) })
	}
}

func readSelected(path string, patterns []string) (*result.Run, error) {
	run, err := readResults(path, result.DropRenderedMessage)
	if err != nil || len(patterns) == 0 {
		return run, err
	}
	for _, text := range patterns {
		if selected := selectedBy(text); !slices.ContainsFunc(run.Cases, func(c result.Case) bool { return selected(&c) }) {
			return nil, cmp.Or(cts.Unusable(text), fmt.Errorf("%q matches no case of %s", text, path))
		}
	}
	run.Selection.Patterns = patterns
	return run, nil
}

func readResults(path string, trim func(*result.Case)) (*result.Run, error) {
	run, err := result.ReadTrimmed(path, trim)
	for i := 0; err == nil && run.Version == "0.1.0" && i < len(run.Cases); i++ {
		if c := &run.Cases[i]; c.Status.Broken() { // its rerun line has to select one case
			if exact := exactID(c.ID); exact != c.ID {
				c.ExactID = exact
			}
		}
	}
	return run, err
}

func readParts(paths []string) (parts []result.Part, err error) {
	for _, path := range paths {
		run, err := readResults(path, result.DropRenderedMessage)
		if err != nil {
			return nil, err
		}
		parts = append(parts, result.Part{Name: path, Run: run})
	}
	return parts, nil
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
