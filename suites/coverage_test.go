package suites

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness/result"
)

// The page is written by hand down to this line.
const generatedMark = "<!-- The rest of this page is written by \"make generate\". -->\n"

func TestCoveragePageIsCurrent(t *testing.T) {
	const path = "../docs/coverage.md"
	page := string(must(os.ReadFile(path)))
	head, _, _ := strings.Cut(page, generatedMark)
	if want := head + generatedMark + coverage(); *update {
		must(0, os.WriteFile(path, []byte(want), 0o666))
	} else if page != want {
		t.Fatal(`docs/coverage.md is out of date; run "make generate"`)
	}
}

var callName = regexp.MustCompile(`\bcl[A-Z]\w+`)

type covering struct {
	rule  string
	cases int
}

func coverage() string {
	byCall := map[string]map[string]covering{} // then by test
	tests, cases := map[string]map[string]bool{}, map[string][2]int{}
	for thorough := range 2 {
		for _, c := range allCases(thorough == 1) {
			test := result.TestOf(c.ID())
			suite, _, _ := strings.Cut(test, "/")
			count := cases[suite]
			count[thorough]++
			cases[suite] = count
			if thorough == 0 {
				continue
			}
			inner(tests, suite)[test] = true
			for _, call := range callName.FindAllString(c.Rule().Call, -1) {
				inner(byCall, call)[test] = covering{c.Test().Rule.Text, byCall[call][test].cases + 1}
			}
		}
	}
	var page strings.Builder
	page.WriteString("\n## Size\n\n| Suite | Tests | Cases | With `--thorough` |\n|---|--:|--:|--:|\n")
	for _, suite := range All {
		fmt.Fprintf(&page, "| %s | %d | %d | %d |\n", suite.Name, len(tests[suite.Name]), cases[suite.Name][0], cases[suite.Name][1])
	}
	page.WriteString(ctsCoverage())
	var without []string
	for _, f := range cl.Funcs {
		if byCall[f.Name] == nil && f.Extension == "" {
			without = append(without, "`"+f.Name+"`")
		}
	}
	slices.Sort(without)
	fmt.Fprintf(&page, "\n## Calls that no rule names\n\nTests make some of these on their way to another rule.\n\n%s\n", strings.Join(without, ",\n"))
	page.WriteString("\n## Rules by call\n\nThe counts include `--thorough`.\n")
	for _, call := range slices.Sorted(maps.Keys(byCall)) {
		fmt.Fprintf(&page, "\n### %s\n\n| Test | Rule | Cases |\n|---|---|--:|\n", call)
		for _, test := range slices.Sorted(maps.Keys(byCall[call])) {
			fmt.Fprintf(&page, "| `%s` | %s | %d |\n", test, strings.ReplaceAll(byCall[call][test].rule, "|", `\|`), byCall[call][test].cases)
		}
	}
	return page.String()
}

func inner[V any](outer map[string]map[string]V, key string) map[string]V {
	if outer[key] == nil {
		outer[key] = map[string]V{}
	}
	return outer[key]
}
