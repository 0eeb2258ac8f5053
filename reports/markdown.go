package reports

import (
	"fmt"
	"html"
	"io"
	"regexp"
	"strings"

	"github.com/clconform/clconform/harness/gate"
)

// markdownLimit leaves room under the 1 MiB that GitHub takes for a job summary.
const markdownLimit = 900_000

var markdownSyntax = regexp.MustCompile("[\\\\`*_\\[\\]|~#!$@:]")

func markdownText(plain string) string {
	plain = markdownSyntax.ReplaceAllString(plain, `\$0`)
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

// Markdown writes a job summary: what changed, the failures, then a table for each device.
func Markdown(w io.Writer, v *gate.Verdict) error {
	const mostEntries, mostGroups, mostCauses, mostTests, mostReasons = 200, 100, 100, 10, 20
	var p markdownPage
	verdict, _ := conclusion(v)
	p.block("# clconform: %s", markdownHeading(verdict))
	p.pre(warnings(v))
	if v.HasBaseline {
		p.block("**%s**", changes(v))
	}
	p.pre(append(outdatedEntries(v, mostEntries), caveats(v, mostEntries)...))
	p.block("%s (%s)", counts(v.Devices...), markdownText(provenance(v)))

	groups := groupCases(v, needsAttention)
	for shown := 0; len(groups) > 0 && shown < mostGroups && p.Len() < markdownLimit/2; shown++ {
		g := groups[0]
		p.block("### %s `%s` on %s", spellings[g.outcome].heading, g.first().ID, markdownText(deviceName(g.device.Device)))
		p.pre(append(g.detail(), g.commands(v.Run)...))
		groups = groups[1:]
	}
	p.pre(rollUp(groups, mostCauses, mostTests))

	for _, d := range v.Devices {
		p.block("## Results on %s", markdownText(deviceName(d.Device)))
		p.block("Driver: %s. %s.", markdownText(driverName(d.Device)), counts(d))
		typed, untyped := matrixOf(d)
		p.matrix(typed)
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

func markdownCell(tally *gate.Tally) string {
	if tally.Worst() > gate.ExpectedFail {
		return "**" + markdownText(cell(tally)) + "**"
	}
	return cell(tally)
}

func (p *markdownPage) matrix(typed []*row) {
	if len(typed) == 0 {
		return
	}
	var table strings.Builder
	columns := usedColumns(typed)
	table.WriteString("| test |")
	for _, column := range columns {
		table.WriteString(" " + typeColumns[column] + " |")
	}
	table.WriteString("\n|---|" + strings.Repeat(":-:|", len(columns)))
	for _, r := range typed {
		table.WriteString("\n| `" + r.test + "` |")
		for _, column := range columns {
			table.WriteString(" " + markdownCell(&r.byType[column]) + " |")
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
