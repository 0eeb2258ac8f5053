package result

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "1") }

var anyID = rapid.StringMatching(`[a-c]/[a-z_]{1,3}(/[a-c]=[a-z0-9.-]{1,3}){0,2}`)

func anyRun(t *rapid.T) *Run {
	run := &Run{
		Schema: Schema, Version: "1.0", Seed: rapid.Uint64Max(1<<53).Draw(t, "seed"), Complete: true,
		Selection: Selection{Patterns: []string{}, Suites: []string{"a"}, Shard: "1/1"},
		Rules:     map[string]Rule{"a/b": {Call: "clFinish", Text: "returns"}},
	}
	ids := rapid.SliceOfNDistinct(anyID, 1, 20, rapid.ID).Draw(t, "ids")
	run.Roster = new(Roster)
	for _, id := range ids {
		run.Roster.Add(id)
	}
	for index := range rapid.IntRange(1, 3).Draw(t, "devices") {
		run.Devices = append(run.Devices, Device{Index: 2 * index, Name: rapid.String().Draw(t, "name")})
		for _, id := range ids {
			run.Cases = append(run.Cases, Case{
				ID: id, Device: 2 * index, Status: rapid.SampledFrom(statuses).Draw(t, "status"),
				Seconds: rapid.Float64Range(0, 60).Draw(t, "seconds"), Message: rapid.String().Draw(t, "message"), CTS: []string{},
			})
		}
	}
	AssignSlugs(run.Devices)
	run.Sort()
	return run
}

func readText(dir, text string) (*Run, error) {
	path := filepath.Join(dir, "r.json")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		return nil, err
	}
	return ReadFile(path)
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		run := anyRun(t)
		var file bytes.Buffer
		if err := run.Write(&file); err != nil {
			t.Fatal(err)
		}
		text := file.String()
		for _, form := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", " \r\n\r\n")} {
			if got, err := readText(dir, form); err != nil || !reflect.DeepEqual(got, run) {
				t.Fatalf("got %+v, %v\nwant %+v", got, err, run)
			}
		}
		if _, err := readText(dir, text[:rapid.IntRange(0, len(text)-2).Draw(t, "cut")]); err == nil {
			t.Fatal("a file that is cut short was accepted")
		}
	})
}

const sample = `{"schema": 1, "complete": true,
"selection": {"shard": "1/1"},
"devices": [{"index": 0, "slug": "gpu"}],
"cases": [
{"id": "a/b", "status": "pass"},
{"id": "a/c", "status": "fail"}
]}`

func TestUnknownFieldsAndLetterCaseChangeNothing(t *testing.T) {
	want, _ := readText(t.TempDir(), sample)
	text := strings.NewReplacer(`"pass"`, `" PASS ", "new": [1]`, `"cases"`, `"later": {"cases": 3}, "cases"`).Replace(sample)
	if got, err := readText(t.TempDir(), text); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, %v\nwant %+v", got, err, want)
	}
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{sample, "", "r.json:1: the file is empty"},
		{sample, "[]", "r.json:1: this is not a results file"},
		{sample, `{"cases": [{"status": 7}], "schema": 2}`, "r.json:1: schema 2 is newer"},
		{`"schema": 1`, `"schema": 2`, "r.json:1: schema 2 is newer"},
		{`"schema": 1,`, "", `r.json:1: this is not a results file: it has no "schema"`},
		{`"1/1"`, `"3/2"`, `r.json:2: shard "3/2"`},
		{`"gpu"`, `"../gpu"`, `r.json:3: the slug "../gpu"`},
		{`"fail"`, `"flunk"`, `r.json:6: case a/c: status "flunk"`},
		{`"fail"`, `fail`, "r.json:6: not valid JSON"},
		{`"fail"`, `"fail", "seconds": "1"`, `r.json:6: "cases.seconds" cannot hold this string`},
		{`"fail"`, `"fail", "device": 4`, "r.json:6: case a/c is on device 4"},
		{`"a/c"`, `"a/<c>"`, `r.json:6: "a/<c>" is not a case ID`},
		{`"a/c"`, `"a/b"`, "r.json:6: case a/b on device 0 is already on line 5"},
		{`"fail"`, `"fail", "severity": "dire"`, `r.json:6: case a/c: severity "dire"`},
		{`"fail"`, `"fail", "after": ["a/b; reboot"]`, `r.json:6: case a/c: in "after": "a/b; reboot" is not a case ID`},
		{`"fail"`, `"fail", "attempts": [{"status": "<b>"}]`, `r.json:6: case a/c: in "attempts": status "<b>"`},
		{`"cases"`, `"complete": true, "cases"`, `r.json:4: "complete" is already on line 1`},
		{`"cases": [`, `"cases": [` + strings.Repeat(" ", 2<<20), "white space is above the size limit"},
		{"\n]}", "\n]}\n{}", "r.json:8: text follows the results"},
	} {
		if _, err := readText(t.TempDir(), strings.Replace(sample, c.from, c.to, 1)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s: got %v, want %s", c.to, err, c.want)
		}
	}
}
