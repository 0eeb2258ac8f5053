package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/words"
)

// changes says how a run differs from its baseline, or returns "" if it has none.
func changes(v *gate.Verdict) string {
	if !v.HasBaseline {
		return ""
	}
	var parts []string
	add := func(n int, noun, rest string) {
		if n > 0 {
			parts = append(parts, words.Count(n, noun)+rest)
		}
	}
	tally := v.Tally()
	var improved, tolerated, newSkips, behindTimeouts int
	for _, d := range v.Devices {
		improved, newSkips, behindTimeouts = improved+len(d.Improved), newSkips+d.NewSkips, behindTimeouts+d.BehindTimeouts
		tolerated += d.Tolerated
	}
	add(tally.Sum(gate.Fail, gate.Crash, gate.Timeout), "new failure", "")
	add(improved, "unexpected improvement", "")
	add(len(v.Stale()), "line", " naming no existing case")
	add(tally[gate.UnlistedSkip], "unlisted skip", "")
	add(behindTimeouts, "unlisted case", " given up behind listed timeouts")
	add(tolerated, "unlisted case", " below --fail-on")
	add(newSkips, "new skip", "")
	add(tally[gate.Flake], "new flake", "")
	return "Changes from the baseline: " + cmp.Or(strings.Join(parts, ", "), "none")
}

// warnings say that a baseline is for another device. They explain all else, so they come first.
func warnings(v *gate.Verdict) (lines []string) {
	for _, d := range v.Devices {
		for _, h := range d.ForeignHeaders {
			lines = append(lines, fmt.Sprintf(`WARNING: the "# device:" header does not match: %s is for %s, and this is %s (%s)`,
				h.Place, words.Clip(words.Line(h.Selector), 200), deviceName(d.Device), driverName(d.Device)))
		}
	}
	return lines
}

// caveats say what the gate does not see, and name up to some lines of its files that have no effect.
func caveats(v *gate.Verdict, mostLines int) (lines []string) {
	var covered, inconclusive, leftOut int
	for _, d := range v.Devices {
		covered += d.CoveredPasses
		for i := range d.Cases {
			if d.Cases[i].Status == result.Skip && d.Cases[i].Reason == result.Inconclusive {
				inconclusive++
			} else if d.Cases[i].Reason == result.KnownFailure {
				leftOut++
			}
		}
	}
	if covered > 0 {
		lines = append(lines, "The baseline's patterns also cover "+words.Count(covered, "passing case")+", whose failure would be excused")
	}
	if leftOut > 0 {
		lines = append(lines, words.Count(leftOut, "known failure")+" left out by --known-failures, and counted as skipped")
	}
	if inconclusive > 0 {
		lines = append(lines, words.Count(inconclusive, "inconclusive case")+": skipped, as the driver's ways left a check unmade")
	}
	for _, e := range v.Unmatched[:min(len(v.Unmatched), mostLines)] {
		lines = append(lines, fmt.Sprintf("UNUSED %s  matches no case (%s)", words.Clip(words.Line(e.Text), 300), e.Place))
	}
	if more := len(v.Unmatched) - mostLines; more > 0 {
		lines = append(lines, "and "+words.Count(more, "more unused line"))
	}
	return lines
}

// counts writes "120 cases: 3 failed, 117 passed".
func counts(devices ...*gate.DeviceVerdict) string {
	var tally gate.Tally
	var tolerated, advisories int
	for _, d := range devices {
		tally.Add(&d.Tally)
		tolerated, advisories = tolerated+d.Tolerated, advisories+d.Advisories
	}
	var parts []string
	add := func(n int, spelled spelling) {
		if n > 0 {
			parts = append(parts, words.Number(n)+" "+spelled.counted)
		}
	}
	for outcome, n := range slices.Backward(tally[:]) {
		if gate.Outcome(outcome) == gate.ExpectedFail {
			add(tolerated, lenientSpellings[gate.Tolerated])
			n -= tolerated + advisories
		}
		add(n, spellings[outcome])
	}
	add(advisories, lenientSpellings[gate.Advisory])
	return strings.TrimSuffix(words.Count(tally.Total(), "case")+": "+strings.Join(parts, ", "), ": ")
}

// conclusion is the verdict in a word, the outcome whose colour it takes, and any doubt about it.
func conclusion(v *gate.Verdict) (string, gate.Outcome) {
	switch doubt := v.Doubt(); {
	case v.Failed() && doubt != "":
		return "FAILED, and " + doubt, gate.Fail
	case v.Failed():
		return "FAILED", gate.Fail
	case doubt != "":
		return "NO VERDICT: " + doubt, gate.Error
	}
	return "PASSED", gate.Pass
}

// provenance says what ran.
func provenance(v *gate.Verdict) string {
	run := v.Run
	line := fmt.Sprintf("clconform %s, seed %d, %.1f s", words.Clip(words.Line(run.Version), 100), run.Seed, run.Seconds)
	if shard, _ := run.Selection.ParsedShard(); shard.N > 1 {
		line += ", shard " + shard.String()
	}
	if asOf := run.Selection.AsOf; asOf != "" {
		line += ", the cases of " + words.Clip(words.Line(asOf), 100)
	}
	return line
}

// staleAdvice and improvedAdvice follow a baseline's entry.
const (
	staleAdvice    = "names no existing case"
	improvedAdvice = "now passes"
)

// outdatedEntries lists the lines of the baseline that --update-baseline would remove.
func outdatedEntries(v *gate.Verdict, most int) (lines []string) {
	total := 0
	add := func(entries []gate.Entry, heading, advice string) {
		total += len(entries)
		for _, entry := range entries[:min(len(entries), most-len(lines))] {
			lines = append(lines, fmt.Sprintf("%s %s  %s (%s)", heading, words.Clip(entry.Text(), 300), advice, entry.Place))
		}
	}
	add(v.Stale(), "STALE", staleAdvice)
	for _, d := range v.Devices {
		add(d.Improved, spellings[gate.Improvement].heading, fmt.Sprintf("%s on device %d", improvedAdvice, d.Index))
	}
	if total > len(lines) {
		lines = append(lines, "and "+words.Count(total-len(lines), "more line"))
	}
	return lines
}

// reasons counts a device's cases of some outcomes by their cause, the most common first.
func reasons(d *gate.DeviceVerdict, most int, outcomes ...gate.Outcome) (lines []string) {
	type reason struct {
		text  string
		cases int
	}
	var list []*reason
	byText := map[string]*reason{}
	for i, outcome := range d.Outcomes {
		if !slices.Contains(outcomes, outcome) {
			continue
		}
		why := cause(&d.Cases[i])
		if outcome == gate.Skip {
			why = cmp.Or(d.Note(i), why)
		}
		if why = spellingOf(d, i).counted + ": " + why; byText[why] == nil {
			byText[why] = &reason{text: why}
			list = append(list, byText[why])
		}
		byText[why].cases++
	}
	slices.SortStableFunc(list, func(a, b *reason) int { return b.cases - a.cases })
	for _, r := range list[:min(len(list), most)] {
		lines = append(lines, words.Number(r.cases)+" "+r.text)
	}
	if len(list) > most {
		lines = append(lines, "and "+words.Count(len(list)-most, "other reason"))
	}
	return lines
}
