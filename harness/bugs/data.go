package bugs

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/clconform/clconform/harness/result"
)

// helpers are the calls by which nearly every case sets up its memory and looks at it.
var helpers = []string{"clEnqueueWriteBuffer", "clEnqueueWriteImage", "clEnqueueReadBuffer", "clEnqueueReadImage", "clEnqueueMapBuffer", kernel}

const kernel = "clEnqueueNDRangeKernel"

// manyCalls is how many functions must go wrong alike before something that they share is blamed.
const manyCalls = 4

func callOf(c *result.Case) string { return dataFamilyOf(failureOf(c).Function, c) }

// dataFamilyOf counts an unmap as part of its map, as no case can tell which of the two lost the data.
func dataFamilyOf(function string, c *result.Case) string {
	switch {
	case function != "clEnqueueUnmapMemObject":
		return familyOf(function)
	case slices.Contains(failureOf(c).Commands, "clEnqueueMapImage"):
		return "clEnqueueMapImage"
	}
	return "clEnqueueMapBuffer"
}

// blameForData files the cases with wrong data. Such a case shows only that one of its commands, or its memory,
// was wrong, so the evidence comes from the other cases. Each step takes those that it explains.
func (d *diagnosis) blameForData(cases []*result.Case) {
	if len(cases) == 0 {
		return
	}
	records := d.records()
	cases = d.blameHelpers(cases, records)
	d.suspect(cases, records)
	cases = d.blameTraits(cases)
	cases = d.blameRules(cases, records)
	d.blameCalls(d.blameOrder(cases))
}

// record is how a function does in the tests that are about it alone.
type record struct{ passed, wrong int }

func (r record) rate() float64 { return float64(r.wrong) / float64(max(1, r.passed+r.wrong)) }

func (d *diagnosis) records() map[string]record {
	records := map[string]record{}
	for i := range d.cases {
		c := &d.cases[i]
		call := d.rules[result.TestOf(c.ID)].Call
		if strings.Contains(call, ",") || mistakeOf(c) != "" {
			continue
		}
		r := records[call]
		if c.Status == result.Pass {
			r.passed++
		} else if c.LikelySeverity() == result.WrongData {
			r.wrong++
		}
		records[call] = r
	}
	return records
}

// take files the cases that fit, and returns the others.
func (d *diagnosis) take(cases []*result.Case, why cause, fits func(*result.Case) bool) []*result.Case {
	return slices.DeleteFunc(cases, func(c *result.Case) bool {
		if !fits(c) {
			return false
		}
		why.severity = c.LikelySeverity()
		d.file(c, why)
		return true
	})
}

// blameHelpers gives a helper that mostly fails its own tests all the cases that relied on it.
func (d *diagnosis) blameHelpers(cases []*result.Case, records map[string]record) []*result.Case {
	relies := func(helper string) func(*result.Case) bool {
		return func(c *result.Case) bool {
			return callOf(c) == helper || failureOf(c).Symptom != result.WrongValue && slices.Contains(failureOf(c).Commands, helper)
		}
	}
	for range helpers {
		best, most := "", 0.0
		for _, helper := range helpers {
			rate := records[helper].rate()
			if score := rate * float64(count(cases, relies(helper))); rate >= 0.5 && score > most {
				best, most = helper, score
			}
		}
		if best == "" {
			break
		}
		// The helpers' own tests use kernels. If only those fail, and others with kernels too, the helper is a witness.
		without := func(a, b string) bool {
			return slices.ContainsFunc(cases, func(c *result.Case) bool { return relies(a)(c) && !relies(b)(c) })
		}
		if records[best].rate() < 0.95 && !without(best, kernel) && without(kernel, best) {
			best = kernel
		}
		cases = d.take(cases, cause{call: best}, relies(best))
	}
	return cases
}

func count[T any](list []T, fits func(T) bool) (n int) {
	for _, item := range list {
		if fits(item) {
			n++
		}
	}
	return n
}

