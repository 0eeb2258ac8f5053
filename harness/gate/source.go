package gate

import (
	"bufio"
	"errors"
	"fmt"
	"strings"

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

// source reads each gate file once, as it may be a pipe that several devices share.
type source struct{ files map[string][]string }

func newSource() *source { return &source{map[string][]string{}} }

// eachLine calls parse with each line, trimmed, that is neither empty nor a comment.
func (s *source) eachLine(path string, mostLines int, parse func(Place, string) error) (lines []string, err error) {
	lines, known := s.files[path]
	if !known {
		if lines, err = readLines(path, mostLines); err != nil {
			return nil, err
		}
		s.files[path] = lines
	}
	for i, line := range lines {
		place, text := Place{path, i + 1}, strings.TrimSpace(line)
		if strings.ContainsAny(text, "\r\x00") {
			return nil, fmt.Errorf("%s: a NUL or a lone CR: save the file as UTF-8, with LF or CRLF line ends", place)
		}
		if text == "" || text[0] == '#' {
			continue
		}
		if err := parse(place, text); err != nil {
			return nil, fmt.Errorf("%s: %w", place, err)
		}
	}
	return lines, nil
}

func readLines(path string, mostLines int) (lines []string, err error) {
	file, err := infile.Open(path, sizeLimitMiB)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	scanner := bufio.NewScanner(file)
	for scanner.Scan() {
		if len(lines) == mostLines {
			return nil, fmt.Errorf("%s: the file is above the size limit of %s", Place{path, len(lines) + 1}, words.Count(mostLines, "line"))
		}
		lines = append(lines, scanner.Text())
	}
	if err = scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
		err = fmt.Errorf("the line is above the size limit of %d KiB", bufio.MaxScanTokenSize>>10)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", Place{path, len(lines) + 1}, err)
	}
	return lines, nil
}
