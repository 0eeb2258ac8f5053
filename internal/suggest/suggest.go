// Package suggest finds what a mistyped word was meant to be.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Hint returns "; did you mean ...?" with the nearest choice, or "" if none is near.
func Hint(typed string, choices []string) string {
	const longestWord = 300
	best, least := "", min(2+len(typed)/3, 12)
	for _, choice := range choices {
		if len(typed) > longestWord || max(len(choice)-len(typed), len(typed)-len(choice)) >= least {
			continue
		}
		if distance := levenshtein.ComputeDistance(strings.ToLower(typed), strings.ToLower(choice)); distance < least {
			best, least = choice, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %s?", best)
}
