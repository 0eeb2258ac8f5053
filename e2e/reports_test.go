package e2e

import (
	"encoding/json"
	"maps"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/joshdk/go-junit"
)

var reportFormats = []string{"json", "junit", "html", "markdown", "csv", "cts-json"}

// everyReport returns flags that write each format to a file named prefix.FORMAT.
func everyReport(prefix string) (flags []string) {
	for _, format := range reportFormats {
		flags = append(flags, "--"+format, prefix+"."+format)
	}
	return flags
}

// readJUnit parses a file twice: with a JUnit reader, and with expat, which is strict about XML.
func (m machine) readJUnit(t *testing.T, name string) (cases []junit.Test) {
	t.Helper()
	execute(t, m.command(needProgram(t, "python3"), "-c", "import sys, xml.parsers.expat as x; x.ParserCreate().ParseFile(open(sys.argv[1], 'rb'))", name)).expect(t, 0)
	suites, err := junit.IngestFile(m.path(name))
	if err != nil {
		t.Fatal(err)
	}
	for _, suite := range suites {
		if suite.Name == "" || len(suite.Suites) > 0 {
			t.Errorf("the suite %q has no name, or is not flat", suite.Name)
		}
		cases = append(cases, suite.Tests...)
	}
	return cases
}

func TestRunMergeAndReportWriteTheSameReports(t *testing.T) {
	m := inFolder(t, "known.csv", badRead+",Fail\n").with(knownBug)
	for _, command := range [][]string{{"run", fiveReads, fiveWrites}, {"merge", "run.json"}, {"report", "run.json"}} {
		m.clconform(t, append(append(command, "--baseline", "known.csv"), everyReport(command[0])...)...).expect(t, 1)
		for _, format := range reportFormats {
			if m.read(t, command[0]+"."+format) != m.read(t, "run."+format) {
				t.Errorf("--%s of %s differs from that of run", format, command[0])
			}
		}
	}
	for _, c := range m.readJUnit(t, "run.junit") {
		if (c.Status == junit.StatusFailed) != (c.Name == badWrite) || !strings.Contains(c.Classname, ".buffers/") {
			t.Errorf("JUnit has %+v", c)
		}
		if c.Name == badWrite && (!strings.Contains(c.Message, "found  ") || !strings.Contains(c.Error.Error(), "rerun  ")) {
			t.Errorf("the reason must be in both the message and the body: %+v", c)
		}
	}
	if csv := m.read(t, "run.csv"); !regexp.MustCompile(`^(buffers/\S+,(Pass|Fail|ExpectedFail),[0-9.]+\n){10}$`).MatchString(csv) {
		t.Errorf("the CSV is:\n%s", csv)
	}
	if summary := m.read(t, "run.markdown"); !strings.HasPrefix(summary, "# clconform: FAILED\n\n**Changes from the baseline: 1 new failure**") {
		t.Errorf("the summary is:\n%s", summary)
	}
}

func TestTheCTSVariableNamesAReport(t *testing.T) {
	m := inFolder(t).with(knownBug, "CL_CONFORMANCE_RESULTS_FILENAME=cts.json")
	m.clconform(t, "run", badRead, goodWrite).expect(t, 1)
	var got struct {
		Cmd     string
		Args    *string
		Results map[string]string
	}
	err := json.Unmarshal([]byte(m.read(t, "cts.json")), &got)
	if want := (map[string]string{"buffer_read_int": "fail", "buffer_write_int": "pass"}); err != nil || got.Cmd != "test_buffers" || got.Args == nil || !maps.Equal(got.Results, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAReportOnStdoutIsAloneThere(t *testing.T) {
	out := machine{fault: "noisy_driver"}.clconform(t, "run", goodWrite, "--json", "-").expect(t, 0)
	if !json.Valid([]byte(out.stdout)) || !strings.Contains(out.stderr, "PASSED") {
		t.Errorf("stdout:\n%s\nstderr:\n%s", out.stdout, out.stderr)
	}
}

func TestWhatADriverSaysStaysText(t *testing.T) {
	for faults, text := range map[string]string{
		"markup_in_device_name,segfault_in_write": `=Acme <b>"GPU"</b> & Co, \x01 ]]> |x`,
		"noisy_driver,segfault_in_write":          `]]><b>&\x00\x1b[31m{"status":"pass"}`,
	} {
		m := inFolder(t).with(faults)
		out := m.clconform(t, append([]string{"run", goodWrite}, everyReport("r")...)...).expect(t, 1, text)
		m.write(t, "r.terminal", out.stdout+out.stderr)
		for _, format := range append(reportFormats, "terminal") {
			report := m.read(t, "r."+format)
			if !utf8.ValidString(report) || strings.ContainsFunc(report, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
				t.Errorf("%s: the %s report has a raw byte: %q", faults, format, report)
			}
			if format != "terminal" && strings.Contains(report, "<b>") {
				t.Errorf("%s: the %s report has the driver's markup", faults, format)
			}
		}
		if cases := m.readJUnit(t, "r.junit"); len(cases) != 1 || cases[0].Status != junit.StatusFailed {
			t.Errorf("%s: JUnit has %+v", faults, cases)
		}
		m.browse(t, "r.html", `await click("tbody th a"); show("bold", all("b").length); show("text", text("header") + text("main"))`).expect(t, 0, "bold: 0\n", text)
	}
}

func TestColourIsForTerminalsThatWantIt(t *testing.T) {
	script := needProgram(t, "script")
	m := machine{dir: root + "/e2e/testdata/schema1"}
	for setting, want := range map[string]bool{"NO_COLOR=": true, "NO_COLOR=1": false} {
		out := execute(t, m.with("", setting, "TERM=xterm").command(script, "-qec", "../../../bin/clconform report results.json", "/dev/null")).expect(t, 1, "FAILED")
		if got := strings.Contains(out.stdout, "\x1b["); got != want {
			t.Errorf("with %s, colour is %t", setting, got)
		}
	}
}
