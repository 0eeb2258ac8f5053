package runner

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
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
}

type journalKey struct {
	Device int    `json:"device"`
	ID     string `json:"id"`
}

type journalLine struct {
	Start *journalKey  `json:"start,omitempty"`
	End   *result.Case `json:"end,omitempty"`
}

const longestJournalLine = 1 << 20

// JournalSeed returns the seed of the run in a journal, if there is one.
func JournalSeed(path string) (seed uint64, found bool) {
	file, err := os.Open(path)
	if err != nil {
		return 0, false
	}
	defer file.Close()
	header, _, err := readHeader(bufio.NewReaderSize(file, longestJournalLine))
	return header.Seed, err == nil
}

// OpenJournal starts a journal afresh or, with resume, goes on from what it holds.
// It never overwrites a file that is not a journal.
func OpenJournal(path string, header JournalHeader, resume bool) (*Journal, error) {
	header.Journal = 1
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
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
		j.append(header, true)
	}
	return j, j.err
}

func readHeader(lines *bufio.Reader) (header JournalHeader, length int, err error) {
	line, _ := lines.ReadSlice('\n')
	if len(line) == 0 {
		return header, 0, io.EOF
	}
	if json.Unmarshal(bytes.TrimPrefix(line, []byte("\uFEFF")), &header) != nil || header.Journal == 0 {
		return header, 0, errors.New("1: this is not a journal of clconform")
	}
	return header, len(line), nil
}

// load returns how many bytes of the file to keep.
func (j *Journal) load(want JournalHeader, resume bool) (int64, error) {
	lines := bufio.NewReaderSize(j.file, longestJournalLine)
	header, length, err := readHeader(lines)
	switch {
	case errors.Is(err, io.EOF):
		return 0, nil
	case err != nil || !resume:
		return 0, err
	case !reflect.DeepEqual(header, want):
		return 0, fmt.Errorf("1: the journal is of another run: it has %+v, and this run has %+v", header, want)
	}
	for number := 2; ; number++ {
		text, err := lines.ReadSlice('\n')
		// A crash can cut the last line short, and leave zeros in place of what never reached the disk.
		if errors.Is(err, io.EOF) || bytes.IndexByte(text, 0) >= 0 {
			return int64(length), nil
		}
		var line journalLine
		if err == nil && len(bytes.TrimSpace(text)) > 0 {
			err = json.Unmarshal(text, &line)
		}
		if err == nil && line.End != nil {
			err = line.End.Normalize()
		}
		switch {
		case err != nil:
			return 0, fmt.Errorf("%d: %w", number, err)
		case line.Start != nil:
			j.earlier[*line.Start] = nil
		case line.End != nil && line.End.Status == result.NotRun:
			delete(j.earlier, journalKey{line.End.Device, line.End.ID})
		case line.End != nil:
			j.earlier[journalKey{line.End.Device, line.End.ID}] = line.End
		}
		length += len(text)
	}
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
	c.Message = harness.Labelled("rule", planned.Rule().String()) + "\n" + harness.Labelled("found", c.Cause)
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

// Close returns the first error that writing met.
func (j *Journal) Close() error {
	if j == nil {
		return nil
	}
	return errors.Join(j.err, j.file.Sync(), j.file.Close())
}
