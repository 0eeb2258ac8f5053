//go:build reference

package e2e

import (
	"encoding/csv"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheProgramOfADetectingCaseFailsWithItsFaultOnly(t *testing.T) {
	table := csv.NewReader(strings.NewReader(machine{}.read(t, filepath.Join(root, "e2e/testdata/repro.csv"))))
	table.Comment = '#'
	rows, err := table.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows {
		fault, id := row[0], row[1]
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			m := inFolder(t).with(fault)
			m.driver = "reference"
			m.expectStatuses(t, m.repro(t, "--patience=500ms", id), 1, "BUG")
		})
	}
	if len(rows) < 60 {
		t.Errorf("only %d faults have a case", len(rows))
	}
}
