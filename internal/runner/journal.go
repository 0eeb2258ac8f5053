package runner

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
)

// Journal is a file of JSON lines that lets a run go on after the machine went down.
// A nil Journal does nothing.
type Journal struct {
	mu      sync.Mutex
	file    *os.File
	err     error
	earlier map[journalKey]*result.Case // nil for a case that started and never ended
}

// JournalHeader is the first line. A resumed run must have the same one.
type JournalHeader struct {
	Journal  int      `json:"clconform_journal"` // the format's version
	Seed     uint64   `json:"seed"`
	Patterns []string `json:"patterns"`
	Suites   []string `json:"suites"`
	Thorough bool     `json:"thorough"`
	Shard    string   `json:"shard"`
	Devices  []string `json:"devices"`
	// Version 1 lacks the rest.
	Libraries []string `json:"libraries,omitempty"` // one for each device
	Cases     string   `json:"cases,omitempty"`     // a digest of --cases
	AsOf      string   `json:"as_of,omitempty"`
}

// Resumption says whether to go on from what a journal holds.
type Resumption struct {
	Wanted  bool
	AnySeed bool // take the journal's seed
	Results int  // how many the whole run has, which tells whether a journal of version 1 has ended
}

type journalKey struct {
	Device int    `json:"device"`
	ID     string `json:"id"`
}

type journalLine struct {
	Start *journalKey  `json:"start,omitempty"`
	End   *result.Case `json:"end,omitempty"`
	Ended bool         `json:"run_ended,omitempty"`
}

const (
	journalVersion     = 2
	journalStart       = `{"clconform_journal":`
	longestJournalLine = 64 << 20 // a case's history can have all the other cases
)

// OpenJournal starts a journal afresh or goes on from what it holds, and locks it until it is closed.
// It never overwrites a file that is not a journal. It sets the seed of the header if that may be any.
func OpenJournal(path string, header *JournalHeader, resume Resumption) (*Journal, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: a journal must be a regular file", path)
	}
	header.Journal = journalVersion
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	if lockedByAnother(file) {
		file.Close()
		return nil, fmt.Errorf("%s: the journal is in use: another run has locked it", path)
	}
	j := &Journal{file: file, earlier: map[journalKey]*result.Case{}}
	length, err := j.load(header, resume)
	if err == nil {
		_, err = file.Seek(length, io.SeekStart)
		err = errors.Join(err, file.Truncate(length))
	}
	if err != nil {
		file.Close()
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	if length == 0 {
		clear(j.earlier)
		j.append(header, true)
	}
	return j, j.err
}

// scanWithBreaks splits lines and keeps their breaks, so that one that was cut short shows.
func scanWithBreaks(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if end := bytes.IndexByte(data, '\n'); end >= 0 {
		return end + 1, data[:end+1], nil
	} else if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}

// torn reports whether a crash has cut a line short, or left zeros in place of what never reached the disk.
func torn(line []byte) bool {
	return !bytes.HasSuffix(line, []byte("\n")) || bytes.IndexByte(line, 0) >= 0
}

// readHeader returns no header for a file that is empty, or whose header never wholly reached the disk.
func readHeader(lines *bufio.Scanner) (*JournalHeader, error) {
	const sector = 4096
	if !lines.Scan() && lines.Err() == nil {
		return nil, nil
	}
	var header JournalHeader
	line := bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF"))
	if json.Unmarshal(line, &header) == nil && header.Journal > 0 && !torn(line) {
		return &header, nil
	}
	written := strings.TrimRight(string(line), "\x00\r\n")
	begun := strings.HasPrefix(written, journalStart) || strings.HasPrefix(journalStart, written) && len(line) <= sector
	if begun && !lines.Scan() && lines.Err() == nil {
		return nil, nil
	}
	return nil, errors.New("1: this is not a journal of clconform")
}

// load returns how many bytes of the file to keep.
func (j *Journal) load(want *JournalHeader, resume Resumption) (int64, error) {
	lines := bufio.NewScanner(j.file)
	lines.Buffer(nil, longestJournalLine)
	lines.Split(scanWithBreaks)
	header, err := readHeader(lines)
	if header == nil || !resume.Wanted {
		return 0, err
	}
	if header.Journal > journalVersion {
		return 0, fmt.Errorf("1: version %d of the journal is newer than this clconform", header.Journal)
	}
	length, ended, err := j.readResults(lines)
	if err != nil || ended {
		return 0, err
	}
	resumed := *want
	if resume.AnySeed {
		resumed.Seed = header.Seed
	}
	if what := header.difference(resumed); what != "" {
		return 0, fmt.Errorf("1: the journal is of another run, which has not ended: %s; without --resume, it starts afresh", what)
	}
	if header.Journal == 1 && len(j.earlier) >= resume.Results && !slices.Contains(slices.Collect(maps.Values(j.earlier)), nil) {
		return 0, nil
	}
	*want = resumed
	return length, nil
}

