package reports

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"

	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/internal/words"
)

// Terminal writes the bugs that fail the gate, a table for each device, the milder bugs and the summary.
// A run that passed takes a few lines.
func Terminal(w io.Writer, v *gate.Verdict, color bool) error {
	const mostReasons, mostMild, fewCases = 3, 3, 10
	s, f := &screen{color: color}, findingsOf(v)
	s.lead(f, false)
	if len(f.failing) > 0 {
		s.worstBugs(v, f.failing)
	}
	otherRows := 20
	if !v.Failed() && v.Doubt() == "" {
		otherRows = 5
	}
	s.groups(v.Run, otherTrouble(v), otherRows)
	for _, d := range v.Devices {
		if len(v.Devices) > 1 {
			s.gap()
			s.wrap("", 2, "On "+deviceName(d.Device)+", "+counts(d))
		} else if len(f.failing) > 0 {
			s.gap()
		}
		s.matrix(d, v.Failed())
		s.wrap("", 2, reasons(d, mostReasons, gate.Skip, gate.NotRun)...)
	}
	for _, mild := range f.mild() {
		if v.Failed() || !v.HasBaseline {
			s.gap()
			s.add(fmt.Sprintf("%s: %s in %s", mild.heading, words.Count(len(mild.bugs), "bug"), words.Count(casesOf(mild.bugs), "case")))
			for _, b := range mild.bugs[:min(len(mild.bugs), mostMild)] {
				if s.wrap("  ", 2, b.Title()); v.Tally().Total() <= fewCases {
					s.bugDetail(v, b)
				}
			}
		}
	}
	s.gap()
	s.conclude(v)
	return s.writeTo(w)
}

func (s *screen) conclude(v *gate.Verdict) {
	const mostEntries = 12
	if v.HasBaseline {
		s.wrap("", 2, changes(v))
	}
	if entries := outdatedEntries(v, mostEntries); len(entries) > 0 {
		s.wrap("  ", 2, entries...)
		s.add("  --update-baseline removes such lines.")
	}
	s.wrap("", 2, caveats(v, mostEntries)...)
	s.wrap("", 2, counts(v.Devices...), provenance(v))
	verdict, outcome := conclusion(v)
	s.wrap("", 2, s.paint(outcome, verdict))
}

func suiteAndName(test string) (suite, name string) {
	suite, name, _ = strings.Cut(test, "/")
	return suite, name
}

// matrix shows tests by element type. Of many, it names the typed ones in trouble, and sums up the others by suite.
func (s *screen) matrix(d *gate.DeviceVerdict, failed bool) {
	const fewTests, mostTroubled = 4, 12
	typed, untyped := matrixOf(d)
	rows := slices.Concat(typed, untyped)
	troubled := func(r *row) int { return r.all.Total() - r.all.Sum(gate.Pass, gate.Skip, gate.ExpectedFail) }
	if len(typed) == 0 || failed && !slices.ContainsFunc(rows, func(r *row) bool { return troubled(r) > 0 }) {
		return // it would have no columns, or read "ok" above a failure
	}
	if len(rows) > fewTests {
		slices.SortStableFunc(rows[:len(typed)], func(a, b *row) int { return troubled(b) - troubled(a) })
		named := 0
		for named < min(len(typed), mostTroubled) && troubled(rows[named]) > 0 {
			named++
		}
		rows = append(rows[:named:named], sumBySuite(rows[named:], named > 0)...)
	}
	t, nameWidth := plainTable(), screenWidth
	header, body := table.Row{""}, make([]table.Row, len(rows))
	for i, r := range rows {
		body[i] = table.Row{r.test}
	}
	for _, column := range usedColumns(rows) {
		header = append(header, typeColumns[column])
		width := len(typeColumns[column])
		for i, r := range rows {
			tally := r.column(column)
			width = max(width, len(cell(tally)))
			body[i] = append(body[i], s.paint(tally.Worst(), cell(tally)))
		}
		nameWidth -= width + 1
	}
	t.SetColumnConfigs([]table.ColumnConfig{{Number: 1, WidthMax: max(nameWidth, 8)}})
	t.AppendHeader(header)
	t.AppendRows(body)
	s.add(strings.Split(t.Render(), "\n")...)
	if key := legend(rows); key != "" {
		s.wrap("", 2, "Key: "+key)
	}
}

func sumBySuite(rows []*row, areTheRest bool) (sums []*row) {
	bySuite := map[string]*row{}
	for _, r := range rows {
		name, _ := suiteAndName(r.test)
		if name += "/*"; areTheRest {
			name = "rest of " + name
		}
		if bySuite[name] == nil {
			bySuite[name] = &row{test: name, byType: make([]gate.Tally, len(typeColumns))}
			sums = append(sums, bySuite[name])
		}
		bySuite[name].all.Add(&r.all)
		for column := range typeColumns {
			bySuite[name].byType[column].Add(r.column(column))
		}
	}
	slices.SortFunc(sums, func(a, b *row) int { return strings.Compare(a.test, b.test) })
	return sums
}
