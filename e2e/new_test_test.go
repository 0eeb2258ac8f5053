package e2e

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

// The example is compiled in through an overlay, so the checkout stays as it is.
func TestTheDocumentedTestPassesAndCanFail(t *testing.T) {
	checkout := machine{dir: root}
	example := regexp.MustCompile("(?s)```go (\\S+)\n(.*?)```").FindStringSubmatch(checkout.read(t, "docs/writing-a-test.md"))
	m := inFolder(t, "new.go", example[2])
	overlay, _ := json.Marshal(map[string]any{"Replace": map[string]string{filepath.Join(root, example[1]): m.path("new.go")}})
	m.write(t, "overlay.json", string(overlay))
	execute(t, exec.Command("go", "build", "-C", root, "-overlay", m.path("overlay.json"), "-o", m.path("extended"), "./cmd/clconform")).expect(t, 0)

	execute(t, m.command(m.path("extended"), "run", "buffers/fill_twice")).expect(t, 0, "15 passed")
	execute(t, m.with("fill_short_pattern_alignment").command(m.path("extended"), "run", "buffers/fill_twice")).expect(t, 1, "5 failed")
}
