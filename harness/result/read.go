package result

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/clconform/clconform/internal/infile"
	"github.com/clconform/clconform/internal/words"
)

// The limits of one file. A full run has tens of thousands of cases for each device.
const (
	sizeLimitMiB = 1536 // a million cases that all failed
	mostCases    = 5_000_000
)

// ReadFile reads and checks a results file, and sorts its cases. An error names the file,
// the line and the cause.
func ReadFile(path string) (*Run, error) { return ReadTrimmed(path, func(*Case) {}) }

// DropRenderedMessage is a trim for [ReadTrimmed] that loses nothing: [Run.Write] renders the message again.
func DropRenderedMessage(c *Case) {
	if c.Failure != nil && c.Message == c.Text() {
		c.Message = ""
	}
}

// ReadTrimmed is ReadFile for a caller that saves memory by trimming each case as it is read.
func ReadTrimmed(path string, trim func(*Case)) (*Run, error) {
	file, err := infile.Open(path, sizeLimitMiB)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	r := &reader{source: file, trim: trim, keyLines: map[string]int{}, lists: map[string][]string{}, texts: map[string]string{}}
	r.decoder, r.expected = json.NewDecoder(r), countCases(path)
	if fault := r.readRun(); fault != nil {
		return nil, fmt.Errorf("%s:%d: %w", path, fault.line, fault.cause)
	}
	return &r.run, nil
}

// countCases tells about how many cases a regular file has. Growing their slice would hold several copies of it at once.
func countCases(path string) (n int) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return 0
	}
	file, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	chunk := make([]byte, 64<<10)
	for err == nil {
		var size int
		size, err = file.Read(chunk)
		n += 1 + bytes.Count(chunk[:size], []byte(`"id"`)) // one may lie across two chunks
	}
	return min(n, mostCases)
}

// fault is something wrong at a line of a results file.
type fault struct {
	line  int
	cause error
}

// reader decodes one case at a time, so that the file is never in memory as a whole.
type reader struct {
	source   io.Reader
	decoder  *json.Decoder
	breaks   int // line breaks handed to the decoder so far
	sinceAsk int // bytes handed to it since it last finished a value
	blank    int // bytes of white space that it was last handed

	expected  int // cases
	trim      func(*Case)
	run       Run
	keyLines  map[string]int
	caseLines []int32
	lists     map[string][]string // one copy of each, for all the cases that have it
	texts     map[string]string   // likewise
	// wrong is the first bad value. It waits for the end: a later "schema" may explain it.
	wrong *fault
}

// These keep an endless stream from filling the memory, or the day: the decoder rereads white space.
const (
	longestValue = 64 << 20
	longestBlank = 1 << 20
	mostKeys     = 1000
)

func (r *reader) Read(p []byte) (int, error) {
	if r.sinceAsk > longestValue {
		return 0, fmt.Errorf("one value is above the size limit of %d MiB", longestValue>>20)
	}
	if r.blank > longestBlank {
		return 0, fmt.Errorf("white space is above the size limit of %d MiB", longestBlank>>20)
	}
	n, err := r.source.Read(p[:min(len(p), 4096)]) // line() counts through what is unread
	r.breaks += bytes.Count(p[:n], []byte("\n"))
	r.sinceAsk += n
	if r.blank += n; len(bytes.TrimSpace(p[:n])) > 0 {
		r.blank = 0
	}
	return n, err
}

// breakCounter is a Writer that counts line breaks.
type breakCounter int

func (c *breakCounter) Write(p []byte) (int, error) {
	*c += breakCounter(bytes.Count(p, []byte("\n")))
	return len(p), nil
}

// line returns the line that the decoder has come to.
func (r *reader) line() int {
	var unread breakCounter
	_, _ = io.Copy(&unread, r.decoder.Buffered())
	return 1 + r.breaks - int(unread)
}

