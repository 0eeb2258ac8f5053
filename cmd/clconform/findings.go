package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/fuzz"
	"github.com/clconform/clconform/internal/outfile"
	"github.com/clconform/clconform/internal/words"
	"github.com/clconform/clconform/reports"
)

// findingLog saves and prints the fuzzer's findings as they come, and makes results of them.
type findingLog struct {
	run       *result.Run
	folder    string
	screen    io.Writer
	replay    bool
	campaigns []*fuzz.Campaign
	found     atomic.Int64

	mu           sync.Mutex
	cases        map[*fuzz.Finding]result.Case
	trouble      error
	progress     func() (float64, string)
	stopProgress func()
}

// checkFolder reports why findings could not be saved. The folder is made only for the first one.
func checkFolder(folder string) error {
	for ; ; folder = filepath.Dir(folder) {
		if _, err := os.Stat(folder); !errors.Is(err, os.ErrNotExist) || folder == filepath.Dir(folder) {
			return outfile.Check(filepath.Join(folder, "finding.seq"))
		}
	}
}

func (l *findingLog) watch(c *fuzz.Campaign) {
	c.OnFinding = func(f *fuzz.Finding) { l.add(c.Device, f) }
	l.campaigns, l.cases = append(l.campaigns, c), map[*fuzz.Finding]result.Case{}
}

func sequences(c *fuzz.Campaign) int { return int(c.Passed.Load() + c.Failed.Load()) }

func (l *findingLog) showProgress(began time.Time, total time.Duration) {
	l.progress = func() (float64, string) {
		ran, spent := 0, time.Since(began)
		for _, c := range l.campaigns {
			ran += sequences(c)
		}
		return spent.Seconds() / total.Seconds(),
			fmt.Sprintf("%v, %s, %s", spent.Round(time.Second), words.Count(ran, "sequence"), words.Count(int(l.found.Load()), "finding"))
	}
	l.stopProgress = statusLine(l.progress)
}

func (l *findingLog) add(device result.Device, f *fuzz.Finding) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.found.Add(1)
	c := result.Case{ID: "fuzz/" + f.Name(), Device: device.Index, Status: f.Ending.Status, Cause: f.Ending.Cause, Severity: f.Ending.Severity}
	lines := []string{harness.Labelled("steps", f.Sequence.String()), f.Ending.Message}
	if !l.replay {
		lines = append(lines, harness.Labelled("from", fmt.Sprintf("sequence %d of seed %d, which had %s", f.Index, l.run.Seed, words.Count(f.Length, "step"))))
	}
	if f.Unsteady {
		lines = append(lines, harness.Labelled("alone", "it does not fail every time: suspect a race, or damage by an earlier sequence"))
	}
	saved, err := l.save(device, f)
	c.Message, l.trouble = strings.Join(append(lines, saved...), "\n"), errors.Join(l.trouble, err)
	l.cases[f], l.run.Rules[c.ID] = c, fuzz.Rule

	l.stopProgress()
	fmt.Fprintf(l.screen, "\n%s %s  on device %d, %s\n  %s\n", strings.ToUpper(string(c.Status)), c.ID, device.Index,
		words.Line(device.Name), strings.ReplaceAll(words.Plain(c.Message), "\n", "\n  "))
	l.stopProgress = statusLine(l.progress)
}

// save writes a finding's files, and returns the lines that point to them.
func (l *findingLog) save(device result.Device, f *fuzz.Finding) (lines []string, err error) {
	stem := filepath.Join(l.folder, fmt.Sprintf("%s-device%d", f.Name(), device.Index))
	write := func(path, text string) error {
		return outfile.Write(path, func(w io.Writer) error { _, err := io.WriteString(w, text); return err })
	}
	header := words.Line(fmt.Sprintf("# %s on %s (%s %s): %s", f.Ending.Status, device.Name, device.Platform, device.Driver, f.Ending.Cause))
	if err := os.MkdirAll(l.folder, 0o777); err != nil {
		return nil, err
	}
	if err := write(stem+".seq", header+"\n"+f.Sequence.String()); err != nil {
		return nil, err
	}
	lines = []string{harness.Labelled("replay", reports.ReplayCommand(l.run, device.Index, stem+".seq"))}
	if f.Recording == nil || f.Recording.Inexpressible != "" {
		return lines, nil
	}
	f.Subject.Title, f.Subject.Rule = fmt.Sprintf("fuzz/%s, by clconform %s\n\n%s", f.Name(), version(), strings.TrimSpace(f.Sequence.String())), fuzz.Rule
	f.Subject.Racy = f.Unsteady
	if err := write(stem+".c", f.Recording.Program(f.Subject)); err != nil {
		return lines, err
	}
	return append(lines, harness.Labelled("repro", stem+".c")), nil
}

// finish completes the results, prints the summary, and returns the exit status.
func (l *findingLog) finish() (status int) {
	l.stopProgress()
	advised := false // only a replay can end so
	for _, c := range l.campaigns {
		fmt.Fprintf(l.screen, "\nDevice %d: %s in %.0f s, %s failed, %s skipped; %s\n", c.Device.Index, words.Count(sequences(c), "sequence"), l.run.Seconds,
			words.Number(int(c.Failed.Load())), words.Number(int(c.Skipped.Load())), words.Count(len(c.Findings), "finding"))
		for _, f := range c.Findings {
			found := l.cases[f]
			fmt.Fprintf(l.screen, "  %-7s %s, %s, seen %s\n", found.Status, found.ID, words.Count(f.Sequence.Len(), "step"), words.Count(f.Count, "time"))
			if f.Count > 1 {
				found.Message += "\n" + harness.Labelled("also", words.Count(f.Count-1, "more sequence")+" failed alike")
			}
			l.run.Cases = append(l.run.Cases, found)
			switch {
			case found.Severity == result.Advisory:
				advised = true
			case found.Status.Broken():
				status = exitFailed
			case status == 0:
				status = exitNoVerdict
			}
		}
		rest := result.Case{ID: "fuzz/sequences", Device: c.Device.Index, Status: result.Pass, Seconds: l.run.Seconds}
		switch {
		case c.Passed.Load() > 0:
		case len(c.Findings) > 0:
			continue
		case c.Skipped.Load() > 0:
			rest.Status, rest.Reason, rest.Message = result.Skip, result.Unsupported, c.LastSkip
			fmt.Fprintln(l.screen, "  skipped:", words.Line(c.LastSkip))
		default:
			rest.Status, rest.Reason, rest.Message = result.NotRun, result.Interrupted, "no sequence ran"
		}
		l.run.Cases, l.run.Rules[rest.ID] = append(l.run.Cases, rest), fuzz.Rule
	}
	l.run.Sort()
	if status == 0 && !advised && !slices.ContainsFunc(l.run.Cases, func(c result.Case) bool { return c.Status == result.Pass }) {
		return exitNoVerdict
	}
	return status
}
