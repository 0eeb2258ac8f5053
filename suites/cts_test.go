package suites

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/cts"
	"github.com/clconform/clconform/internal/runner"
)

// casesByLabel has the IDs of the default cases of each test of the CTS.
func casesByLabel() map[string][]string {
	cases := map[string][]string{}
	for _, planned := range (&runner.Catalogue{Suites: All}).Matching("*", false) {
		for _, label := range planned.CTS {
			cases[label] = append(cases[label], planned.ID)
		}
	}
	return cases
}

func TestEachCTSTestHasCasesOrAReason(t *testing.T) {
	cases := casesByLabel()
	for _, program := range cts.Programs() {
		for _, test := range program.Tests {
			switch {
			case cts.Labelled(test.Label) != test:
				t.Errorf("%s lists %s twice", program.Binary, test.Name)
			case test.Covered() && cases[test.Label] == nil:
				t.Errorf("%s selects no default case", test.Label)
			case !test.Covered() && test.Remark == "":
				t.Errorf("%s has neither cases nor a remark", test.Label)
			case slices.ContainsFunc(All, func(s *harness.Suite) bool { return s.Name == test.Label }):
				t.Errorf("%s is also a suite", test.Label)
			}
		}
	}
	for _, c := range allCases(true) {
		for _, name := range c.CTS() {
			if test := cts.Labelled(name); test == nil || !test.Released {
				t.Fatalf("%s names %s itself; list it in internal/cts/programs", c.ID(), name)
			}
		}
	}
}

func TestEachValueOfTheCTSTablesMatchesACase(t *testing.T) {
	byTest := map[string][]string{}
	for _, c := range allCases(true) {
		id := c.ID()
		byTest[result.TestOf(id)] = append(byTest[result.TestOf(id)], id)
	}
	for _, program := range cts.Programs() {
		for _, test := range program.Tests {
			for _, s := range test.Selectors {
				if !slices.ContainsFunc(byTest[s.Test], s.Match) {
					t.Errorf("%s: %v matches no case", test.Label, s)
					continue
				}
				for _, c := range s.Conditions {
					for _, value := range c.Values {
						narrowed := cts.Selector{Conditions: append(slices.Clip(s.Conditions), cts.Condition{Axis: c.Axis, Values: []string{value}})}
						if !slices.ContainsFunc(byTest[s.Test], narrowed.Match) {
							t.Errorf("%s: %v has no case with %s=%s", test.Label, s, c.Axis, value)
						}
					}
				}
			}
		}
	}
}

// ctsCoverage is the part of the coverage page about the CTS.
func ctsCoverage() string {
	var summary, details strings.Builder
	summary.WriteString("\n## The Khronos CTS\n\n| Program | Binary | Covered | Not covered |\n|---|---|--:|--:|\n")
	cases := casesByLabel()
	for _, program := range cts.Programs() {
		covered := 0
		fmt.Fprintf(&details, "\n### %s\n\n", program.Binary)
		if program.Scope != "" {
			fmt.Fprintf(&details, "Listed: %s.\n\n", program.Scope)
		}
		details.WriteString("| Test | Covered by | Cases | Remark |\n|---|---|--:|---|\n")
		for _, test := range program.Tests {
			by := "**not covered**"
			if test.Covered() {
				var ours []string
				for _, id := range cases[test.Label] {
					ours = append(ours, "`"+result.TestOf(id)+"`")
				}
				covered, by = covered+1, strings.Join(slices.Compact(ours), ", ")
			}
			fmt.Fprintf(&details, "| `%s` | %s | %d | %s |\n", test.Label, by, len(cases[test.Label]), test.Remark)
		}
		fmt.Fprintf(&summary, "| `%s` | [%s](#%[2]s) | %d | %d |\n", program.Folder, program.Binary, covered, len(program.Tests)-covered)
	}
	return summary.String() + details.String()
}
