package gate

import (
	"bufio"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/clconform/clconform/harness/pattern"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/infile"
	"github.com/clconform/clconform/internal/words"
)

// sizeLimitMiB holds a line for each of about a million cases.
const sizeLimitMiB = 64

// Place is a line of a gate file.
type Place struct {
	File string
	Line int
}

func (p Place) String() string { return fmt.Sprintf("%s:%d", words.Line(p.File), p.Line) }

// Entry is a line of a baseline.
type Entry struct {
	Place
	Pattern pattern.Pattern
	Status  result.Status
}

// Text returns the entry as a baseline spells it.
func (e Entry) Text() string { return string(e.Pattern) + "," + baselineSpelling[e.Status] }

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

// readLines calls parse with each line, trimmed, that is neither empty nor a comment.
func readLines(path string, parse func(Place, string) error) (lines []string, err error) {
	file, err := infile.Open(path, sizeLimitMiB)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	scanner := bufio.NewScanner(file)
	for scanner.Scan() {
		lines = append(lines, scanner.Text())
		place, text := Place{path, len(lines)}, strings.TrimSpace(scanner.Text())
		if strings.ContainsFunc(text, func(r rune) bool { return r == '\r' || r == 0 }) {
			return nil, fmt.Errorf("%s: a NUL or a lone CR: save the file as UTF-8, with LF or CRLF line ends", place)
		}
		if text == "" || text[0] == '#' {
			continue
		}
		if err := parse(place, text); err != nil {
			return nil, fmt.Errorf("%s: %w", place, err)
		}
	}
	if err = scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
		err = fmt.Errorf("the line is above the size limit of %d KiB", bufio.MaxScanTokenSize>>10)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", Place{path, len(lines) + 1}, err)
	}
	return lines, nil
}

func readBaseline(path string) (file *baselineFile, err error) {
	file = &baselineFile{path: path}
	file.lines, err = readLines(path, func(place Place, text string) error {
		entry, err := parseEntry(text)
		if entry.Pattern != "" {
			entry.Place = place
			file.entries = append(file.entries, entry)
		}
		return err
	})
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
	spelled, _, _ := strings.Cut(rest, ",")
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
	return Entry{Pattern: pattern.Pattern(name), Status: status}, nil
}

// expressions are the lines of skips or flakes files.
type expressions []expression

type expression struct {
	Place
	*regexp.Regexp
}

func readExpressions(paths []string) (list expressions, err error) {
	for _, path := range paths {
		_, err := readLines(path, func(place Place, text string) error {
			compiled, err := regexp.Compile(text)
			if err != nil {
				return errors.New(words.Clip(words.Line(err.Error()), 200))
			}
			list = append(list, expression{place, compiled})
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return list, nil
}

func (list expressions) find(id string) (Place, bool) {
	for _, e := range list {
		// Looking for the literal start first is several times quicker, and rules out most IDs.
		if start, _ := e.LiteralPrefix(); strings.Contains(id, start) && e.MatchString(id) {
			return e.Place, true
		}
	}
	return Place{}, false
}

func (list expressions) has(id string) bool {
	_, found := list.find(id)
	return found
}
