package suites

import (
	"testing"

	"github.com/clconform/clconform/internal/spec"
)

// A link has a section only if the specification's source has its anchor.
func TestEveryRuleLinksToItsSection(t *testing.T) {
	for rule, id := range allRules() {
		rule.Section = ""
		if rule = spec.Complete(rule); rule.Spec == "" || rule.Section == "" || rule.Since == "" {
			t.Errorf("the rule of %s has the link %q, the section %q and the version %q", id, rule.Spec, rule.Section, rule.Since)
		}
	}
}
