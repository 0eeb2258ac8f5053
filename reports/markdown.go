package reports

import (
	"cmp"
	"fmt"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/clconform/clconform/harness/bugs"
	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/internal/words"
)

// markdownLimit leaves room under the 1 MiB that GitHub takes for a job summary.
const markdownLimit = 900_000

var markdownSyntax = regexp.MustCompile("[\\\\`*_\\[\\]|~#!$@:]")

// withinWord is an underscore that starts no emphasis. It stays as it is, so that CL_ names can be searched for.
var withinWord = regexp.MustCompile(`([[:alnum:]])\\_([[:alnum:]])`)

func markdownText(plain string) string {
	plain = withinWord.ReplaceAllString(markdownSyntax.ReplaceAllString(plain, `\$0`), "${1}_$2")
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(plain)
}

// markdownHeading leaves the colon of "NO VERDICT: ..." as it is.
func markdownHeading(plain string) string {
	return strings.ReplaceAll(markdownText(plain), `\: `, ": ")
}

// markdownPage drops whole blocks once it is full.
type markdownPage struct {
	strings.Builder
	cut bool
}

func (p *markdownPage) block(format string, args ...any) {
	block := fmt.Sprintf(format+"\n\n", args...)
	if p.cut = p.cut || p.Len()+len(block) > markdownLimit; !p.cut {
		p.WriteString(block)
	}
}

// pre shows lines as they are. Unlike a fence, it cannot be ended by what a driver prints.
func (p *markdownPage) pre(lines []string) {
	if len(lines) > 0 {
		p.block("<pre>\n%s\n</pre>", html.EscapeString(strings.Join(lines, "\n")))
	}
}

// Markdown writes a job summary: what changed, the bugs, then a table for each device.
func Markdown(w io.Writer, v *gate.Verdict) error {
	const mostEntries, mostGroups, mostCauses, mostTests, mostReasons = 200, 100, 100, 10, 20
	var p markdownPage
	verdict, _ := conclusion(v)
	p.block("# clconform: %s", markdownHeading(verdict))
	p.pre(warnings(v))
	if v.HasBaseline {
		p.block("**%s**", changes(v))
	}
	f := findingsOf(v)
	if len(f.failing) > 0 {
		p.block("## %s", f.headline())
		p.bugTable(v, f.failing)
	}
	p.pre(append(outdatedEntries(v, mostEntries), caveats(v, mostEntries)...))
	p.block("%s (%s)", counts(v.Devices...), markdownText(provenance(v)))
	p.bugDetails(v, f.failing)

	groups := otherTrouble(v)
	for shown := 0; len(groups) > 0 && shown < mostGroups && p.Len() < markdownLimit/2; shown++ {
		g := groups[0]
		p.block("### %s `%s` on %s", spellings[g.outcome].heading, g.first().ID, markdownText(deviceName(g.device.Device)))
		p.pre(append(g.detail(), commands(v.Run, g.first())...))
		groups = groups[1:]
	}
	p.pre(rollUp(groups, mostCauses, mostTests))
	for _, mild := range f.mild() {
		p.block("## %s", mild.heading)
		p.bugTable(v, mild.bugs)
		p.block("<details><summary>Their smallest cases</summary>")
		p.bugDetails(v, mild.bugs)
		p.block("</details>")
	}

	for _, d := range v.Devices {
		p.block("## %s", markdownText(resultsOn(v, d)))
		p.block("%s.", counts(d))
		typed, untyped := matrixOf(d)
		troubled := slices.DeleteFunc(slices.Clone(untyped), func(r *row) bool { return r.all.Worst() <= gate.ExpectedFail })
		p.matrix(append(troubled[:min(len(troubled), mostGroups)], typed...))
		p.tests(untyped)
		if key := legend(append(typed, untyped...)); key != "" {
			p.block("Key: %s", markdownText(key))
		}
		p.pre(reasons(d, mostReasons, gate.Skip, gate.NotRun, gate.ExpectedFail))
	}
	if p.cut {
		p.WriteString("The rest is left out to keep this summary under 1 MB. `--html` has it all.\n")
	}
	_, err := io.WriteString(w, p.String())
	return err
}

func (p *markdownPage) bugTable(v *gate.Verdict, list []*bugs.Bug) {
	const mostRows = 300
	columns := countColumns(v)
	var table strings.Builder
	fmt.Fprintf(&table, "| severity | bug | %s | spec |\n|---|---|%s---|", strings.Join(columns, " | "), strings.Repeat("--:|", len(columns)))
	for _, b := range list[:min(len(list), mostRows)] {
		fmt.Fprintf(&table, "\n| %s | %s |", severityName(b.Severity), markdownText(b.Title()))
		for _, standing := range standings(v, b) {
			fmt.Fprintf(&table, " %s |", standing)
		}
		if link := specLink(b); link != "" {
			fmt.Fprintf(&table, " [%s](%s)", markdownText(cmp.Or(specSection(b), "link")), link)
		}
		table.WriteString(" |")
	}
	p.block("%s", table.String())
	if len(list) > mostRows {
		p.block("And %s: %s.", words.Count(len(list)-mostRows, "more bug"), bySeverity(list[mostRows:]))
	}
	if len(v.Devices) > 1 {
		var names []string
		for _, d := range v.Devices {
			names = append(names, strings.TrimPrefix(resultsOn(v, d), "Results on "))
		}
		p.block("Columns: %s. Key: %s.", markdownText(strings.Join(names, "; ")), standingsKey)
	}
}

func (p *markdownPage) bugDetails(v *gate.Verdict, list []*bugs.Bug) {
	for i := 0; i < len(list) && p.Len() < markdownLimit/2; i++ {
		b := list[i]
		d, smallest := v.Find(b.Cases[0].Device, b.Cases[0].ID)
		p.block("### %s", markdownText(b.Title()))
		p.block("%s `%s` on %s", spellingOf(d, smallest).heading, b.Cases[0].ID, markdownText(deviceName(d.Device)))
		p.pre(append(bugDetail(v, b), commands(v.Run, b.Cases[0])...))
	}
}

func markdownCell(tally *gate.Tally) string {
	if tally.Worst() > gate.ExpectedFail {
		return "**" + markdownText(cell(tally)) + "**"
	}
	return cell(tally)
}

func (p *markdownPage) matrix(rows []*row) {
	if len(rows) == 0 {
		return
	}
	var table strings.Builder
	columns := usedColumns(rows)
	table.WriteString("| test |")
	for _, column := range columns {
		table.WriteString(" " + typeColumns[column] + " |")
	}
	table.WriteString("\n|---|" + strings.Repeat(":-:|", len(columns)))
	for _, r := range rows {
		table.WriteString("\n| `" + r.test + "` |")
		for _, column := range columns {
			table.WriteString(" " + markdownCell(r.column(column)) + " |")
		}
	}
	p.block("%s", table.String())
}

func (p *markdownPage) tests(untyped []*row) {
	if len(untyped) == 0 {
		return
	}
	var table strings.Builder
	for _, r := range untyped {
		fmt.Fprintf(&table, "| `%s` | %s | %d |\n", r.test, markdownCell(&r.all), r.all.Total())
	}
	p.block("<details><summary>Tests without a type axis</summary>\n\n| test | result | cases |\n|---|:-:|--:|\n%s\n</details>", table.String())
}
