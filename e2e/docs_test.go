package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestDocs runs the examples of README.md and docs/*.md on PoCL 3.1.
//
// A page's blocks that open with "```sh test" run in order in one shell, in a new folder that has
// the checkout's bin, scripts, baselines and examples. Every command must succeed, unless its line
// ends in "# exits N". The lines of a "```text output" block must appear, in order, in what the
// block before it printed; "..." stands for any text.
func TestDocs(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(root, "docs/*.md"))
	readme, _ := filepath.Glob(filepath.Join(root, "README.md"))
	for _, page := range append(readme, pages...) {
		if examples := examplesIn(machine{}.read(t, page)); len(examples) > 0 {
			t.Run(filepath.Base(page), func(t *testing.T) { runExamples(t, examples) })
		}
	}
}

type example struct{ commands, output string }

var (
	markedBlock = regexp.MustCompile("(?ms)^```(sh test|text output)\n(.*?)^```$")
	exitComment = regexp.MustCompile(`(?m) +# exits (\d+)$`)
)

func examplesIn(page string) (examples []example) {
	for _, block := range markedBlock.FindAllStringSubmatch(page, -1) {
		if block[1] == "sh test" {
			examples = append(examples, example{commands: block[2]})
		} else {
			examples[len(examples)-1].output += block[2]
		}
	}
	return examples
}

func runExamples(t *testing.T, examples []example) {
	const separator = "=== next example ==="
	m := inFolder(t)
	for _, name := range []string{"baselines", "examples", "scripts"} { // copies, as an example may change them
		if err := os.CopyFS(m.path(name), os.DirFS(filepath.Join(root, name))); err != nil && !os.IsNotExist(err) {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(filepath.Dir(binary), m.path("bin")); err != nil {
		t.Fatal(err)
	}
	script := "exec 2>&1\n"
	for _, e := range examples {
		commands := exitComment.ReplaceAllString(e.commands, ` && ended=0 || ended=$$?; [ $$ended = $1 ] || { echo "exits $$ended, not $1"; exit 1; }`)
		script += fmt.Sprintf("%secho '%s'\n", commands, separator)
	}
	out := m.shell(t, script)
	printed := strings.Split(out.stdout, separator+"\n")
	if last := len(printed) - 1; last < len(examples) {
		t.Fatalf("this example failed:\n%s\nIt printed:\n%s%s", examples[last].commands, printed[last], out.stderr)
	}
	for i, e := range examples {
		rest := printed[i]
		for line := range strings.Lines(e.output) {
			for part := range strings.SplitSeq(strings.TrimSpace(line), "...") {
				var found bool
				if _, rest, found = strings.Cut(rest, part); !found {
					t.Fatalf("this example:\n%s\ndid not print %q in its place:\n%s", e.commands, line, printed[i])
				}
			}
		}
	}
}
