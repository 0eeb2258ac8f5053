// Package releases knows the cases that each release of clconform had.
package releases

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/clconform/clconform/harness/result"
)

// Current is the version of this source. "make generate" rewrites its record, and no other.
const Current = "0.2.0"

// A record has the cases that its release added, or whose entries it changed.
//
//go:embed records
var records embed.FS

const recordSuffix = ".txt.gz"

// RecordPath returns where the record of a version is, from the folder of this package.
func RecordPath(version string) string { return path.Join("records", version+recordSuffix) }

// Versions lists the releases, from the first to Current.
func Versions() []string {
	versions := []string{Current}
	paths, _ := fs.Glob(records, RecordPath("*"))
	for _, each := range paths {
		versions = append(versions, strings.TrimSuffix(path.Base(each), recordSuffix))
	}
	slices.SortFunc(versions, compare)
	return slices.Compact(versions)
}

func compare(a, b string) int { return slices.Compare(numbers(a), numbers(b)) }

// numbers returns nil for a text that is no version.
func numbers(version string) []uint64 {
	parts := make([]uint64, 3)
	for i, part := range strings.SplitN(version, ".", len(parts)) {
		var err error
		if parts[i], err = strconv.ParseUint(part, 10, 64); err != nil {
			return nil
		}
	}
	return parts
}

// Parse returns the release that a user names, as "0.1.0", "v0.1.0" or "0.1".
func Parse(text string) (string, error) {
	version := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "v")
	known := Versions()
	problem := "is not a release of clconform"
	if i := slices.IndexFunc(known, func(each string) bool { return compare(each, version) == 0 }); i >= 0 {
		return known[i], nil
	} else if compare(version, Current) > 0 {
		problem = "is newer than this clconform"
	}
	return "", fmt.Errorf("that %s; the releases are %s", problem, strings.Join(known, ", "))
}

// Release is the cases that one release had.
type Release struct {
	Version string
	byTest  map[string][]*Entry
	byID    map[string]*Entry
}

// Load reads the records up to that of a version.
func Load(version string) (*Release, error) {
	version, err := Parse(version)
	if err != nil {
		return nil, err
	}
	r := &Release{version, map[string][]*Entry{}, map[string]*Entry{}}
	for _, each := range Versions() {
		if compare(each, version) > 0 {
			break
		}
		entries, err := readRecord(each)
		if err != nil {
			return nil, fmt.Errorf("the record of release %s: %w", each, err)
		}
		for i := range entries {
			r.add(&entries[i])
		}
	}
	return r, nil
}

func (r *Release) add(e *Entry) {
	if earlier := r.byID[e.ID]; earlier != nil {
		earlier.Thorough, earlier.CTS = e.Thorough, e.CTS
		return
	}
	test := result.TestOf(e.ID)
	r.byID[e.ID], r.byTest[test] = e, append(r.byTest[test], e)
}

// Cases lists the cases of a test ("suite/test"), in their order.
func (r *Release) Cases(test string) []*Entry { return r.byTest[test] }

// Case returns the case with an ID, or nil.
func (r *Release) Case(id string) *Entry { return r.byID[id] }

// IDs lists the IDs of all the cases, in no order.
func (r *Release) IDs() (ids []string) {
	for id := range r.byID {
		ids = append(ids, id)
	}
	return ids
}

// Added returns the release that added a case.
func Added(id string) string {
	if r, err := Load(Current); err == nil && r.Case(id) != nil {
		return r.Case(id).Added
	}
	return Current
}
