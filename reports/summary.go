package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/clconform/clconform/harness/gate"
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
	tally, improved := v.Tally(), 0
	for _, d := range v.Devices {
		improved += len(d.Improved)
	}
	add(tally.Sum(gate.Fail, gate.Crash, gate.Timeout), "new failure", "")
	add(improved, "unexpected improvement", "")
	add(len(v.Stale()), "line", " naming no existing case")
	add(tally[gate.UnlistedSkip], "unlisted skip", "")
	add(tally[gate.Flake], "new flake", "")
	return "Changes from the baseline: " + cmp.Or(strings.Join(parts, ", "), "none")
}

// counts writes "120 cases: 3 failed, 117 passed".
func counts(tally *gate.Tally) string {
	var parts []string
	for outcome, n := range slices.Backward(tally[:]) {
		if n > 0 {
			parts = append(parts, words.Number(n)+" "+spellings[outcome].counted)
		}
	}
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
		if why = spellings[outcome].counted + ": " + why; byText[why] == nil {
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
