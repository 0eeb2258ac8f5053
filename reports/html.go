package reports

import (
	"embed"
	"html/template"
	"io"
	"strings"

	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/internal/words"
)

//go:embed page
var pageFiles embed.FS

// pageScripts become one script, in this order.
var pageScripts = []string{"dom.js", "data.js", "cases.js", "reasons.js", "bugs.js", "tests.js", "navigation.js"}

// HTML writes one page that needs no other file. The cases are data, of which its script
// draws only those in view, so that it stays quick however many there are.
func HTML(w io.Writer, v *gate.Verdict) error {
	page, err := template.ParseFS(pageFiles, "page/page.html")
	if err != nil {
		return err
	}
	var plain strings.Builder // for where scripts are blocked, as in Jenkins
	if err := Terminal(&plain, v, false); err != nil {
		return err
	}
	found := findingsOf(v)
	verdict, outcome := conclusion(v)
	headline := ""
	if len(found.failing) > 0 {
		headline = found.headline()
	}
	var drivers []string
	for _, d := range v.Devices {
		drivers = append(drivers, resultsOn(v, d))
	}
	err = page.ExecuteTemplate(w, "top", struct {
		Verdict, Tone, Devices, Headline, Changes, Counts, Provenance, Plain string
		Warnings, Drivers                                                    []string
		Style                                                                template.CSS
	}{
		verdict, spellings[outcome].tone, testedDevices(v), headline, changes(v), counts(v.Devices...), provenance(v), plain.String(),
		warnings(v), drivers, template.CSS(pageText("page.css")),
	})
	if err != nil {
		return err
	}
	data := newPageData(found)
	if err := data.writeCases(w, v); err != nil {
		return err
	}
	return page.ExecuteTemplate(w, "bottom", struct {
		Data   *pageData
		Script template.JS
	}{data, template.JS(pageText(pageScripts...))})
}

func pageText(names ...string) string {
	var text strings.Builder
	for _, name := range names {
		data, _ := pageFiles.ReadFile("page/" + name) // it is embedded
		text.Write(data)
	}
	return text.String()
}

// testedDevices names a few devices, each with its platform, as a CPU's name says nothing of its driver.
func testedDevices(v *gate.Verdict) string {
	const mostNamed, longest = 3, 80
	var names []string
	for _, d := range v.Devices {
		name := words.Clip(words.Line(d.Name), longest)
		if d.Platform != "" {
			name += " (" + words.Clip(words.Line(d.Platform), longest) + ")"
		}
		names = append(names, name)
	}
	return words.List(names, mostNamed)
}
