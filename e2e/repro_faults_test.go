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
	programs := 0
	for _, row := range rows {
		fault, hasProgram, id := row[0], row[1] == "program", row[2]
		if hasProgram {
			programs++
		}
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			m := inFolder(t).with(fault)
			m.driver = "reference"
			if hasProgram {
				m.expectProgramShowsFault(t, m.repro(t, id))
			} else {
				m.clconform(t, "repro", id).expect(t, 3, "cannot express this case")
			}
		})
	}
	if programs < 50 {
		t.Errorf("only %d faults have a program", programs)
	}
}