func (h JournalHeader) difference(now JournalHeader) string {
	if h.Journal == 1 {
		h.Libraries = now.Libraries
	}
	for _, part := range []struct {
		name      string
		then, now any
	}{
		{"the devices", h.Devices, now.Devices}, {"the driver library", h.Libraries, now.Libraries}, {"the seed", h.Seed, now.Seed},
		{"the patterns", h.Patterns, now.Patterns}, {"--suite", h.Suites, now.Suites}, {"--thorough", h.Thorough, now.Thorough},
		{"--shard", h.Shard, now.Shard}, {"the digest of --cases", []string{h.Cases}, []string{now.Cases}},
		{"--as-of", []string{h.AsOf}, []string{now.AsOf}},
	} {
		if then, now := fmt.Sprint(part.then), fmt.Sprint(part.now); then != now {
			return fmt.Sprintf("it has %s %.500s, and this run has %.500s", part.name, then, now)
		}
	}
	return ""
}

// readResults reads the lines after the header, which the scanner is at. It returns where the last whole one ends.
func (j *Journal) readResults(lines *bufio.Scanner) (length int64, ended bool, err error) {
	length = int64(len(lines.Bytes()))
	number := 2
	for ; lines.Scan() && !torn(lines.Bytes()); number++ {
		var line journalLine
		if len(bytes.TrimSpace(lines.Bytes())) > 0 {
			err = json.Unmarshal(lines.Bytes(), &line)
		}
		if err == nil && line.End != nil {
			err = line.End.Normalize()
		}
		switch {
		case err != nil:
			return 0, false, fmt.Errorf("%d: %w", number, err)
		case line.Ended:
			return 0, true, nil
		case line.Start != nil:
			j.earlier[*line.Start] = nil
		case line.End != nil && line.End.Status == result.NotRun:
			delete(j.earlier, journalKey{line.End.Device, line.End.ID})
		case line.End != nil:
			j.earlier[journalKey{line.End.Device, line.End.ID}] = line.End
		}
		length += int64(len(lines.Bytes()))
	}
	if err := lines.Err(); err != nil {
		return 0, false, fmt.Errorf("%d: %w", number, err)
	}
	return length, false, nil
}

// recall returns the result that a case had before the run was resumed.
func (j *Journal) recall(c result.Case, planned harness.Case) (result.Case, bool) {
	if j == nil {
		return c, false
	}
	earlier, found := j.earlier[journalKey{c.Device, c.ID}]
	if !found {
		return c, false
	} else if earlier != nil {
		return *earlier, true
	}
	c.Status, c.Cause = result.Crash, "the whole run went down during this case"
	// Nothing tells whether the case had come to an invalid call, so this is the worse of the two.
	c.Severity, c.Failure = result.ValidCallFails, &result.Failure{Symptom: result.Crashed, Rule: planned.Rule(), Found: c.Cause}
	c.Message = c.Text()
	return c, true
}

// starting returns once the line is on the disk, as the case may take the machine down.
func (j *Journal) starting(device int, id string) {
	j.append(journalLine{Start: &journalKey{device, id}}, true)
}

func (j *Journal) finished(c result.Case) { j.append(journalLine{End: &c}, false) }

func (j *Journal) append(line any, sync bool) {
	if j == nil {
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.err == nil {
		j.err = json.NewEncoder(j.file).Encode(line)
	}
	if j.err == nil && sync {
		j.err = j.file.Sync()
	}
}

// Sync returns the first error that writing met.
func (j *Journal) Sync() error {
	if j == nil {
		return nil
	}
	return errors.Join(j.err, j.file.Sync())
}

// Close unlocks the journal. If the run has ended, the next one starts afresh.
func (j *Journal) Close(ended bool) error {
	if j == nil {
		return nil
	}
	if ended {
		j.append(journalLine{Ended: true}, false)
	}
	return errors.Join(j.Sync(), j.file.Close())
}
