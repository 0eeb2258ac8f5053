package reports

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"

	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/internal/words"
)

// Terminal writes a table for each device, then the failures by cause, then the summary.
func Terminal(w io.Writer, v *gate.Verdict, color bool) error {
	const mostEntries, mostReasons = 12, 4
	s := &screen{color: color}
	s.wrap("", 2, warnings(v)...)
	for _, d := range v.Devices {
		s.gap()
		s.wrap("", 2, "Results on "+deviceName(d.Device)+" ("+driverName(d.Device)+")")
		typed, untyped := matrixOf(d)
		s.matrix(typed)
		if key := legend(typed); key != "" {
			s.wrap("", 2, "Key: "+key)
		}
		s.gap()
		s.testLists(untyped, v.Failed())
		s.wrap("", 2, reasons(d, mostReasons, gate.Skip, gate.NotRun)...)
		if len(v.Devices) > 1 {
			s.wrap("", 2, counts(d))
		}
	}
	s.failures(v.Run, groupCases(v, needsAttention))
	s.gap()
	if mild := groupCases(v, belowBar); len(mild) > 0 {
		s.add("Advisory, or milder than --fail-on:")
		s.wrap("  ", 2, rollUp(mild, mostReasons, 3)...)
		s.gap()
	}
	s.wrap("", 2, caveats(v, mostEntries)...)
	if v.HasBaseline {
		s.wrap("", 2, changes(v))
	}
	if entries := outdatedEntries(v, mostEntries); len(entries) > 0 {
		s.wrap("  ", 2, entries...)
		s.add("  --update-baseline removes such lines.")
	}
	s.wrap("", 2, counts(v.Devices...), provenance(v))
	verdict, outcome := conclusion(v)
	s.wrap("", 2, s.paint(outcome, verdict))
	return s.writeTo(w)
}

func suiteAndName(test string) (suite, name string) {
	suite, name, _ = strings.Cut(test, "/")
	return suite, name
}

// bySuite splits rows, which are sorted, at each new suite.
func bySuite(rows []*row) (suites [][]*row) {
	last := ""
	for _, r := range rows {
		if suite, _ := suiteAndName(r.test); suite != last || suites == nil {
			suites, last = append(suites, nil), suite
		}
		suites[len(suites)-1] = append(suites[len(suites)-1], r)
	}
	return suites
}

func (s *screen) matrix(typed []*row) {
	for _, rows := range bySuite(typed) {
		t := table.NewWriter()
		style := table.StyleDefault
		style.Options = table.Options{}
		style.Box.PaddingLeft, style.Format.Header = "", text.FormatDefault
		t.SetStyle(style)
		t.SuppressTrailingSpaces()

		suite, _ := suiteAndName(rows[0].test)
		header, body := table.Row{suite + "/"}, make([]table.Row, len(rows))
		for i, r := range rows {
			_, name := suiteAndName(r.test)
			body[i] = table.Row{name}
		}
		nameWidth := screenWidth
		for _, column := range usedColumns(rows) {
			header = append(header, typeColumns[column])
			width := len(typeColumns[column])
			for i, r := range rows {
				tally := &r.byType[column]
				width = max(width, len(cell(tally)))
				body[i] = append(body[i], s.paint(tally.Worst(), cell(tally)))
			}
			nameWidth -= width + 1
		}
		t.SetColumnConfigs([]table.ColumnConfig{{Number: 1, WidthMax: max(nameWidth, 8)}})
		t.AppendHeader(header)
		t.AppendRows(body)
		s.gap()
		s.add(strings.Split(t.Render(), "\n")...)
	}
}

// testLists names the tests without a type axis, by their worst outcome and how many of their
// cases had it. In a run that failed, the room goes to the failures.
func (s *screen) testLists(untyped []*row, brief bool) {
	const mostTroubled, mostOthers = 10, 200
	troubled := func(r *row) int { return r.all.Total() - r.all.Sum(gate.Pass, gate.Skip, gate.ExpectedFail) }
	for _, rows := range bySuite(untyped) {
		var names [len(spellings)][]string
		slices.SortStableFunc(rows, func(a, b *row) int { return troubled(b) - troubled(a) })
		for _, r := range rows {
			_, name := suiteAndName(r.test)
			worst := r.all.Worst()
			if n := r.all[worst]; worst > gate.Pass && n < r.all.Total() {
				name += fmt.Sprintf("(%d/%d)", n, r.all.Total())
			}
			names[worst] = append(names[worst], name)
		}
		suite, _ := suiteAndName(rows[0].test)
		for outcome, list := range slices.Backward(names[:]) {
			outcome := gate.Outcome(outcome)
			if len(list) == 0 {
				continue
			}
			line := suite + "/ " + s.paint(outcome, words.Count(len(list), "test")+" "+countedTogether(outcome))
			switch {
			case outcome > gate.ExpectedFail || outcome == gate.ExpectedFail && !brief:
				line += ": " + words.List(list, mostTroubled)
			case !brief:
				line += ": " + words.List(list, mostOthers)
			}
			s.wrap("", 2, line)
		}
	}
}
