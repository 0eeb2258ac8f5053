package reports

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"

	"github.com/clconform/clconform/harness/bugs"
	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/words"
)

// Bugs writes every bug that no gate file expects as a row of a table, and then where each one leads.
func Bugs(w io.Writer, v *gate.Verdict, color bool) error {
	s, f := &screen{color: color}, findingsOf(v)
	s.lead(f, true)
	s.bugTable(v, f.failing)
	for _, mild := range f.mild() {
		s.gap()
		s.add(mild.heading + ":")
		s.bugTable(v, mild.bugs)
	}
	for _, b := range slices.Concat(f.failing, f.tolerated, f.advisories) {
		s.gap()
		s.wrap("", 2, s.paint(toneOf(b), severityName(b.Severity))+": "+b.Title())
		s.wrap("  ", labelWidth, labelled("tests", words.List(testsOf(b), 4)))
		s.pointers(v, b)
	}
	s.gap()
	if known := knownBugs(v); len(known) > 0 {
		s.add(fmt.Sprintf("Left out: %s in %s that the baseline expects", words.Count(len(known), "bug"), words.Count(casesOf(known), "case")))
	}
	s.conclude(v)
	return s.writeTo(w)
}

// lead names the devices, and says how many bugs they have.
func (s *screen) lead(f findings, evenIfNone bool) {
	v := f.verdict
	s.wrap("", 2, warnings(v)...)
	s.gap()
	for _, d := range v.Devices {
		s.wrap("", 2, resultsOn(v, d))
	}
	if len(f.failing) > 0 || evenIfNone {
		s.add(f.headline())
	}
	if len(f.failing) > 0 && len(v.Devices) > 1 {
		s.wrap("", 2, "Key: "+standingsKey)
	}
	if len(f.failing) > 0 {
		s.gap()
	}
}

func toneOf(b *bugs.Bug) gate.Outcome {
	if b.Severity == result.Advisory {
		return gate.ExpectedFail
	}
	return gate.Fail
}

func plainTable() table.Writer {
	t := table.NewWriter()
	style := table.StyleDefault
	style.Options = table.Options{}
	style.Box.PaddingLeft, style.Format.Header = "", text.FormatDefault
	t.SetStyle(style)
	t.SuppressTrailingSpaces()
	return t
}

func (s *screen) bugTable(v *gate.Verdict, list []*bugs.Bug) {
	const narrowestTitle = 30
	if len(list) == 0 {
		return
	}
	rows := [][]string{slices.Concat([]string{"severity", "bug"}, countColumns(v), []string{"spec"})}
	for _, b := range list {
		row := []string{s.paint(toneOf(b), severityName(b.Severity)), b.Title()}
		for _, standing := range standings(v, b) {
			row = append(row, standing.String())
		}
		rows = append(rows, append(row, specSection(b)))
	}
	t, titleWidth := plainTable(), screenWidth
	t.Style().Box.PaddingLeft, t.Style().Box.PaddingRight = "  ", ""
	var columns []table.ColumnConfig
	for column := range rows[0] {
		widest := 0
		for _, row := range rows {
			widest = max(widest, text.StringWidthWithoutEscSequences(row[column]))
		}
		if titleWidth -= 2; column != 1 {
			titleWidth -= widest
		}
		if column > 1 && column < len(rows[0])-1 {
			columns = append(columns, table.ColumnConfig{Number: column + 1, Align: text.AlignRight})
		}
	}
	t.SetColumnConfigs(append(columns, table.ColumnConfig{Number: 2, WidthMax: max(titleWidth, narrowestTitle), WidthMaxEnforcer: text.WrapSoft}))
	for _, row := range rows {
		cells := make(table.Row, len(row))
		for i := range row {
			cells[i] = row[i]
		}
		t.AppendRow(cells)
	}
	s.add(strings.Split(t.Render(), "\n")...)
}

// worstBugs shows the first bugs as rows, sums up the rest, and explains about a screenful.
func (s *screen) worstBugs(v *gate.Verdict, list []*bugs.Bug) {
	const mostRows, detailRows = 15, 36
	shown := list[:min(len(list), mostRows)]
	s.bugTable(v, shown)
	if rest := list[len(shown):]; len(rest) > 0 {
		s.wrap("  ", 2, fmt.Sprintf("and %s: %s", words.Count(len(rest), "more bug"), bySeverity(rest)))
	}
	explained := 0
	for start := len(s.lines); explained < len(shown) && s.rows(start) < detailRows; explained++ {
		s.bugDetail(v, shown[explained])
	}
	s.gap()
	if explained < len(list) {
		s.add(allBugsHint(v))
	}
	if slices.ContainsFunc(shown[:explained], func(b *bugs.Bug) bool { return rerun(v.Run, b.Cases[0]) != "" }) {
		s.add(reproHint)
	}
}

func allBugsHint(v *gate.Verdict) string {
	if v.File == "" {
		return `For every bug and its rerun line, add "--json FILE", and then run "clconform bugs FILE".`
	}
	return "For every bug and its rerun line: clconform bugs " + shellQuote(v.File)
}

func (s *screen) bugDetail(v *gate.Verdict, b *bugs.Bug) {
	s.gap()
	s.heading(v.Find(b.Cases[0].Device, b.Cases[0].ID))
	s.wrap("  ", labelWidth, labelled("bug", b.Title()))
	s.wrap("  ", labelWidth, bugDetail(v, b)...)
	s.pointers(v, b)
}

// pointers are never broken, so that they can be pasted.
func (s *screen) pointers(v *gate.Verdict, b *bugs.Bug) {
	if link := specLink(b); len("  ")+labelWidth+len(link) > screenWidth {
		s.add("  "+labelled("spec", "section "+specSection(b)+":"), "  "+link)
	} else if link != "" {
		s.add("  " + labelled("spec", link))
	}
	if line := rerun(v.Run, b.Cases[0]); line != "" {
		s.add("  " + labelled("rerun", line))
	}
}
