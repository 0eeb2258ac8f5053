package suites

import (
	"strings"
	"testing"

	"github.com/clconform/clconform/cl"
)

func TestEveryCoreCallHasATest(t *testing.T) {
	named := map[string]bool{}
	for rule := range allRules() {
		for name := range strings.SplitSeq(rule.Call, ", ") {
			named[name] = true
		}
	}
	for _, f := range cl.Funcs {
		if f.Extension == "" && !named[f.Name] {
			t.Errorf("no rule names %s", f.Name)
		}
	}
}
