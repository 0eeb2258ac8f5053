package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/outfile"
	"github.com/clconform/clconform/internal/words"
)

// verdict judges a run and reports on it. Its Gate answers the runner's questions meanwhile.
type verdict struct {
	*gate.Gate
	reports    []requestedReport
	update     bool
	summary    func(io.Writer, *gate.Verdict, bool) error
	file       string
	trouble    error // from before the verdict
	unreported bool  // a report could not be written
}

// finish writes all that was asked for, even if a part of it fails, and returns the exit status.
func (v *verdict) finish(run *result.Run) error {
	terminal := os.Stdout
	if slices.ContainsFunc(v.reports, func(r requestedReport) bool { return outfile.IsStdout(r.path) }) {
		terminal = os.Stderr
	}
	judged := v.Judge(run)
	problems := v.trouble
	var notes strings.Builder
	if v.update {
		revisions, err := v.Update(judged)
		for _, r := range revisions {
			fmt.Fprintf(&notes, "Updated %s: %s added, %d changed, %d removed\n", r.Path, words.Count(r.Added, "line"), r.Changed, r.Removed)
		}
		problems, judged = errors.Join(problems, err), v.Judge(run)
	}
	judged.Trouble = problems
	v.unreported = !v.writeReports(judged)
	judged.File = v.file // only now, so that no report depends on the path of another
	problems = errors.Join(judged.Trouble, outfile.UnlessUnread(v.summary(terminal, judged, wantsColor(terminal))))
	fmt.Fprint(terminal, notes.String())
	switch {
	case judged.Failed():
		return exitWith(exitFailed, problems)
	case problems != nil || judged.Doubt() != "":
		return exitWith(exitNoVerdict, problems)
	}
	return nil
}

// writeReports adds what it cannot write to the verdict's trouble, which no report may then hide:
// files are written again, and streams, which cannot be, come last.
func (v *verdict) writeReports(judged *gate.Verdict) (allWritten bool) {
	var written []requestedReport
	allWritten = true
	for _, streams := range []bool{false, true} {
		for _, report := range v.reports {
			if outfile.IsStream(report.path) != streams {
				continue
			}
			if err := report.write(judged); err != nil {
				judged.Trouble, allWritten = errors.Join(judged.Trouble, err), false
			} else if !streams {
				written = append(written, report)
			}
		}
	}
	for i := 0; i < len(written) && !allWritten; i++ {
		judged.Trouble = errors.Join(judged.Trouble, written[i].write(judged))
	}
	return allWritten
}

func (r requestedReport) write(v *gate.Verdict) (err error) {
	if !perDevice(r.path) {
		return r.writeTo(r.path, v)
	}
	for _, d := range v.Devices {
		err = errors.Join(err, r.writeTo(gate.PathFor(r.path, d.Device), v.Only(d)))
	}
	return err
}

func (f reportFormat) writeTo(path string, v *gate.Verdict) error {
	if f.isCTS {
		return writeCTS(path, v)
	}
	return outfile.Write(path, func(w io.Writer) error { return f.render(w, v) })
}

func wantsColor(file *os.File) bool {
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && term.IsTerminal(int(file.Fd()))
}
