package reports

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/words"
)

var changeSpellings = [...]struct {
	heading, noun string
	color         gate.Outcome
}{
	gate.Regressed:    {"Regressions", "regression", gate.Fail},
	gate.LostCoverage: {"Lost coverage", "lost case", gate.Fail},
	gate.Fixed:        {"Fixes", "fix", gate.Pass},
	gate.Flaked:       {"Flakes", "flake", gate.Flake},
	gate.NewFailure:   {"Failures with no earlier result", "newly tested failure", gate.Flake},
	gate.Softened:     {"Still broken, in a milder way", "milder failure", gate.Flake},
	{"Advisory, or milder than --fail-on", "tolerated failure", gate.ExpectedFail},
}

// Diff writes the bugs that the regressions have, and then every change, one a line.
// newer is the verdict on the newer run, without a baseline.
func Diff(w io.Writer, diff gate.Diff, newer *gate.Verdict, color bool) error {
	s := &screen{color: color}
	regressed := map[*result.Case]bool{}
	for _, d := range diff {
		for _, change := range d.Changes[gate.Regressed] {
			regressed[change.New] = true
		}
	}
	if list := newer.Bugs(func(d *gate.DeviceVerdict, i int) bool { return regressed[&d.Cases[i]] }); len(list) > 0 {
		s.add(words.Count(len(list), "bug")+" in "+words.Count(len(regressed), "regression"), "")
		s.worstBugs(newer, list)
		s.gap()
	}
	var counts [len(changeSpellings)]int
	for _, d := range diff {
		s.wrap("", 2, side("Old", d.Old), side("New", d.New))
		for kind, changes := range append(d.Changes[:], d.Tolerated) {
			counts[kind] += len(changes)
			if len(changes) > 0 {
				spelled := changeSpellings[kind]
				s.add("", s.paint(spelled.color, spelled.heading+" ("+words.Number(len(changes))+")"))
			}
			for _, change := range changes {
				s.add(changeLine(change))
				if err := s.writeTo(w); err != nil { // the list has no bound
					return err
				}
			}
		}
		s.add("")
	}
	var totals []string
	for kind, spelled := range changeSpellings {
		if n := counts[kind]; n > 0 || gate.ChangeKind(kind) <= gate.Fixed {
			totals = append(totals, words.Count(n, spelled.noun))
		}
	}
	s.wrap("", 2, strings.Join(totals, ", "))
	return s.writeTo(w)
}

func side(label string, device *result.Device) string {
	if device == nil {
		return label + ": no such device"
	}
	return label + ": " + deviceName(*device) + " (" + driverName(*device) + ")"
}

func changeLine(change gate.Change) string {
	status := func(c *result.Case) result.Status {
		if c == nil {
			return "absent"
		}
		return c.Status
	}
	line := fmt.Sprintf("  %s  %s -> %s", cmp.Or(change.New, change.Old).ID, status(change.Old), status(change.New))
	if after := status(change.New); after == result.Skip || after == result.NotRun {
		line += ": " + cause(change.New)
	} else if after.Broken() && status(change.Old).Broken() {
		line += fmt.Sprintf(": %s -> %s", change.Old.LikelySeverity(), change.New.LikelySeverity())
	}
	return line
}
