package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/outfile"
	"github.com/clconform/clconform/reports"
)

func newDiffCommand() *cobra.Command {
	var failOn failOnFlag
	cmd := &cobra.Command{
		Use:   "diff OLD.json NEW.json",
		Short: "List regressions, fixes and lost coverage between two runs",
		Long: `List regressions, fixes and lost coverage between two runs.
The status is 1 if a case regressed or got worse, is now skipped or not run, or is gone.`,
		Example: `  clconform diff last-release.json candidate.json`,
		Args:    cobra.ExactArgs(2),
		RunE:    func(_ *cobra.Command, paths []string) error { return diffFiles(paths[0], paths[1], failOn.Severity) },
	}
	failOn.register(cmd)
	return cmd
}

// dropDetail keeps of a broken case what tells its severity.
func dropDetail(c *result.Case) {
	if c.Message = ""; c.Severity != "" {
		c.Failure = nil
	} else if c.Failure != nil {
		c.Failure = &result.Failure{Symptom: c.Failure.Symptom, Doubt: c.Failure.Doubt}
	}
}

// keepFirstDetails stops keeping the detail of failures once it would fill much of the memory.
// A regression after that still has its line and its rerun command.
func keepFirstDetails(older *result.Run) func(*result.Case) {
	room, next := 100<<20, 0
	return func(c *result.Case) {
		if next < len(older.Cases) && older.Cases[next].ID == c.ID { // one copy serves both runs
			c.ID = older.Cases[next].ID
		}
		next++
		if room -= len(c.Message); room < 0 && c.Status.Broken() {
			dropDetail(c)
		} else {
			result.DropRenderedMessage(c)
		}
	}
}

func diffFiles(oldPath, newPath string, failOn result.Severity) error {
	favourMemory()
	outfile.OutliveReaders()
	// Details are most of a failing run's size, and only those of regressions are shown.
	older, err := result.ReadTrimmed(oldPath, dropDetail)
	if err != nil {
		return err
	}
	newer, err := readResults(newPath, keepFirstDetails(older))
	if err != nil {
		return err
	}
	noBaseline, err := gate.Load(gate.Options{FailOn: failOn}, newer.Devices, gate.Catalogue{})
	if err != nil {
		return err
	}
	judged, diff := noBaseline.Judge(newer), gate.CompareAt(older, newer, failOn)
	if !outfile.IsStream(newPath) {
		judged.File = newPath
	}
	err = outfile.Write("-", func(w io.Writer) error { return reports.Diff(w, diff, judged, wantsColor(os.Stdout)) })
	switch {
	case diff.Failed():
		return exitWith(exitFailed, err)
	case err != nil:
		return exitWith(exitNoVerdict, err)
	}
	return nil
}
