package main

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/runner"
	"github.com/clconform/clconform/internal/words"
)

// journalFlags let a run go on after the machine went down.
type journalFlags struct {
	path   string
	resume bool
}

func (f *journalFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.path, "journal", "", "append each result to `FILE` as it comes")
	cmd.Flags().BoolVar(&f.resume, "resume", false, "go on from the journal, unless its run has ended; the case that was running is a crash")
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
	s := run.Selection
	header := runner.JournalHeader{Seed: run.Seed, Patterns: s.Patterns, Suites: s.Suites, Thorough: s.Thorough, Shard: s.Shard, AsOf: s.AsOf}
	if len(s.Cases) > 0 {
		header.Cases = fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(s.Cases, "\n"))))
	}
	libraries := map[string]string{}
	for _, d := range run.Devices {
		path := cmp.Or(d.Library, s.Library)
		if libraries[path] == "" {
			libraries[path] = describeLibrary(path)
		}
		header.Devices = append(header.Devices, fmt.Sprint(d.Index, " ", d.Slug, ", driver ", d.Driver))
		header.Libraries = append(header.Libraries, libraries[path])
	}
	journal, err := runner.OpenJournal(f.path, &header, runner.Resumption{Wanted: f.resume, AnySeed: anySeed, Results: run.Roster.Cases * len(run.Devices)})
	run.Seed = header.Seed
	return journal, err
}

// describeLibrary adds a hash to the path, as a rebuilt driver keeps its path and its version.
func describeLibrary(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return path
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return path
	}
	return fmt.Sprintf("%s (SHA-256 %.6x)", path, hash.Sum(nil))
}

// finishJournaled is finish for a run that may have a journal, which it closes.
// The run has ended only once its reports are written: until then, the journal is the only copy.
func (v *verdict) finishJournaled(run *result.Run, journal *runner.Journal) error {
	v.trouble = errors.Join(v.trouble, journal.Sync())
	status := v.finish(run)
	if err := journal.Close(run.Complete && !v.unreported); err != nil && v.trouble == nil {
		fmt.Fprintln(os.Stderr, "clconform: remove the journal before the next --resume:", words.Plain(err.Error()))
	}
	return status
}