// suspect picks the function that each case is about, unless another of its commands has much more against it.
func (d *diagnosis) suspect(cases []*result.Case, records map[string]record) {
	against, operations := map[cause]int{}, map[string]string{}
	for _, c := range cases {
		against[suspicion(callOf(c), c)]++
		if op := cmp.Or(result.AxisOf(c.ID, "op"), result.AxisOf(c.ID, "then")); op != "" && d.testsMany(c) {
			operations[suiteOf(c)+op] = callOf(c)
		}
	}
	d.suspected = make(map[*result.Case]cause, len(cases))
	for _, c := range cases {
		f := failureOf(c)
		// A helper is in nearly every case, so it counts only where the case's own function moves no data,
		// or is sound in its own tests.
		own := records[callOf(c)]
		sound := !slices.Contains(f.Commands, f.Function) || d.testsMany(c) && own.passed > 0 && own.rate() < 0.02
		var others []string
		for _, function := range f.Commands {
			call := dataFamilyOf(function, c)
			if !slices.Contains(helpers, call) || sound && f.Symptom == result.WrongBytes && records[call].wrong > 0 && suiteOf(c) == "buffers/" {
				others = append(others, call)
			}
		}
		for _, axis := range []string{"first", "op"} {
			if call := operations[suiteOf(c)+result.AxisOf(c.ID, axis)]; call != "" {
				others = append(others, call)
			}
		}
		likeliest := suspicion(callOf(c), c)
		for _, call := range others {
			if other := suspicion(call, c); against[other] > 2*against[likeliest] {
				likeliest = other
			}
		}
		d.suspected[c] = likeliest
	}
}

// suspicion tells apart the work that one function does on images.
func suspicion(call string, c *result.Case) cause {
	switch {
	case call == "":
		return cause{scope: result.TestOf(c.ID)}
	case suiteOf(c) != "images/":
	case call == kernel: // which stands for all of a kernel's image functions
		return cause{call: call, scope: cmp.Or(topicOf(failureOf(c).Rule), "images")}
	case call == "clEnqueueMigrateMemObjects":
		return cause{call: call, scope: "images"}
	}
	return cause{call: call}
}

// testsMany reports whether a case's test is about several functions.
func (d *diagnosis) testsMany(c *result.Case) bool {
	return strings.Contains(d.rules[result.TestOf(c.ID)].Call, ",")
}

// blameTraits finds a kind of memory that goes wrong with many functions which are right on other kinds.
func (d *diagnosis) blameTraits(cases []*result.Case) []*result.Case {
	for {
		trait, calls := d.likeliestTrait(cases)
		if trait == "" {
			return cases
		}
		why := cause{trait: trait}
		if i := slices.IndexFunc(calls, func(c cause) bool { return strings.HasPrefix(c.call, "clCreate") }); i >= 0 {
			why.call = calls[i].call
		}
		cases = d.take(cases, why, func(c *result.Case) bool { return slices.Contains(calls, d.suspected[c]) && sharesSuite(c, trait) })
	}
}

func sharesSuite(c *result.Case, trait string) bool {
	return strings.HasPrefix(trait, suiteOf(c)) || slices.Contains(memoryTraits(c.ID), trait)
}

// memoryTraits returns what an ID says of the memory that its case uses.
func memoryTraits(id string) (traits []string) {
	suite, _, _ := strings.Cut(id, "/")
	for part := range strings.SplitSeq(id, "/") {
		switch axis, value, _ := strings.Cut(part, "="); {
		case strings.HasSuffix(value, "_host_ptr"):
			traits = append(traits, suite+"/flags="+value)
		case strings.Contains(part, "sub_buffer") || strings.HasPrefix(value, "sub") || strings.Contains(value, "siblings"):
			traits = append(traits, "buffers/object=sub_buffer")
		case slices.Contains([]string{"type", "src", "dst", "storage", "order", "data", "ptr", "pixel"}, axis):
			traits = append(traits, suite+"/"+part)
		}
	}
	slices.Sort(traits)
	return slices.Compact(traits)
}

// likeliestTrait returns a trait that accounts for most of the failures of many functions, and those functions.
func (d *diagnosis) likeliestTrait(cases []*result.Case) (best string, bestCalls []cause) {
	byCall, byTrait, tests := map[cause]int{}, map[string]map[cause]int{}, map[string]bool{}
	for _, c := range cases {
		byCall[d.suspected[c]]++
		tests[result.TestOf(c.ID)] = true
		for _, trait := range memoryTraits(c.ID) {
			if byTrait[trait] == nil {
				byTrait[trait] = map[cause]int{}
			}
			byTrait[trait][d.suspected[c]]++
		}
	}
	most := 0
	for _, trait := range slices.Sorted(maps.Keys(byTrait)) {
		var calls []cause
		explained := 0
		for call, n := range byTrait[trait] {
			if 10*n >= 7*byCall[call] {
				calls, explained = append(calls, call), explained+n
			}
		}
		if len(calls) >= manyCalls && explained > most && d.mostlyBreaks(trait, tests) {
			best, bestCalls, most = trait, calls, explained
		}
	}
	slices.SortFunc(bestCalls, func(a, b cause) int { return strings.Compare(a.call, b.call) })
	return best, bestCalls
}

