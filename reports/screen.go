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

// failures shows groups in detail for about a screen, and sums up the rest.
func (s *screen) failures(run *result.Run, groups []*group) {
	const detailRows, mostCauses, mostTests = 40, 8, 3
	var repro []string
	for start := len(s.lines); len(groups) > 0 && s.rows(start) < detailRows; groups = groups[1:] {
		s.gap()
		s.heading(groups[0])
		s.wrap("  ", labelWidth, groups[0].detail()...)
		if commands := groups[0].commands(run); commands != nil {
			s.add("  " + commands[0]) // never broken, so that it can be pasted
			repro = []string{`With "repro" in place of "run", a rerun line prints its case as a C program.`}
		}
	}
	s.gap()
	if len(groups) > 0 {
		s.wrap("", 2, rollUp(groups, mostCauses, mostTests)...)
		s.add("For their detail, run one of these tests alone, or use --html.")
	}
	s.add(repro...)
}

// heading names a group's first case. An ID that is wider than the screen is split into its axes.
func (s *screen) heading(g *group) {
	word, id := s.paint(g.outcome, spellings[g.outcome].heading)+" ", g.first().ID
	var axes []string
	if text.StringWidthWithoutEscSequences(word+id) > screenWidth {
		axes, id = []string{labelled("case", strings.TrimSpace(strings.ReplaceAll(id[len(g.test):], "/", " ")))}, g.test
	}
	where := "on " + deviceName(g.device.Device)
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
