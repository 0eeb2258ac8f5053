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
	return &cobra.Command{
		Use:   "diff OLD.json NEW.json",
		Short: "List regressions, fixes and lost coverage between two runs",
		Long: `List regressions, fixes and lost coverage between two runs.
The status is 1 if a case regressed, is now skipped or not run, or is gone.`,
		Example: `  clconform diff last-release.json candidate.json`,
		Args:    cobra.ExactArgs(2),
		RunE:    func(_ *cobra.Command, paths []string) error { return diffFiles(paths[0], paths[1]) },
	}
}

func diffFiles(oldPath, newPath string) error {
	favourMemory()
	older, err := result.ReadFile(oldPath)
	if err != nil {
		return err
	}
	for i := range older.Cases {
		older.Cases[i].Message = "" // never shown, and most of a failing run's size
	}
	newer, err := result.ReadFile(newPath)
	if err != nil {
		return err
	}
	noBaseline, err := gate.Load(gate.Options{}, newer.Devices, gate.Catalogue{})
	if err != nil {
		return err
	}
	judged, diff := noBaseline.Judge(newer), gate.Compare(older, newer)
	err = outfile.Write("-", func(w io.Writer) error { return reports.Diff(w, diff, judged, wantsColor(os.Stdout)) })
	switch {
	case diff.Failed():
		return exitWith(exitFailed, err)
	case err != nil:
		return exitWith(exitNoVerdict, err)
	}
	return nil
}
