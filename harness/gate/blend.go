package gate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/clconform/clconform/harness/pattern"
)

// blend replaces two patterns by one with what they have in common, for as long as that matches only allowed cases.
func (u universe) blend(patterns []pattern.Pattern, wanted []string, allowed func(id string) bool) []pattern.Pattern {
	const mostPatterns, mostCases = 200, 20_000 // as it tries every pair
	if len(patterns) > mostPatterns || len(wanted) > mostCases {
		return patterns
	}
	type line struct {
		pattern pattern.Pattern
		cases   []string
	}
	lineOf := func(p pattern.Pattern) line {
		if slices.Contains(wanted, string(p)) { // an ID is no prefix in a baseline
			return line{p, []string{string(p)}}
		}
		return line{p, slices.DeleteFunc(slices.Clone(wanted), func(id string) bool { return !p.Match(id, nil) })}
	}
	var lines []line
	for _, p := range patterns {
		lines = append(lines, lineOf(p))
	}
	refused := map[pattern.Pattern]bool{}
	for i := 0; i < len(lines); i++ {
		for j := i + 1; j < len(lines); j++ {
			both := common(lines[i].pattern, lines[j].pattern)
			takesIn := func(l line) bool {
				return !slices.ContainsFunc(l.cases, func(id string) bool { return !both.Match(id, nil) })
			}
			if both == "" || refused[both] || !takesIn(lines[i]) || !takesIn(lines[j]) {
				continue
			}
			if refused[both] = !u.matchesOnly(both, allowed); !refused[both] {
				lines = slices.DeleteFunc(lines, takesIn)
				i = min(i, len(lines))
				lines, j = slices.Insert(lines, i, lineOf(both)), i
			}
		}
	}
	patterns = nil
	for _, l := range lines {
		patterns = append(patterns, l.pattern)
	}
	return patterns
}

var wordOrSign = regexp.MustCompile(`[a-z]+|[0-9]+|.`)

// common returns a glob with the words that two patterns share, or "" if it would be hard to read.
func common(a, b pattern.Pattern) pattern.Pattern {
	const mostStars, shortestPart = 4, 4
	split := func(p pattern.Pattern) []string {
		text, isPrefix := strings.CutSuffix(string(p), "/")
		if isPrefix {
			text += "*"
		}
		return wordOrSign.FindAllString("^"+text+"$", -1)
	}
	parts := sharedRuns(split(a), split(b))
	parts = slices.DeleteFunc(parts, func(part string) bool { return len(strings.Trim(part, "/=_.")) < shortestPart })
	glob := "*" + strings.Join(parts, "*") + "*"
	glob = strings.TrimSuffix(strings.TrimPrefix(glob, "*^"), "$*")
	if stars := strings.Count(glob, "*"); len(parts) == 0 || stars == 0 || stars > mostStars {
		return ""
	}
	return pattern.Pattern(glob)
}

// sharedRuns returns the longest run of words that two lists share, between those of what comes before and after it.
func sharedRuns(a, b []string) []string {
	var longest, atA, atB, words int
	for i := range a {
		for j := range b {
			n, length := 0, 0
			for ; i+n < len(a) && j+n < len(b) && a[i+n] == b[j+n] && a[i+n] != "*"; n++ {
				length += len(a[i+n])
			}
			if length > longest {
				longest, atA, atB, words = length, i, j, n
			}
		}
	}
	if longest == 0 {
		return nil
	}
	return slices.Concat(sharedRuns(a[:atA], b[:atB]), []string{strings.Join(a[atA:atA+words], "")}, sharedRuns(a[atA+words:], b[atB+words:]))
}