func (r *reader) readRun() *fault {
	if f := r.expect('{', "this is not a results file, which is a JSON object"); f != nil {
		return f
	}
	run := &r.run
	fields := map[string]any{
		"schema": &run.Schema, "version": &run.Version, "seed": &run.Seed, "complete": &run.Complete,
		"seconds": &run.Seconds, "timing": &run.Timing, "selection": &run.Selection, "devices": &run.Devices, "rules": &run.Rules,
		"loader": &run.Loader, "roster": &run.Roster,
	}
	for r.decoder.More() {
		token, err := r.decoder.Token()
		if err != nil {
			return r.malformed(err)
		}
		key, _ := token.(string)
		if line := r.keyLines[key]; line > 0 {
			return &fault{r.line(), fmt.Errorf("%.100q is already on line %d", key, line)}
		} else if len(r.keyLines) == mostKeys {
			return &fault{r.line(), fmt.Errorf("the file is above the size limit of %s", words.Count(mostKeys, "key"))}
		}
		r.keyLines[key] = r.line()
		var f *fault
		if field, known := fields[key]; known {
			f = r.decode(key, field)
		} else if key == "cases" {
			f = r.readCases()
		} else {
			f = r.decode(key, new(json.RawMessage))
		}
		if run.Schema > Schema {
			return &fault{r.keyLines["schema"], fmt.Errorf(
				"schema %d is newer than this clconform, which reads schema %d: upgrade clconform", run.Schema, Schema)}
		}
		if f != nil {
			return f
		}
	}
	if f := r.expect('}', "the object does not end"); f != nil {
		return f
	}
	if _, err := r.decoder.Token(); !errors.Is(err, io.EOF) {
		return &fault{r.line(), errors.New("text follows the results; give merge each file by itself")}
	}
	return r.check()
}

func (r *reader) readCases() *fault {
	if f := r.expect('[', `"cases" is not a list`); f != nil {
		return f
	}
	cases := slices.Grow([]Case(nil), r.expected)
	for r.decoder.More() {
		if len(r.caseLines) == mostCases {
			return &fault{r.line(), fmt.Errorf("the file is above the size limit of %s", words.Count(mostCases, "case"))}
		}
		cases = append(cases, Case{})
		c := &cases[len(cases)-1]
		if f := r.decode("cases", c); f != nil {
			return f
		}
		line := r.line()
		if err := c.Normalize(); err != nil && r.wrong == nil {
			r.wrong = &fault{line, err}
		}
		if n := len(cases); n > 1 && r.wrong == nil && compareCases(cases[n-2], *c) == 0 {
			r.wrong = &fault{line, repeated(c, r.caseLines[len(r.caseLines)-1])}
		}
		if r.wrong != nil && r.keyLines["schema"] > 0 {
			return r.wrong
		}
		r.trim(c)
		r.shareTexts(c)
		r.caseLines = append(r.caseLines, int32(line))
	}
	r.run.Cases = cases
	return r.expect(']', "the list of cases does not end")
}

// shareTexts keeps one copy of what many cases repeat.
func (r *reader) shareTexts(c *Case) {
	c.CTS = shared(r.lists, strings.Join(c.CTS, "\x00"), c.CTS)
	share := func(texts ...*string) {
		for _, text := range texts {
			if *text != "" {
				*text = shared(r.texts, *text, *text)
			}
		}
	}
	share(&c.Cause, &c.Bug, (*string)(&c.Severity), (*string)(&c.Reason))
	if c.Status == Skip {
		share(&c.Message)
	}
	if f := c.Failure; f != nil {
		f.Commands = shared(r.lists, strings.Join(f.Commands, "\x00"), f.Commands)
		share((*string)(&f.Symptom), &f.Rule.Call, &f.Rule.Text, &f.Rule.Spec, &f.Rule.Section, &f.Rule.Since, &f.Function, &f.Subject, &f.Doubt)
	}
}

// shared returns the first value that was given with a key.
func shared[V any](known map[string]V, key string, value V) V {
	if first, seen := known[key]; seen {
		return first
	}
	known[key] = value
	return value
}

func (r *reader) expect(delimiter json.Delim, otherwise string) *fault {
	token, err := r.decoder.Token()
	if err != nil {
		return r.malformed(err)
	}
	if token != delimiter {
		return &fault{r.line(), errors.New(otherwise)}
	}
	return nil
}

func (r *reader) decode(key string, into any) *fault {
	err := r.decoder.Decode(into)
	r.sinceAsk = 0
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if r.wrong == nil {
			field := strings.TrimSuffix(key+"."+mismatch.Field, ".")
			r.wrong = &fault{r.line(), fmt.Errorf("%q cannot hold this %s", field, mismatch.Value)}
		}
		return nil
	}
	if err != nil {
		return r.malformed(err)
	}
	return nil
}

func (r *reader) malformed(err error) *fault {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return &fault{r.breaks + 1, errors.New("the file is empty or cut short")}
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); !ok {
		return &fault{r.line(), err}
	}
	// The decoder stays at the start of a broken value: find the place within it.
	line := r.line()
	rest, _ := io.ReadAll(r.decoder.Buffered())
	within, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(rest, new(json.RawMessage)))
	if ok && within.Error() == err.Error() {
		line += bytes.Count(rest[:max(within.Offset-1, 0)], []byte("\n"))
	}
	return &fault{line, fmt.Errorf("not valid JSON: %w", err)}
}
