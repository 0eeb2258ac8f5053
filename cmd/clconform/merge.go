package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/clconform/clconform/harness/result"
)

func newMergeCommand() *cobra.Command {
	var flags verdictFlags
	cmd := &cobra.Command{
		Use:   "merge RESULTS.json...",
		Short: "Join the shards of one run, judge the whole and write reports",
		Long: `Join the results of "run --shard K/N" for every K, judge the whole and write reports.
A missing shard, or one whose cases were deleted or added to, is refused with status 3.
A repeated one, or one with another seed, selection or driver, is refused with status 2.`,
		Example: `  clconform merge shard-*.json --json results.json
  clconform merge shard-*.json --baseline baseline.txt --junit junit.xml`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error {
			return flags.judgeSaved(paths, func() (*result.Run, error) { return mergeFiles(paths) })
		},
	}
	flags.register(cmd)
	return cmd
}

func mergeFiles(paths []string) (*result.Run, error) {
	parts, err := readParts(paths)
	if err != nil {
		return nil, err
	}
	for _, part := range parts {
		if part.Roster == nil {
			part.Roster = rosterOf(part.Run)
		}
	}
	run, err := result.Merge(parts)
	if errors.Is(err, result.ErrMissingShard) || errors.Is(err, result.ErrOtherCases) {
		return nil, exitWith(exitNoVerdict, err)
	}
	return run, err
}

// rosterOf makes up for a roster that a script dropped, if this build can tell what the run selected.
func rosterOf(run *result.Run) *result.Roster {
	if run.Version != version() || len(run.Selection.Cases) > 0 {
		return nil
	}
	plan, err := catalogue.Select(run.Selection)
	if err != nil {
		return nil
	}
	var roster result.Roster
	shard, _ := run.Selection.ParsedShard() // reading has checked it
	for _, planned := range plan {
		if shard.Has(planned.ID) {
			roster.Add(planned.ID)
		}
	}
	return &roster
}
