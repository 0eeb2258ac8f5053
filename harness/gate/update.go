package gate

import (
	"cmp"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/clconform/clconform/harness/pattern"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/outfile"
	"github.com/clconform/clconform/internal/words"
)

// Revision says what Update did to one file.
type Revision struct {
	Path                    string
	Added, Changed, Removed int
}

// Update rewrites each device's only baseline so that it expects what the verdict found, and
// makes the gate use it. Comments stay, and so do the entries of cases that did not run.
func (g *Gate) Update(v *Verdict) ([]Revision, error) {
	var revisions []Revision
	for _, d := range v.Devices {
		lines, revision := d.revise(v.Run, g.catalogue)
		if _, err := os.Stat(revision.Path); err != nil || revision != (Revision{Path: revision.Path}) {
			err := outfile.Write(revision.Path, func(w io.Writer) error {
				_, err := io.WriteString(w, strings.Join(append(lines, ""), "\n"))
				return err
			})
			if err != nil {
				return revisions, err
			}
		}
		revisions = append(revisions, revision)
		delete(g.source.files, revision.Path)
	}
	updated, err := load(g.options, v.Run.Devices, g.catalogue, g.source)
	if err == nil {
		*g = *updated
	}
	return revisions, err
}

func (d *DeviceVerdict) revise(run *result.Run, catalogue Catalogue) ([]string, Revision) {
	file := d.expected.baseline.files[0]
	revision := Revision{Path: file.path}
	lines := slices.Clone(file.lines)
	if header := headerFor(d.Device); len(lines) == 0 && header != "" {
		lines = []string{header}
	}
	removed := map[int]bool{}
	for _, entry := range slices.Concat(d.Improved, d.Stale, d.superseded) {
		removed[entry.Line] = true
	}
	fresh := additions{under: map[string][]string{}, listed: map[string]bool{}}
	wholeTests := d.testsListedWhole(catalogue, run.Selection.Thorough)
	for i := range d.Cases {
		c := &d.Cases[i]
		if !d.needsEntry(i) {
			continue
		}
		test, exact := result.TestOf(c.ID), d.expected.baseline.byText[c.ID]
		entry := Entry{Pattern: pattern.Pattern(c.ID), Status: c.Status, Severity: c.Severity}
		if behindTimeouts(c) {
			entry.Status = result.Timeout
		}
		switch {
		case exact != nil && c.Status.Broken():
			line := &lines[exact.entries[0].Line-1]
			*line = entry.Text() + afterSeverity(*line)
			revision.Changed++
			continue
		case behindTimeouts(c) || exact == nil && wholeTests[test] == entry.Status:
			entry.Pattern, entry.Severity = pattern.Pattern(test+"/"), ""
		}
		fresh.add(comment(c, entry.Status, run.Rules[test]), entry.Text())
	}
	revision.Added, revision.Removed = len(fresh.listed), len(removed)
	return fresh.mergeInto(lines, removed), revision
}

func (d *DeviceVerdict) needsEntry(i int) bool {
	c := &d.Cases[i]
	switch outcome := d.Outcomes[i]; outcome {
	case NotRun:
		return behindTimeouts(c) && d.expected.baseline.byText[c.ID] == nil
	case Skip:
		return lacksFeature(c) && !d.expected.baseline.match(c).lists(result.Skip)
	default:
		return outcome == UnlistedSkip || outcome.Regression() || d.Leniency(i) == Tolerated
	}
}

// testsListedWhole finds the tests that get one line: those that the device skips altogether,
// and those given up after timeouts, whose other cases may well time out next.
func (d *DeviceVerdict) testsListedWhole(catalogue Catalogue, thorough bool) map[string]result.Status {
	whole, skips := map[string]result.Status{}, map[string]int{}
	for i := range d.Cases {
		if c := &d.Cases[i]; d.Outcomes[i] == NotRun && behindTimeouts(c) {
			whole[result.TestOf(c.ID)] = result.Timeout
		} else if lacksFeature(c) {
			skips[result.TestOf(c.ID)]++
		}
	}
	for test, n := range skips {
		if n > 1 && n == len(catalogue.cases(pattern.Pattern(test+"/"), thorough)) {
			whole[test] = result.Skip
		}
	}
	return whole
}

// afterSeverity returns the user's columns and the comment of a baseline line.
func afterSeverity(line string) string {
	_, rest, _ := strings.Cut(line, ",")
	if entry, _ := parseEntry(line); entry.Severity != "" {
		_, rest, _ = strings.Cut(rest, ",")
	}
	if end := strings.IndexAny(rest, ",#"); end >= 0 {
		return rest[len(strings.TrimRight(rest[:end], " \t")):]
	}
	return ""
}

func comment(c *result.Case, status result.Status, rule result.Rule) string {
	if status == result.Skip {
		return "# Skipped: " + words.Clip(words.Line(strings.TrimSpace(c.Message)), 300)
	}
	text := result.TestOf(c.ID)
	if rule != (result.Rule{}) {
		text += ": " + rule.String()
	}
	if status != result.Timeout {
		text += " (" + cmp.Or(c.Cause, string(status)) + ")"
	}
	return "# " + words.Clip(words.Line(text), 500)
}

// additions are new lines of a baseline, in groups under comments.
type additions struct {
	comments []string
	under    map[string][]string
	listed   map[string]bool
}

func (a *additions) add(comment, line string) {
	if a.listed[line] {
		return
	}
	if a.under[comment] == nil {
		a.comments = append(a.comments, comment)
	}
	a.under[comment], a.listed[line] = append(a.under[comment], line), true
}

// mergeInto puts a group under its comment if an earlier update wrote that, and else at the end.
func (a *additions) mergeInto(old []string, removed map[int]bool) (lines []string) {
	for i, line := range old {
		if !removed[i+1] {
			lines = append(append(lines, line), a.under[line]...)
			delete(a.under, line)
		}
	}
	for _, comment := range a.comments {
		if group := a.under[comment]; group != nil {
			if len(lines) > 0 && lines[len(lines)-1] != "" {
				lines = append(lines, "")
			}
			lines = append(append(lines, comment), group...)
		}
	}
	return lines
}
