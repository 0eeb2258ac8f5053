package reports

import (
	"io"
	"strings"

	"github.com/jedib0t/go-pretty/v6/text"

	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/harness/result"
)

const screenWidth = 100

// screen collects the lines of a report for a terminal.
type screen struct {
	color bool
	lines []string
}

func (s *screen) paint(outcome gate.Outcome, str string) string {
	if !s.color || str == "" {
		return str
	}
	return text.Escape(str, spellings[outcome].color.EscapeSeq())
}

func (s *screen) add(lines ...string) { s.lines = append(s.lines, lines...) }

// gap starts a new paragraph.
func (s *screen) gap() {
	if len(s.lines) > 0 && s.lines[len(s.lines)-1] != "" {
		s.add("")
	}
}

// wrap adds lines, breaking long ones at spaces and indenting what runs over.
func (s *screen) wrap(prefix string, indent int, lines ...string) {
	for _, line := range lines {
		if text.StringWidthWithoutEscSequences(prefix+line) <= screenWidth {
			s.add(prefix + line)
			continue
		}
		// The start goes as it is, since wrapping would squeeze the padding of a label.
		head := text.Trim(line, indent)
		if !strings.HasSuffix(head, " ") {
			head = ""
		}
		lead := prefix + head
		for part := range strings.SplitSeq(text.WrapSoft(line[len(head):], screenWidth-len(prefix)-indent), "\n") {
			s.add(lead + strings.TrimRight(part, " "))
			lead = prefix + strings.Repeat(" ", indent)
		}
	}
}

// rows counts the rows that the lines from start on take, as a terminal folds the long ones.
func (s *screen) rows(start int) (rows int) {
	for _, line := range s.lines[start:] {
		rows += 1 + max(0, text.StringWidthWithoutEscSequences(line)-1)/screenWidth
	}
	return rows
}

const reproHint = `With "repro" in place of "run", a rerun line prints its case as a C program.`

// groups shows groups in detail for some rows, and sums up the rest.
func (s *screen) groups(run *result.Run, groups []*group, detailRows int) {
	const mostCauses, mostTests = 8, 3
	for start := len(s.lines); len(groups) > 0 && s.rows(start) < detailRows; groups = groups[1:] {
		s.gap()
		s.heading(groups[0].device, groups[0].cases[0])
		s.wrap("  ", labelWidth, groups[0].detail()...)
		if line := rerun(run, groups[0].first()); line != "" {
			s.add("  " + labelled("rerun", line)) // never broken, so that it can be pasted
		}
		s.gap()
	}
	s.wrap("", 2, rollUp(groups, mostCauses, mostTests)...)
}

// heading names case i. An ID that is wider than the screen is split into its axes.
func (s *screen) heading(d *gate.DeviceVerdict, i int) {
	word, id := s.paint(d.Outcomes[i], spellingOf(d, i).heading)+" ", d.Cases[i].ID
	var axes []string
	if test := result.TestOf(id); text.StringWidthWithoutEscSequences(word+id) > screenWidth {
		axes, id = []string{labelled("case", strings.TrimSpace(strings.ReplaceAll(id[len(test):], "/", " ")))}, test
	}
	where := "on " + deviceName(d.Device)
	if line := word + id + "  " + where; text.StringWidthWithoutEscSequences(line) <= screenWidth {
		s.add(line)
	} else {
		s.add(word + id)
		s.wrap("  ", 2, where)
	}
	s.wrap("  ", labelWidth, axes...)
}

func (s *screen) writeTo(w io.Writer) error {
	_, err := io.WriteString(w, strings.Join(append(s.lines, ""), "\n"))
	s.lines = s.lines[:0]
	return err
}