// mostlyBreaks reports whether a good share of the cases with a trait break, in some tests.
func (d *diagnosis) mostlyBreaks(trait string, tests map[string]bool) bool {
	var r record
	for i := range d.cases {
		if c := &d.cases[i]; tests[result.TestOf(c.ID)] && slices.Contains(memoryTraits(c.ID), trait) {
			if c.Status == result.Pass {
				r.passed++
			} else if c.Status.Broken() {
				r.wrong++
			}
		}
	}
	return r.rate() >= 0.3
}

// blameRules takes the tests of a rule for all commands, such as their order, that many otherwise sound commands break.
func (d *diagnosis) blameRules(cases []*result.Case, records map[string]record) []*result.Case {
	sound := map[string]map[string]bool{} // by test
	for _, c := range cases {
		if test := result.TestOf(c.ID); records[d.suspected[c].call].wrong == 0 {
			if sound[test] == nil {
				sound[test] = map[string]bool{}
			}
			sound[test][d.suspected[c].call] = true
		}
	}
	for _, test := range slices.Sorted(maps.Keys(sound)) {
		if len(sound[test]) >= manyCalls {
			cases = d.take(cases, cause{scope: cmp.Or(topicOf(d.rules[test]), test)}, func(c *result.Case) bool { return result.TestOf(c.ID) == test })
		}
	}
	return cases
}

// topicOf names the section that states a rule, unless that is just the section of its call.
func topicOf(rule result.Rule) string {
	_, anchor, _ := strings.Cut(rule.Spec, "#")
	if strings.Contains(rule.Call, anchor) {
		return ""
	}
	return strings.Trim(anchor, "_")
}

// blameOrder takes a check that is not of bytes, such as that a command has not started, if it fails for many functions.
func (d *diagnosis) blameOrder(cases []*result.Case) []*result.Case {
	calls := map[string]map[cause]bool{} // by check
	for _, c := range cases {
		if failureOf(c).Symptom != result.WrongBytes && c.Cause != "" {
			if calls[c.Cause] == nil {
				calls[c.Cause] = map[cause]bool{}
			}
			calls[c.Cause][cause{call: d.suspected[c].call}] = true
		}
	}
	for _, check := range slices.Sorted(maps.Keys(calls)) {
		if len(calls[check]) >= manyCalls {
			cases = d.take(cases, cause{scope: commands, symptom: result.Misbehaved, detail: check}, func(c *result.Case) bool { return c.Cause == check })
		}
	}
	return cases
}

func (d *diagnosis) blameCalls(cases []*result.Case) {
	for _, c := range cases {
		why := d.suspected[c]
		if why.severity = c.LikelySeverity(); failureOf(c).Symptom != result.WrongBytes && why.scope == "" {
			why.symptom = result.Misbehaved
		}
		d.file(c, why)
	}
}

func suiteOf(c *result.Case) string { return c.ID[:strings.IndexByte(c.ID, '/')+1] }

// blameDamage moves the crashes of a case whose own function is known to write wrong data: that is
// the likelier culprit than a later call that trips over the damage.
func (d *diagnosis) blameDamage() {
	damaging := map[string]bool{}
	for _, g := range d.groups {
		if g.cause.severity == result.WrongData && g.cause.symptom == "" && g.cause.trait == "" && !slices.Contains(helpers, g.cause.call) {
			damaging[g.cause.call] = true
		}
	}
	for _, g := range d.groups {
		guilty := func(c *result.Case) bool { return failureOf(c).Rule.Call != "" && damaging[failureOf(c).Rule.Call] }
		if g.cause.symptom != result.Crashed || g.cause.severity != result.ValidCallFails || count(g.cases, guilty) < len(g.cases) {
			continue
		}
		cases := g.cases
		g.cases = nil
		for _, c := range cases {
			why := g.cause
			why.call = familyOf(failureOf(c).Rule.Call)
			d.file(c, why)
		}
	}
}
