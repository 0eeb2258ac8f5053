package e2e

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

var journaled = []string{fiveReads + "/flags=use_host_ptr", goodWrite, "buffers/write/type=uint/flags=none", "--journal", "journal", "--seed", "random", "--resume"}

// hangInJournaledRun returns once the second of three cases has started, which never ends.
func (m machine) hangInJournaledRun(t *testing.T) *exec.Cmd {
	t.Helper()
	m.write(t, "journal", "")
	hung := m.with("hang_in_write").command(binary, append([]string{"run"}, journaled...)...)
	if err := hung.Start(); err != nil {
		t.Fatal(err)
	}
	for end := time.Now().Add(time.Minute); !strings.Contains(m.read(t, "journal"), `"id":"`+goodWrite) && time.Now().Before(end); {
		time.Sleep(10 * time.Millisecond)
	}
	return hung
}

func TestResumeGoesOnAfterTheRunIsKilled(t *testing.T) {
	m := inFolder(t)
	hung := m.hangInJournaledRun(t)
	second := m.clconform(t, append([]string{"run"}, journaled...)...)
	_ = hung.Process.Kill()
	_ = hung.Wait()
	second.expect(t, 2, "the journal is in use")
	unfinished := m.read(t, "journal") + `{"end":{"id":"buff` + "\x00\x00" // as a power cut leaves it

	m.write(t, "journal", regexp.MustCompile(`"libraries":\["[^"]*`).ReplaceAllString(unfinished, "$0 before it was rebuilt"))
	m.clconform(t, append([]string{"run"}, journaled...)...).expect(t, 2, "journal:1: the journal is of another run", "the driver library")

	m.write(t, "journal", unfinished)
	m.clconform(t, "run", fiveReads, "--journal", "journal", "--resume").expect(t, 2, "journal:1: the journal is of another run")
	want := []string{journaled[0] + " pass", goodWrite + " crash", journaled[2] + " pass"}
	out, run := m.run(t, journaled...)
	if out.expect(t, 1, "the whole run went down during this case"); !slices.Equal(statusesOf(run), want) || !run.Complete {
		t.Fatalf("got %q, complete %t", statusesOf(run), run.Complete)
	}
}

func TestAJournalWhoseRunHasEndedStartsAfresh(t *testing.T) {
	m := inFolder(t, "journal", `{"clconform_journal":2,"se`) // cut short by a crash
	args := []string{"run", badRead, "--journal", "journal", "--resume"}
	m.clconform(t, args...).expect(t, 0)
	m.with(knownBug).clconform(t, args...).expect(t, 1)
	m.clconform(t, append(args, goodWrite)...).expect(t, 0, "2 passed")
}

// Release 0.1.0 wrote this journal, but for the name of the device. Its last result was then cut off.
func TestAJournalOfTheFirstReleaseResumes(t *testing.T) {
	m := inFolder(t)
	args := []string{"run", badRead, goodWrite, "--journal", "journal", "--resume"}
	m.clconform(t, args...).expect(t, 0)
	devices := regexp.MustCompile(`"devices":\[.*?\]`)
	old := devices.ReplaceAllLiteralString(machine{}.read(t, filepath.Join(root, "e2e/testdata/schema1/journal")), devices.FindString(m.read(t, "journal")))
	m.write(t, "journal", old)
	m.clconform(t, args...).expect(t, 1, "2 cases: 1 failed, 1 passed")

	m.write(t, "journal", old+`{"end":{"id":"`+goodWrite+`","device":0,"status":"pass","seconds":0.1,"message":"","cts":[]}}`+"\n")
	m.clconform(t, args...).expect(t, 0, "2 passed")
}
