package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/runner"
)

// journalFlags let a run go on after the machine went down.
type journalFlags struct {
	path   string
	resume bool
}

func (f *journalFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.path, "journal", "", "append each result to `FILE` as it comes")
	cmd.Flags().BoolVar(&f.resume, "resume", false, "go on from the journal; the case that was running is a crash")
}

// check also keeps the reports off the journal's file.
func (f *journalFlags) check(verdict *verdictFlags) error {
	if f.resume && f.path == "" {
		return errors.New("--resume needs --journal")
	}
	verdict.journal = f.path
	return nil
}

// open returns nil without --journal. With anySeed, a resumed run takes the seed of its journal.
func (f *journalFlags) open(run *result.Run, anySeed bool) (*runner.Journal, error) {
	if f.path == "" {
		return nil, nil
	}
	if earlier, found := runner.JournalSeed(f.path); found && f.resume && anySeed {
		run.Seed = earlier
	}
	s := run.Selection
	header := runner.JournalHeader{Seed: run.Seed, Patterns: s.Patterns, Suites: s.Suites, Thorough: s.Thorough, Shard: s.Shard}
	for _, d := range run.Devices {
		header.Devices = append(header.Devices, fmt.Sprint(d.Index, " ", d.Slug, ", driver ", d.Driver))
	}
	return runner.OpenJournal(f.path, header, f.resume)
}

// finishJournaled is finish for a run that may have a journal, which it closes.
func (v *verdict) finishJournaled(run *result.Run, journal *runner.Journal) error {
	journalErr := journal.Close()
	err := v.finish(run)
	if err == nil && journalErr != nil {
		return exitWith(exitNoVerdict, journalErr)
	}
	return err
}
