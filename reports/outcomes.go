package reports

import (
	"github.com/jedib0t/go-pretty/v6/text"

	"github.com/clconform/clconform/harness/gate"
)

// spelling is how the formats write an outcome.
type spelling struct {
	heading string // above a case's detail
	counted string // after a number
	mark    string // after a number in a cell of the matrix
	deqp    string
	color   text.Color
	tone    string // the colour's class in page.css
}

var spellings = [len(gate.Tally{})]spelling{
	gate.Skip:         {"SKIP", "skipped", "", "Skip", text.Faint, "skip"},
	gate.Pass:         {"PASS", "passed", "", "Pass", text.FgGreen, "pass"},
	gate.ExpectedFail: {"KNOWN", "failed as expected", "K", "ExpectedFail", text.FgYellow, "known"},
	gate.KnownFlake:   {"KNOWN FLAKE", "flaky as listed", "~", "KnownFlake", text.FgYellow, "known"},
	gate.Flake:        {"FLAKE", "flaky", "~", "Flake", text.FgYellow, "known"},
	gate.UnlistedSkip: {"UNLISTED SKIP", "skipped but not listed", "S", "Skip", text.FgRed, "bad"},
	gate.NotRun:       {"NOT RUN", "not run", "N", "Missing", text.FgMagenta, "open"},
	gate.Error:        {"ERROR", "in error", "E", "Missing", text.FgMagenta, "open"},
	gate.Improvement:  {"IMPROVED", "passed unexpectedly", "+", "UnexpectedImprovement(Pass)", text.FgCyan, "better"},
	gate.Timeout:      {"TIMEOUT", "timed out", "T", "Timeout", text.FgRed, "bad"},
	gate.Fail:         {"FAIL", "failed", "F", "Fail", text.FgRed, "bad"},
	gate.Crash:        {"CRASH", "crashed", "C", "Crash", text.FgRed, "bad"},
}

// lenientSpellings take the place of that of ExpectedFail.
var lenientSpellings = [...]spelling{
	gate.Tolerated: {"TOLERATED", "broken below --fail-on", "K", "Warn", text.FgYellow, "known"},
	gate.Advisory:  {"ADVISORY", "advisory", "K", "Warn", text.FgYellow, "known"},
}

func spellingOf(d *gate.DeviceVerdict, i int) *spelling {
	if leniency := d.Leniency(i); leniency != gate.NoLeniency {
		return &lenientSpellings[leniency]
	}
	return &spellings[d.Outcomes[i]]
}

// countedTogether follows a count that does not tell listed cases from mild ones.
func countedTogether(outcome gate.Outcome) string {
	if outcome == gate.ExpectedFail {
		return "known or tolerated"
	}
	return spellings[outcome].counted
}
