package suites

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/releases"
	"github.com/clconform/clconform/internal/runner"
)

// snapshots has a folder for each version that has been released.
const snapshots = "../tools/compat"

func selectIDs(t *testing.T, selection result.Selection) (ids []string) {
	t.Helper()
	plan, err := (&runner.Catalogue{Suites: All}).Select(selection)
	if err != nil {
		t.Fatal(err)
	}
	for _, planned := range plan {
		ids = append(ids, planned.ID)
	}
	return slices.Sorted(slices.Values(ids))
}

func currentEntries() (entries []releases.Entry) {
	catalogue, isDefault := &runner.Catalogue{Suites: All}, map[string]bool{}
	for _, planned := range catalogue.Matching("*", false) {
		isDefault[planned.ID] = true
	}
	for _, planned := range catalogue.Matching("*", true) {
		entries = append(entries, releases.Entry{ID: planned.ID, Thorough: !isDefault[planned.ID], CTS: planned.CTS})
	}
	return entries
}

// Users keep IDs in their baselines, so an ID of a release never goes.
func TestTheRecordOfThisVersionIsCurrent(t *testing.T) {
	entries, versions := currentEntries(), releases.Versions()
	recorded, previous := must(releases.Load(releases.Current)), must(releases.Load(versions[len(versions)-2]))
	exists := map[string]bool{}
	for _, e := range entries {
		exists[e.ID] = true
	}
	for _, id := range previous.IDs() {
		if !exists[id] {
			t.Fatalf("the ID %s is gone; see Axis.Implicit and Value.Since", id)
		}
	}
	if len(recorded.Lacks(entries)) == 0 && len(recorded.IDs()) == len(entries) {
		return
	}
	if _, err := os.Stat(filepath.Join(snapshots, releases.Current)); err == nil {
		t.Fatalf(`the cases differ from those that %s was released with; raise releases.Current, and run "make generate"`, releases.Current)
	}
	if !*update {
		t.Fatal(`cases are new or have changed; run "make generate"`)
	}
	var record bytes.Buffer
	must(0, releases.WriteRecord(&record, previous.Lacks(entries)))
	must(0, os.WriteFile(filepath.Join("../internal/releases", releases.RecordPath(releases.Current)), record.Bytes(), 0o666))
}

func TestAsOfGivesTheIDsThatEachReleaseListed(t *testing.T) {
	paths := must(filepath.Glob(snapshots + "/*/ids.txt.gz"))
	if len(paths) == 0 {
		t.Fatal("no release has a snapshot")
	}
	for _, path := range paths {
		version := filepath.Base(filepath.Dir(path))
		listed := strings.Fields(string(must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(path)))))))))
		if ids := selectIDs(t, result.Selection{AsOf: version, Thorough: true}); !slices.Equal(ids, listed) {
			t.Errorf("--as-of %s has %d cases, and they are not the %d of %s", version, len(ids), len(listed), path)
		}
	}
}
