package reports

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/joshdk/go-junit"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/harness/result"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func judged(run *result.Run) *gate.Verdict {
	if run.Devices == nil {
		run.Devices = []result.Device{{Name: "GPU", Slug: "gpu"}}
	}
	run.Complete = true
	g, _ := gate.Load(gate.Options{}, run.Devices, gate.Catalogue{}) // no files, so no error
	return g.Judge(run)
}

func rendered(t interface{ Fatal(...any) }, format func(io.Writer, *gate.Verdict) error, v *gate.Verdict) string {
	var out strings.Builder
	if err := format(&out, v); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func plainTerminal(w io.Writer, v *gate.Verdict) error { return Terminal(w, v, false) }

func plainBugs(w io.Writer, v *gate.Verdict) error { return Bugs(w, v, false) }

// anyDriverText mixes what means something in each of the formats with any character at all.
var anyDriverText = rapid.Custom(func(t *rapid.T) string {
	markup := rapid.SampledFrom([]string{
		"<blink>", "</pre>", "</script>", "<!--", "]]>", "&amp;", `"`, "'", "```", "*a*", "_a_", "[a](b)", "|", "# ", "\\",
		"\n", "\n\n", "\r", "\x1b[31m", "\x00", "\x01", "\xff", "\uFFFE", "\u202E", "漢字", strings.Repeat("w", 120),
	})
	return strings.Join(rapid.SliceOfN(rapid.OneOf(markup, markup, rapid.String()), 0, 6).Draw(t, "parts"), "")
})

func anyVerdict(t *rapid.T) *gate.Verdict {
	name, statuses := anyDriverText.Draw(t, "name"), []result.Status{result.Fail, result.Pass, result.Crash, result.Skip, result.Error, result.NotRun}
	run := &result.Run{Devices: []result.Device{{Name: name}, {Index: 1, Name: name, Platform: anyDriverText.Draw(t, "platform")}}}
	result.AssignSlugs(run.Devices)
	for device := range run.Devices {
		for _, id := range []string{"s/typed/type=int4/flags=none", "s/typed/type=float/flags=none", "s/plain"} {
			run.Cases = append(run.Cases, result.Case{
				ID: id, Device: device, Status: rapid.SampledFrom(statuses).Draw(t, "status"),
				Message: anyDriverText.Draw(t, "message"), Cause: anyDriverText.Draw(t, "cause"),
			})
			if c, text := &run.Cases[len(run.Cases)-1], anyDriverText.Draw(t, "failure"); c.Status.Broken() && text != "" {
				symptoms := []result.Symptom{result.WrongBytes, result.WrongValue, result.Refused, result.Accepted, result.WrongCode, result.Crashed, result.Misbehaved}
				c.Severity = rapid.SampledFrom(result.Severities[:7]).Draw(t, "severity")
				c.Failure = &result.Failure{
					Symptom: rapid.SampledFrom(symptoms).Draw(t, "symptom"), Rule: result.Rule{Call: text, Spec: text, Section: text},
					Function: text, Subject: text, Want: text, Got: text, Found: text,
				}
			}
		}
	}
	return judged(run)
}

func TestNoFormatHoldsAControlCharacter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := anyVerdict(t)
		for _, format := range []func(io.Writer, *gate.Verdict) error{plainTerminal, plainBugs, JUnit, Markdown, HTML, CSV, CTS} {
			out := rendered(t, format, v)
			if !utf8.ValidString(out) || strings.ContainsFunc(out, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }) {
				t.Fatalf("%q", out)
			}
		}
	})
}

func TestDriverTextIsNeverMarkup(t *testing.T) {
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough), goldmark.WithRendererOptions(html.WithUnsafe()))
	foreign := regexp.MustCompile(`<(blink|em|a|del|img|script|!--)[ >]`)
	rapid.Check(t, func(t *rapid.T) {
		v := anyVerdict(t)
		var summary bytes.Buffer
		if err := markdown.Convert([]byte(rendered(t, Markdown, v)), &summary); err != nil || foreign.Match(summary.Bytes()) {
			t.Fatalf("%v in the Markdown:\n%s", err, &summary)
		}
		if page := rendered(t, HTML, v); strings.Contains(page, "<blink") || strings.Contains(page, "<!--") || strings.Count(page, "</script") != 3 {
			t.Fatalf("in the page:\n%s", page)
		}
	})
}

