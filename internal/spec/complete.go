package spec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness/result"
)

// Complete fills in the Spec, Section and Since that a rule lacks. Without a Spec of its own, a
// rule links to its first call. Needs name what its case requires, as "OpenCL 1.2" or
// "cl_khr_fp16", and may make it later than its calls.
func Complete(rule result.Rule, needs ...string) result.Rule {
	calls := strings.Split(rule.Call, separator)
	if link := api + calls[0]; rule.Spec == "" && sections[link] != "" {
		rule.Spec = link
	}
	if rule.Spec == "" && origins()[calls[0]] == cl.USM || rule.Spec == UnifiedMemory { // it has a page of its own
		rule.Spec, rule.Section = UnifiedMemory, cl.USM
	}
	rule.Section = cmp.Or(rule.Section, sections[rule.Spec])
	rule.Since = cmp.Or(rule.Since, since(calls, needs))
	return rule
}

// origins has the version or the extension that brought each function.
var origins = sync.OnceValue(func() map[string]string {
	origins := map[string]string{}
	for _, f := range cl.Funcs {
		origins[f.Name] = cmp.Or(f.Extension, fmt.Sprintf("%d.%d", f.Version.Major(), f.Version.Minor()))
	}
	return origins
})

// since compares origins as texts, in which an extension comes after every version.
func since(calls, needs []string) string {
	brought := make([]string, len(calls))
	for i, call := range calls {
		brought[i] = origins()[call]
	}
	origin := slices.Min(brought)
	for _, need := range needs {
		if version, isVersion := strings.CutPrefix(need, "OpenCL "); isVersion || strings.HasPrefix(need, "cl_") {
			origin = max(origin, version)
		}
	}
	return origin
}
