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

// failures shows groups in detail for about a screen, and sums up the rest.
func (s *screen) failures(run *result.Run, groups []*group) {
	const detailLines, mostCauses, mostTests = 45, 8, 3
	for start := len(s.lines); len(groups) > 0 && len(s.lines)-start < detailLines; groups = groups[1:] {
		s.gap()
		g := groups[0]
		heading, where := s.paint(g.outcome, spellings[g.outcome].heading)+" "+g.first().ID, "on "+deviceName(g.device.Device)
		if line := heading + "  " + where; text.StringWidthWithoutEscSequences(line) <= screenWidth {
			s.add(line)
		} else {
			s.add(heading)
			s.wrap("  ", 2, where)
		}
		s.wrap("  ", labelWidth, g.detail()...)
		for _, command := range g.commands(run) {
			s.add("  " + command) // never broken, so that it can be pasted
		}
	}
	if len(groups) > 0 {
		s.gap()
		s.wrap("", 2, rollUp(groups, mostCauses, mostTests)...)
		s.add("For their detail, run one of these tests alone, or use --html.")
	}
}

func (s *screen) writeTo(w io.Writer) error {
	_, err := io.WriteString(w, strings.Join(append(s.lines, ""), "\n"))
	s.lines = s.lines[:0]
	return err
}