func TestOnlyCommandsAreWiderThanTheScreen(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for line := range strings.SplitSeq(rendered(t, plainTerminal, anyVerdict(t)), "\n") {
			if text.StringWidthWithoutEscSequences(line) > screenWidth && !strings.HasPrefix(line, "  rerun ") {
				t.Fatalf("too wide: %s", line)
			}
		}
	})
}

func junitCases(t interface{ Fatal(...any) }, file string) (cases []junit.Test) {
	suites, err := junit.Ingest([]byte(file))
	if err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	for _, suite := range suites {
		for _, c := range suite.Tests {
			if seen[c.Classname+c.Name] {
				t.Fatal("GitLab would drop the second ", c.Classname, c.Name)
			}
			seen[c.Classname+c.Name], cases = true, append(cases, c)
		}
	}
	return cases
}

func TestJUnitHasEachCaseOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := anyVerdict(t)
		cases := junitCases(t, rendered(t, JUnit, v))
		for i, c := range v.Run.Cases {
			if failed := cases[i].Status == junit.StatusFailed; cases[i].Name != c.ID || failed != c.Status.Broken() {
				t.Fatalf("%+v became %+v", c, cases[i])
			}
		}
	})
}

func TestJUnitShortensRepeatsBeforeItRollsUpPasses(t *testing.T) {
	run := &result.Run{}
	for i := range 400 {
		c := result.Case{ID: fmt.Sprintf("s/t%d/n=%d", i%4, i), Status: result.Pass}
		if i%4 < 2 {
			c.Status, c.Cause, c.Message = result.Fail, "wrong", "found  "+strings.Repeat("x", 300)
		}
		run.Cases = append(run.Cases, c)
	}
	v, limit := judged(run), junitLimit
	for level, want := range []struct{ entries, messages int }{{400, 400}, {400, 4}, {400, 4}, {202, 4}, {4, 4}, {2, 2}} {
		file := rendered(t, func(w io.Writer, v *gate.Verdict) error { return writeJUnit(w, v, limit) }, v)
		entries, messages := len(junitCases(t, file)), strings.Count(file, "found  x")
		if len(file) > limit || entries != want.entries || messages != want.messages {
			t.Fatalf("level %d: %d of %d bytes, %d entries and %d messages; want %+v", level, len(file), limit, entries, messages, want)
		}
		limit = len(file) - 1
	}
}

func TestATableNeverReadsAllOkAboveAFailure(t *testing.T) {
	run := &result.Run{Cases: []result.Case{{ID: "s/untyped", Status: result.Fail}}}
	for i := range 9 {
		run.Cases = append(run.Cases, result.Case{ID: fmt.Sprintf("s/t%d/type=int", i), Status: result.Pass})
	}
	v := judged(run)
	if out := rendered(t, plainTerminal, v); !regexp.MustCompile(`(?m)^s/\* +ok +1F$`).MatchString(out) {
		t.Error(out)
	}
	if out := rendered(t, Markdown, v); !strings.Contains(out, "| `s/untyped` |  | **1F** |") {
		t.Error(out)
	}
}

func TestAShellReadsARerunLineAsItWasTyped(t *testing.T) {
	typed := []string{"--driver", "my lib's $(x).so", "--device", "vendor~a;b,local_mem>=32KiB", "--device", "~*"}
	run := &result.Run{Selection: result.Selection{Library: typed[1], DeviceSelectors: []string{typed[3], typed[5]}}}
	out, err := exec.Command("sh", "-c", `printf '%s\n' `+deviceFlags(run, 0)).Output()
	if got := strings.Split(strings.TrimSpace(string(out)), "\n"); err != nil || !slices.Equal(got, typed) {
		t.Errorf("got %q, %v", got, err)
	}
}
