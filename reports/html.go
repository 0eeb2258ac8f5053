package reports

import (
	"cmp"
	"embed"
	"encoding/json"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/harness/result"
)

//go:embed page
var pageFiles embed.FS

// flagSets are the values of the "flags" axis. A copy is placed by those of its destination.
var flagSets = []string{"none", "alloc_host_ptr", "copy_host_ptr", "alloc_copy_host_ptr", "use_host_ptr"}

// pageData is what the page's script gets, apart from the cases.
type pageData struct {
	Types    []string      `json:"types"`
	Flags    []string      `json:"flags"`
	Outcomes []pageOutcome `json:"outcomes"`
	Devices  []pageDevice  `json:"devices"`
	Groups   []pageGroup   `json:"groups"`
}

type pageOutcome struct {
	Heading string `json:"heading"`
	Counted string `json:"counted"`
	Tone    string `json:"tone"`
}

type pageDevice struct {
	Name   string `json:"name"`
	Driver string `json:"driver"`
	Counts string `json:"counts"`
	// Commands each lack only a case's ID.
	Commands []string `json:"commands"`
}

type pageGroup struct {
	Size  int      `json:"size"`
	Cause string   `json:"cause"`
	Also  []string `json:"also,omitempty"`
}

// HTML writes one page that needs no other file. The cases are data, of which its script
// draws only those in view, so that it stays quick however many there are.
func HTML(w io.Writer, v *gate.Verdict) error {
	const mostEntries = 1000
	page, err := template.ParseFS(pageFiles, "page/page.html")
	if err != nil {
		return err
	}
	style, _ := pageFiles.ReadFile("page/page.css")
	script, _ := pageFiles.ReadFile("page/page.js")
	var plain strings.Builder // for where scripts are blocked, as in Jenkins
	if err := Terminal(&plain, v, false); err != nil {
		return err
	}
	verdict, outcome := conclusion(v)
	groups := groupCases(v, needsAttention)
	err = page.ExecuteTemplate(w, "top", struct {
		Verdict, Tone, Changes, Counts, Provenance, Plain string
		Outdated                                          []string
		Style                                             template.CSS
		Data                                              pageData
	}{
		verdict, spellings[outcome].tone, changes(v), counts(v.Devices...), provenance(v), plain.String(),
		outdatedEntries(v, mostEntries), template.CSS(style), newPageData(v, groups),
	})
	if err != nil {
		return err
	}
	if err := writePageCases(w, v, groups); err != nil {
		return err
	}
	return page.ExecuteTemplate(w, "bottom", template.JS(script))
}

func newPageData(v *gate.Verdict, groups []*group) pageData {
	const mostAnalysed = 100
	data := pageData{Types: typeColumns, Flags: flagSets, Devices: []pageDevice{}, Groups: []pageGroup{}}
	for _, s := range spellings {
		data.Outcomes = append(data.Outcomes, pageOutcome{s.heading, s.counted, s.tone})
	}
	for _, d := range v.Devices {
		data.Devices = append(data.Devices, pageDevice{
			deviceName(d.Device), driverName(d.Device), counts(d), commands(v.Run, &result.Case{Device: d.Index}),
		})
	}
	for i, g := range groups {
		data.Groups = append(data.Groups, pageGroup{Size: len(g.cases), Cause: cause(g.first())})
		if i < mostAnalysed {
			data.Groups[i].Also = g.also()
		}
	}
	return data
}

// writePageCases writes a line of JSON for each case: device, ID, outcome, type column, flags column,
// group (from 1), detail, and its commands if they need more than its ID.
// The encoder escapes "<", so no text can end the element that holds them.
func writePageCases(w io.Writer, v *gate.Verdict, groups []*group) error {
	encoder := json.NewEncoder(w)
	if _, err := io.WriteString(w, `<script type="text/plain" id="cases">`); err != nil {
		return err
	}
	for place, d := range v.Devices {
		groupOf := make([]int, len(d.Cases))
		for n, g := range groups {
			for i := 0; g.device == d && i < len(g.cases); i++ {
				groupOf[g.cases[i]] = n + 1
			}
		}
		for i, c := range d.Cases {
			flags := slices.Index(flagSets, cmp.Or(result.AxisOf(c.ID, "flags"), result.AxisOf(c.ID, "dst")))
			detail := strings.Join(explanation(d, i), "\n")
			fields := []any{place, c.ID, d.Outcomes[i], typeColumn(c.ID), flags, groupOf[i], detail}
			if len(c.After) > 0 || c.ExactID != "" {
				fields = append(fields, commands(v.Run, &c))
			}
			if err := encoder.Encode(fields); err != nil {
				return err
			}
		}
	}
	_, err := io.WriteString(w, "</script>\n")
	return err
}
