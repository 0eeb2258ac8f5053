package gate

import (
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/clconform/clconform/harness/pattern"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/outfile"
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
		lines, revision := d.revise(v, g.catalogue)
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

// revision is the work of rewriting one device's baseline.
type revision struct {
	*DeviceVerdict
	catalogue Catalogue
	thorough  bool
	lines     []string
	changed   map[int]bool // by line
	fresh     additions
	unlisted  map[string]bool // the cases that still need a new line
	universe  func() universe
}

func (d *DeviceVerdict) revise(v *Verdict, catalogue Catalogue) ([]string, Revision) {
	file := d.expected.baseline.files[0]
	r := &revision{
		DeviceVerdict: d, catalogue: catalogue, thorough: v.Run.Selection.Thorough, lines: slices.Clone(file.lines),
		changed: map[int]bool{}, fresh: additions{under: map[string][]string{}}, unlisted: map[string]bool{},
	}
	r.universe = sync.OnceValue(r.allCases)
	if header := headerFor(d.Device); len(r.lines) == 0 && header != "" {
		r.lines = []string{header}
	}
	removed := map[int]bool{}
	for _, entry := range slices.Concat(d.Improved, d.Stale, d.superseded) {
		removed[entry.Line] = true
	}
	r.tightenSeverities()
	for i := range d.Cases {
		switch c, exact := &d.Cases[i], d.expected.baseline.byText[d.Cases[i].ID]; {
		case !d.needsEntry(i):
		case exact == nil:
			r.unlisted[c.ID] = true
		case c.Status.Broken():
			n := max(0, slices.IndexFunc(exact.entries, func(e Entry) bool { return e.Status == c.Status }))
			r.rewrite(exact.entries[n], c.Status, c.Severity)
		default: // it is skipped, which need not last, and no pattern would count beside its own line
			r.fresh.add(skipComment(c), Entry{Pattern: pattern.Pattern(c.ID), Status: c.Status})
		}
	}
	r.addGivenUpTests()
	r.addBugs(v.Bugs(func(other *DeviceVerdict, i int) bool {
		return other == d && !d.Outcomes[i].Flaky() && d.Outcomes[i] != Skip
	}))
	r.addSkips()
	return r.fresh.mergeInto(r.lines, removed), Revision{file.path, r.fresh.count, len(r.changed), len(removed)}
}

func (r *revision) allCases() universe {
	ids := slices.Clone(r.catalogue.Matching("*", r.thorough))
	tests := map[string]bool{}
	for _, id := range ids {
		tests[result.TestOf(id)] = true
	}
	// A default run speaks for the thorough cases of its tests, but not for tests that are thorough as a whole.
	for _, id := range r.catalogue.Matching("*", true) {
		if !tests[result.TestOf(id)] {
			ids = append(ids, id)
		}
	}
	for i := range r.Cases {
		ids = append(ids, r.Cases[i].ID)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (d *DeviceVerdict) needsEntry(i int) bool {
	c := &d.Cases[i]
	switch outcome := d.Outcomes[i]; outcome {
	case NotRun:
		return behindTimeouts(c) && d.expected.baseline.byText[c.ID] == nil
	case Skip:
		return lacksFeature(c) && d.NewSkip(i)
	default:
		return outcome == UnlistedSkip || outcome.Regression() || d.Leniency(i) == Tolerated
	}
}

// tightenSeverities gives each line whose cases all ran the worst severity that they have now.
func (r *revision) tightenSeverities() {
	worst, unsure := map[Entry]result.Severity{}, map[*listing]bool{}
	for i := range r.Cases {
		c := &r.Cases[i]
		m := r.expected.baseline.match(c)
		for _, l := range slices.Concat(m.patterns, m.deciding()) {
			unsure[l] = unsure[l] || !r.settled(i) || r.expected.flakes.has(c.ID) || c.Status.Broken() && c.Severity == ""
		}
		for _, l := range m.deciding() {
			for _, entry := range l.entries {
				if entry.expects(c) && (worst[entry] == "" || c.Severity.WorseThan(worst[entry])) {
					worst[entry] = c.Severity
				}
			}
		}
	}
	for entry, severity := range worst {
		l := r.expected.baseline.byText[string(entry.Pattern)]
		// Where a case may end in several ways, one run does not show the worst of each.
		if severity != entry.Severity && !unsure[l] && (len(l.entries) == 1 || entry.Severity == "") && (l.isCase() || r.hasAll(r.catalogue.cases(l.pattern, r.thorough))) {
			r.rewrite(entry, entry.Status, severity)
		}
	}
}

// rewrite keeps the comment of a line, and its further columns. If the third is the user's, it gets no severity.
func (r *revision) rewrite(old Entry, status result.Status, severity result.Severity) {
	line := &r.lines[old.Line-1]
	columns, _, _ := strings.Cut(*line, "#")
	fields := strings.SplitAfterN(columns, ",", 4)
	own := 2
	if len(fields) > 2 && (old.Severity != "" || strings.Trim(fields[2], "\t ,\"") == "") {
		own = 3
	} else if len(fields) > 2 {
		severity = ""
	}
	if status == old.Status && severity == old.Severity {
		return
	}
	rest := (*line)[len(strings.TrimRight(strings.Join(fields[:own], ""), "\t ,")):]
	*line, r.changed[old.Line] = Entry{Pattern: old.Pattern, Status: status, Severity: severity}.Text()+rest, true
}
