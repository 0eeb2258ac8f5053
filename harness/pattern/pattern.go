// Package pattern matches case IDs against the patterns of command lines and baselines.
package pattern

import (
	"slices"
	"strings"

	"github.com/clconform/clconform/internal/cts"
)

// Pattern is an ID, a prefix that ends at a "/", a glob whose "*" crosses "/",
// or the name of a test or a program of the Khronos CTS.
type Pattern string

// Match reports whether the pattern selects a case, given the CTS tests that the case covers.
func (p Pattern) Match(id string, covered []string) bool {
	text := string(p)
	if cts.Selects(text, covered) {
		return true
	}
	if strings.Contains(text, "*") {
		return glob(text, id)
	}
	rest, found := strings.CutPrefix(id, strings.TrimSuffix(text, "/"))
	return found && (rest == "" || rest[0] == '/') || slices.Contains(covered, text)
}

// MayMatchIn reports whether the pattern could select a case of a test ("suite/test"),
// which saves listing the cases of every other test.
func (p Pattern) MayMatchIn(test string) bool {
	literal, _, _ := strings.Cut(string(p), "*")
	return !strings.Contains(literal, "/") || strings.HasPrefix(test+"/", literal) || strings.HasPrefix(literal, test+"/")
}

func glob(pattern, text string) bool {
	head, pattern, _ := strings.Cut(pattern, "*")
	text, found := strings.CutPrefix(text, head)
	for found {
		part, rest, more := strings.Cut(pattern, "*")
		if !more {
			return strings.HasSuffix(text, part)
		}
		_, text, found = strings.Cut(text, part)
		pattern = rest
	}
	return false
}
