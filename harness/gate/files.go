package gate

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/clconform/clconform/harness/pattern"
	"github.com/clconform/clconform/harness/result"
)

// Entry is a line of a baseline.
type Entry struct {
	Place
	Pattern pattern.Pattern
	Status  result.Status
	// Severity is the worst that the line expects. It is empty if the line expects any.
	Severity result.Severity
	heading  int // the line of the comment above its block, or 0
}

// Text returns the entry as a baseline spells it.
func (e Entry) Text() string {
	return strings.TrimSuffix(string(e.Pattern)+","+baselineSpelling[e.Status]+","+string(e.Severity), ",")
}

// expects reports whether a case ended as the line says, and not in a way that is known to be worse.
func (e Entry) expects(c *result.Case) bool {
	_, mildest := c.SeverityRange()
	return e.Status == c.Status && !mildest.WorseThan(e.Severity)
}

func (e Entry) String() string { return e.Place.String() + ": " + e.Text() }

var baselineSpelling = map[result.Status]string{
	result.Fail: "Fail", result.Crash: "Crash", result.Timeout: "Timeout", result.Skip: "Skip",
}

// baselineFile keeps the lines as they were written, so that an update changes no others.
type baselineFile struct {
	path    string
	lines   []string
	entries []Entry
}

func readBaseline(source *source, path string) (file *baselineFile, err error) {
	const mostLines = 4_000_000
	file = &baselineFile{path: path}
	file.lines, err = source.eachLine(path, mostLines, func(place Place, text string) error {
		entry, err := parseEntry(text)
		if entry.Pattern != "" {
			entry.Place = place
			file.entries = append(file.entries, entry)
		}
		return err
	})
	file.findHeadings()
	return file, err
}

// parseEntry returns no entry for what a spreadsheet makes of an empty line or a comment.
func parseEntry(text string) (Entry, error) {
	padding := func(r rune) bool { return unicode.IsSpace(r) || r == '"' }
	text, _, _ = strings.Cut(text, "#")
	if strings.TrimFunc(text, func(r rune) bool { return padding(r) || r == ',' }) == "" {
		return Entry{}, nil
	}
	name, rest, _ := strings.Cut(text, ",")
	spelled, rest, _ := strings.Cut(rest, ",")
	third, _, _ := strings.Cut(rest, ",")
	name, spelled = strings.TrimFunc(name, padding), strings.TrimFunc(spelled, padding)
	if name == "" || spelled == "" {
		return Entry{}, fmt.Errorf("%.100q is not ID,Status, with a comma between the two", text)
	}
	if strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return Entry{}, fmt.Errorf("%+.100q is neither a case ID nor a pattern", name)
	}
	status, _ := result.ParseStatus(spelled)
	if baselineSpelling[status] == "" {
		return Entry{}, fmt.Errorf("status %.40q is not Fail, Crash, Timeout or Skip", spelled)
	}
	severity, _ := result.ParseSeverity(strings.TrimFunc(third, padding)) // any other text there is the user's
	return Entry{Pattern: pattern.Pattern(name), Status: status, Severity: severity}, nil
}
