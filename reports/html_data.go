package reports

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/words"
)

// flagSets are the values of the "flags" axis. A copy is placed by those of its destination.
var flagSets = []string{"none", "alloc_host_ptr", "copy_host_ptr", "alloc_copy_host_ptr", "use_host_ptr"}

// pageData is what the page's script gets, apart from the cases. Its lists are never null.
type pageData struct {
	Types    []string      `json:"types"`
	Flags    []string      `json:"flags"`
	Outcomes []pageOutcome `json:"outcomes"` // the mildest first
	Devices  []pageDevice  `json:"devices"`
	Sections []string      `json:"sections"` // the headings of the bugs; the first is for those that fail the gate
	Bugs     []pageBug     `json:"bugs"`
	Causes   []string      `json:"causes"` // the first is ""
	// GateNotes are about the lines of the gate's files.
	GateNotes []string `json:"gateNotes"`

	outcomeOf map[*spelling]int
	bugOf     map[*result.Case]int // from 1
	causeOf   map[string]int
}

type pageOutcome struct {
	Name    string `json:"name"` // in links
	Heading string `json:"heading"`
	Counted string `json:"counted"`
	Tone    string `json:"tone"`
}

type pageDevice struct {
	Index   int    `json:"index"`
	Label   string `json:"label"` // short, and as telling as can be
	Results string `json:"results"`
	Counts  string `json:"counts"`
	// Commands each lack only a case's ID.
	Commands []string `json:"commands"`
}

type pageBug struct {
	Key       string     `json:"key"`
	Section   int        `json:"section"`
	Severity  string     `json:"severity"`
	Title     string     `json:"title"`
	Spec      string     `json:"spec"`
	Number    string     `json:"number"` // of its section in the specification
	Smallest  string     `json:"smallest"`
	Device    int        `json:"device"` // the smallest case's
	Standings []standing `json:"standings"`
}

func newPageData(found findings) *pageData {
	const mostEntries = 1000
	v := found.verdict
	data := &pageData{
		Types: typeColumns, Flags: flagSets, Devices: []pageDevice{}, Bugs: []pageBug{}, Causes: []string{""},
		GateNotes: append(append([]string{}, outdatedEntries(v, mostEntries)...), caveats(v, mostEntries)...),
		outcomeOf: map[*spelling]int{}, bugOf: map[*result.Case]int{}, causeOf: map[string]int{"": 0},
	}
	for outcome := range spellings {
		if gate.Outcome(outcome) == gate.ExpectedFail {
			data.addOutcome(&lenientSpellings[gate.Advisory])
			data.addOutcome(&lenientSpellings[gate.Tolerated])
		}
		data.addOutcome(&spellings[outcome])
	}
	for _, d := range v.Devices {
		label := d.Name
		if len(v.Devices) > 1 && !slices.ContainsFunc(v.Devices, func(other *gate.DeviceVerdict) bool { return other != d && other.Platform == d.Platform }) {
			label = d.Platform
		}
		data.Devices = append(data.Devices, pageDevice{
			d.Index, words.Clip(words.Line(label), 40), resultsOn(v, d), counts(d), commands(v.Run, &result.Case{Device: d.Index}),
		})
	}
	data.addBugs(found)
	return data
}

func (data *pageData) addOutcome(s *spelling) {
	data.outcomeOf[s] = len(data.Outcomes)
	data.Outcomes = append(data.Outcomes, pageOutcome{strings.ReplaceAll(strings.ToLower(s.heading), " ", "_"), s.heading, s.counted, s.tone})
}

func (data *pageData) addBugs(found findings) {
	v, taken := found.verdict, map[string]bool{}
	sections := []section{{"Bugs", found.failing}, {"Known to the baseline", knownBugs(v)}}
	if v.HasBaseline {
		sections[0].heading = "New bugs"
	}
	for n, s := range append(sections, found.mild()...) {
		data.Sections = append(data.Sections, s.heading)
		for _, b := range s.bugs {
			key := b.Key
			for taken[key] { // a baseline may know only some cases of a bug
				key += "~"
			}
			taken[key] = true
			data.Bugs = append(data.Bugs, pageBug{
				key, n, severityName(b.Severity), b.Title(), specLink(b), specSection(b), b.Cases[0].ID, b.Cases[0].Device, standings(v, b),
			})
			for _, c := range b.Cases {
				data.bugOf[c] = len(data.Bugs)
			}
		}
	}
}

// addCause returns the number of the text that says why a case has its outcome.
func (data *pageData) addCause(d *gate.DeviceVerdict, i int) int {
	c, why := &d.Cases[i], ""
	if c.Status != result.Pass {
		why = cause(c)
	}
	if d.Outcomes[i] == gate.Skip {
		why = cmp.Or(d.Note(i), why)
	}
	if _, known := data.causeOf[why]; !known {
		data.causeOf[why], data.Causes = len(data.Causes), append(data.Causes, why)
	}
	return data.causeOf[why]
}

// writeCases writes a line of JSON for each case: its device's index, ID, outcome, type column, flags column,
// bug, cause and detail, and its commands if they need more than its ID.
// The encoder escapes "<", so no text can end the element that holds them.
func (data *pageData) writeCases(w io.Writer, v *gate.Verdict) error {
	encoder := json.NewEncoder(w)
	if _, err := io.WriteString(w, `<script type="text/plain" id="cases">`); err != nil {
		return err
	}
	for _, d := range v.Devices {
		for i := range d.Cases {
			c := &d.Cases[i]
			flags := slices.Index(flagSets, cmp.Or(result.AxisOf(c.ID, "flags"), result.AxisOf(c.ID, "dst")))
			fields := []any{
				d.Index, c.ID, data.outcomeOf[spellingOf(d, i)], typeColumn(c.ID), flags,
				data.bugOf[c], data.addCause(d, i), strings.Join(explanation(d, i), "\n"),
			}
			if len(c.After) > 0 || c.ExactID != "" || c.Severity == result.Advisory || strings.HasPrefix(c.ID, fuzzSuite) {
				fields = append(fields, append([]string{}, commands(v.Run, c)...))
			}
			if err := encoder.Encode(fields); err != nil {
				return err
			}
		}
	}
	_, err := io.WriteString(w, "</script>\n")
	return err
}
