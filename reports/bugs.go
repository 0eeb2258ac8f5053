package reports

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/clconform/clconform/harness/bugs"
	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/words"
)

// findings are the bugs of a verdict, each list with the worst first.
type findings struct {
	verdict                        *gate.Verdict
	failing, tolerated, advisories []*bugs.Bug
}

func findingsOf(v *gate.Verdict) findings {
	lenient := func(leniency gate.Leniency) []*bugs.Bug {
		return v.Bugs(func(d *gate.DeviceVerdict, i int) bool { return d.Leniency(i) == leniency })
	}
	failing := v.Bugs(func(d *gate.DeviceVerdict, i int) bool { return d.Outcomes[i].Regression() })
	return findings{v, failing, lenient(gate.Tolerated), lenient(gate.Advisory)}
}

// knownBugs returns the bugs that the baseline expects.
func knownBugs(v *gate.Verdict) []*bugs.Bug {
	return v.Bugs(func(d *gate.DeviceVerdict, i int) bool {
		return d.Outcomes[i] == gate.ExpectedFail && d.Leniency(i) == gate.NoLeniency
	})
}

// section is some bugs under a heading.
type section struct {
	heading string
	bugs    []*bugs.Bug
}

// mild returns the bugs that fail no gate, and so come last and apart.
func (f findings) mild() []section {
	return slices.DeleteFunc([]section{
		{"Milder than --fail-on", f.tolerated},
		{"Advisory, as the specification does not clearly forbid it", f.advisories},
	}, func(s section) bool { return len(s.bugs) == 0 })
}

// headline writes "31 bugs in 333 of 23,624 cases".
func (f findings) headline() string {
	noun := "bug"
	if f.verdict.HasBaseline {
		noun = "new bug"
	}
	return fmt.Sprintf("%s in %s of %s", words.Count(len(f.failing), noun), words.Number(casesOf(f.failing)), words.Count(f.verdict.Tally().Total(), "case"))
}

func casesOf(list []*bugs.Bug) (n int) {
	for _, b := range list {
		n += len(b.Cases)
	}
	return n
}

func severityName(s result.Severity) string { return strings.ReplaceAll(string(s), "_", " ") }

// bySeverity writes "2 wrong data, 5 wrong query".
func bySeverity(list []*bugs.Bug) string {
	var parts []string
	for _, severity := range result.Severities {
		if n := len(slices.DeleteFunc(slices.Clone(list), func(b *bugs.Bug) bool { return b.Severity != severity })); n > 0 {
			parts = append(parts, words.Number(n)+" "+severityName(severity))
		}
	}
	return strings.Join(parts, ", ")
}

// standing is how one device does on the cases of a bug.
type standing struct {
	Cases int `json:"cases"`
	// State is "broken"; "known" if a gate file expects that; "other" if the cases break in another way;
	// "ok" if those that ran passed; or "untested".
	State string `json:"state"`
}

func (s standing) String() string {
	switch {
	case s.Cases > 0:
		return words.Number(s.Cases)
	case s.State == "untested":
		return "-"
	}
	return s.State
}

const standingsKey = `a number counts a device's cases with the bug; "ok" passes them, "other" breaks them in another way, "known" is in a gate file, "-" ran none`

// standings has one for each device of the verdict.
func standings(v *gate.Verdict, b *bugs.Bug) []standing {
	states := []string{"untested", "ok", "other", "known", "broken"}
	list := make([]standing, len(v.Devices))
	for n, d := range v.Devices {
		worst := 0
		for _, c := range b.Cases {
			if c.Device == d.Index {
				list[n].Cases++
				worst = 4
			} else if _, i := v.Find(d.Index, c.ID); i >= 0 {
				switch there := &d.Cases[i]; {
				case there.Bug == b.Key:
					worst = max(worst, 3)
				case there.Status.Broken():
					worst = max(worst, 2)
				case there.Status == result.Pass:
					worst = max(worst, 1)
				}
			}
		}
		list[n].State = states[worst]
	}
	return list
}

// countColumns heads the counts of a table of bugs: one for each device, if there are several.
func countColumns(v *gate.Verdict) (headings []string) {
	if len(v.Devices) == 1 {
		return []string{"cases"}
	}
	for _, d := range v.Devices {
		headings = append(headings, "dev "+strconv.Itoa(d.Index))
	}
	return headings
}

func testsOf(b *bugs.Bug) (tests []string) {
	for _, c := range b.Cases {
		if test := result.TestOf(c.ID); len(tests) == 0 || tests[len(tests)-1] != test {
			tests = append(tests, test)
		}
	}
	slices.Sort(tests)
	return slices.Compact(tests)
}

// specLink returns the link of a bug's rule if it is fit to be one, as a file may hold anything.
func specLink(b *bugs.Bug) string {
	if link := b.Rule().Spec; safeLink.MatchString(link) {
		return link
	}
	return ""
}

var safeLink = regexp.MustCompile(`^https://[\w./#+-]{1,300}$`)

func specSection(b *bugs.Bug) string { return words.Clip(words.Line(b.Rule().Section), 16) }

// bugDetail returns the labelled lines that explain a bug by its smallest case.
func bugDetail(v *gate.Verdict, b *bugs.Bug) []string {
	lines := explanation(v.Find(b.Cases[0].Device, b.Cases[0].ID))
	if len(b.Cases) > 1 {
		lines = append(lines, labelled("also", words.Count(len(b.Cases)-1, "more case")+" in "+words.List(testsOf(b), 3)))
	}
	return lines
}

// BugsJSON writes the bugs that no gate file expects, worst first, for scripts.
func BugsJSON(w io.Writer, v *gate.Verdict) error {
	type entry struct {
		Key       string          `json:"key"`
		Severity  result.Severity `json:"severity"`
		Title     string          `json:"title"`
		Spec      string          `json:"spec"`
		Section   string          `json:"section"`
		Cases     int             `json:"cases"`
		Case      string          `json:"case"`
		Device    int             `json:"device"`
		After     []string        `json:"after,omitempty"`
		Rerun     string          `json:"rerun"`
		Tests     []string        `json:"tests"`
		FailsGate bool            `json:"fails_gate"`
		Devices   []standing      `json:"devices"`
	}
	type device struct {
		result.Device
		File string `json:"file,omitempty"`
	}
	file := struct {
		Bugs    []entry  `json:"bugs"`
		Devices []device `json:"devices"`
	}{[]entry{}, []device{}}
	f := findingsOf(v)
	for n, b := range slices.Concat(f.failing, f.tolerated, f.advisories) {
		c := b.Cases[0]
		file.Bugs = append(file.Bugs, entry{
			b.Key, b.Severity, b.Title(), specLink(b), specSection(b), len(b.Cases), c.ID, c.Device, c.After,
			rerun(v.Run, c), testsOf(b), n < len(f.failing), standings(v, b),
		})
	}
	for _, d := range v.Devices {
		file.Devices = append(file.Devices, device{d.Device, v.Run.Origins[d.Index].File})
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(file)
}
