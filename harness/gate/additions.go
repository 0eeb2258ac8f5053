package gate

import (
	"maps"
	"slices"
	"strings"

	"github.com/clconform/clconform/harness/bugs"
	"github.com/clconform/clconform/harness/pattern"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/words"
)

// addGivenUpTests lists a test that was given up after timeouts as a whole: its other cases may well time out next.
func (r *revision) addGivenUpTests() {
	givenUp := map[string]bool{}
	for i := range r.Cases {
		if c, test := &r.Cases[i], result.TestOf(r.Cases[i].ID); r.unlisted[c.ID] && behindTimeouts(c) && !givenUp[test] {
			givenUp[test] = true
			r.fresh.add("# "+test+" was given up after timeouts", Entry{Pattern: pattern.Pattern(test + "/"), Status: result.Timeout})
		}
	}
	for i := range r.Cases {
		if c := &r.Cases[i]; c.Status == result.Timeout && givenUp[result.TestOf(c.ID)] {
			delete(r.unlisted, c.ID)
		}
	}
}

// addDamaging lists a bug that damages the driver's memory under each of its endings, as chance picks between them.
func (r *revision) addDamaging(bug *bugs.Bug, all []*bugs.Bug) {
	if bug.Severity != result.WrongData || bug.Call() == "" {
		return
	}
	cases := slices.Clone(bug.Cases)
	for _, other := range all {
		for _, c := range other.Cases {
			f := c.Failure
			if c.Severity == result.ValidCallFails && f != nil && f.Rule.Call == bug.Call() && (c.Status != result.Fail || f.Function != bug.Call()) {
				cases = append(cases, c)
			}
		}
	}
	crashed := func(c *result.Case) bool {
		return c.Status == result.Crash || slices.ContainsFunc(c.Attempts, func(a result.Attempt) bool { return a.Status == result.Crash })
	}
	if !slices.ContainsFunc(cases, crashed) {
		return
	}
	ids := map[string]bool{}
	for _, c := range cases {
		if c.Status == result.Fail || c.Severity == result.ValidCallFails {
			ids[c.ID] = true
		}
	}
	comment := func() string {
		return "# " + bug.Title() + "; it damages memory, so any of these cases may also crash or hang"
	}
	for _, p := range r.addCases(slices.Sorted(maps.Keys(ids)), ids, Entry{Status: result.Fail, Severity: result.WrongData}, comment) {
		r.fresh.add(comment(), Entry{Pattern: p, Status: result.Crash, Severity: result.ValidCallFails})
		r.fresh.add(comment(), Entry{Pattern: p, Status: result.Timeout, Severity: result.ValidCallFails})
	}
	maps.DeleteFunc(r.unlisted, func(id string, _ bool) bool { return ids[id] })
}

func (r *revision) addBugs(found []*bugs.Bug) {
	for _, bug := range found {
		r.addDamaging(bug, found)
		var kinds []Entry
		alike := map[Entry]map[string]bool{}
		for _, c := range bug.Cases {
			kind := Entry{Status: c.Status, Severity: c.Severity}
			if alike[kind] == nil {
				kinds, alike[kind] = append(kinds, kind), map[string]bool{}
			}
			alike[kind][c.ID] = true
		}
		for _, kind := range kinds {
			r.addCases(slices.Sorted(maps.Keys(alike[kind])), alike[kind], kind, func() string { return "# " + bug.Title() })
		}
	}
}

// addSkips starts with the feature that most cases lack. Its patterns may also take in those of others.
func (r *revision) addSkips() {
	var comments []string
	byComment, skipped := map[string][]string{}, map[string]bool{}
	for i := range r.Cases {
		if c := &r.Cases[i]; c.Status == result.Skip && (r.unlisted[c.ID] || lacksFeature(c)) {
			comment := skipComment(c)
			if byComment[comment] == nil {
				comments = append(comments, comment)
			}
			byComment[comment], skipped[c.ID] = append(byComment[comment], c.ID), true
		}
	}
	slices.SortStableFunc(comments, func(a, b string) int { return len(byComment[b]) - len(byComment[a]) })
	for _, comment := range comments {
		for _, p := range r.addCases(byComment[comment], skipped, Entry{Status: result.Skip}, func() string { return comment }) {
			if !r.catalogue.IsCase(string(p)) {
				maps.DeleteFunc(r.unlisted, func(id string, _ bool) bool { return p.Match(id, nil) })
			}
		}
	}
}

// addCases lists those of some cases that need it, by patterns that match only allowed ones.
func (r *revision) addCases(ids []string, allowed map[string]bool, entry Entry, comment func() string) (patterns []pattern.Pattern) {
	switch ids = slices.DeleteFunc(ids, func(id string) bool { return !r.unlisted[id] }); len(ids) {
	case 0:
	case 1:
		patterns = []pattern.Pattern{pattern.Pattern(ids[0])}
	default:
		patterns = r.universe().cover(ids, func(id string) bool { return allowed[id] })
	}
	for _, entry.Pattern = range patterns {
		r.fresh.add(comment(), entry)
	}
	return patterns
}

func skipComment(c *result.Case) string {
	return "# Skipped: " + words.Clip(words.Line(strings.TrimSpace(c.Message)), 300)
}

// additions are new lines of a baseline, in groups under comments.
type additions struct {
	comments []string
	under    map[string][]string
	count    int
}

func (a *additions) add(comment string, entry Entry) {
	if a.under[comment] == nil {
		a.comments = append(a.comments, comment)
	}
	a.under[comment] = append(a.under[comment], entry.Text())
	a.count++
}

// mergeInto puts a group under its comment if an earlier update wrote that, and else at the end.
func (a *additions) mergeInto(old []string, removed map[int]bool) (lines []string) {
	for i, line := range old {
		if !removed[i+1] {
			lines = append(append(lines, line), a.under[line]...)
			delete(a.under, line)
		}
	}
	for _, comment := range a.comments {
		if group := a.under[comment]; group != nil {
			if len(lines) > 0 && lines[len(lines)-1] != "" {
				lines = append(lines, "")
			}
			lines = append(append(lines, comment), group...)
		}
	}
	return lines
}
