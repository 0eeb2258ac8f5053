package releases

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
)

// Entry is what a release had of one case. In a record it is a line: the ID, "default" or "thorough", and the CTS's names.
type Entry struct {
	ID       string
	Thorough bool // only --thorough selects it
	CTS      []string
	Added    string // the first release that had it
}

func (e *Entry) String() string {
	depth := "default"
	if e.Thorough {
		depth = "thorough"
	}
	return strings.Join(append([]string{e.ID, depth}, e.CTS...), " ")
}

func readRecord(version string) (entries []Entry, err error) {
	file, err := records.Open(RecordPath(version))
	if errors.Is(err, fs.ErrNotExist) && version == Current {
		return nil, nil // the version has just been raised
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	lines := bufio.NewScanner(text)
	for lines.Scan() {
		fields := strings.Fields(lines.Text())
		if len(fields) < 2 {
			return nil, fmt.Errorf("line %d is cut short", len(entries)+1)
		}
		entries = append(entries, Entry{fields[0], fields[1] == "thorough", slices.Clip(fields[2:]), version})
	}
	return entries, lines.Err()
}

// Lacks returns the entries that the release does not have, or has otherwise.
func (r *Release) Lacks(entries []Entry) []Entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool {
		had := r.Case(e.ID)
		return had != nil && had.String() == e.String()
	})
}

// WriteRecord writes the record of a release that added or changed the entries.
func WriteRecord(w io.Writer, entries []Entry) error {
	packed, _ := gzip.NewWriterLevel(w, gzip.BestCompression)
	for i := range entries {
		if _, err := fmt.Fprintln(packed, &entries[i]); err != nil {
			return err
		}
	}
	return packed.Close()
}
