package e2e

import (
	"encoding/json"
	"maps"
	"os"
	"strings"
	"testing"
)

func (m machine) expectCTS(t *testing.T, name, program string, want map[string]string) {
	t.Helper()
	var got struct {
		Cmd     string
		Results map[string]string
	}
	if err := json.Unmarshal([]byte(m.read(t, name)), &got); err != nil || got.Cmd != program || !maps.Equal(got.Results, want) {
		t.Errorf("%s has %+v (%v), want %s with %v", name, got, err, program, want)
	}
}

func TestACTSNameMaySayItsProgram(t *testing.T) {
	m := inFolder(t)
	want := m.clconform(t, "list", "images/fill/type=3d", "images/fill_format/type=3d").expect(t, 0).stdout
	for _, name := range []string{"clFillImage:3D", "test_cl_fill_images:3d", "CL_FILL_IMAGES:3D"} {
		if got := m.clconform(t, "list", name).expect(t, 0).stdout; got != want {
			t.Errorf("%s selects:\n%s", name, got)
		}
	}
	m.clconform(t, "list", "clFillImage:").expect(t, 0, want[:strings.Index(want, "\n")], "images/fill/type=2d/")
	m.clconform(t, "list", "buffers:buffer_read_int").expect(t, 0, badRead)
	m.clconform(t, "list", "3D").expect(t, 2, "say which: clCopyImage:3D, clFillImage:3D")
	m.clconform(t, "list", "queue_priority").expect(t, 2, "no case covers queue_priority of the CTS's test_basic: ")
	m.clconform(t, "list", "events:event_flsh").expect(t, 2, "did you mean events:event_flush?")
	m.clconform(t, "list", "--as-of", "0.1.0", "event_flush").expect(t, 2, "no case of release 0.1.0")
}

func TestEachCTSProgramGetsItsJSON(t *testing.T) {
	m := inFolder(t, "baseline", "api:multi_queue_flush_on_release,Fail\n").with("released_queue_drops_waiters")
	failed, passed := map[string]string{"multi_queue_flush_on_release": "fail"}, map[string]string{"userevents_multithreaded": "pass"}
	// The last pattern has only a part of the cases of another test.
	args := []string{"run", "multi_queue_flush_on_release", "userevents_multithreaded", "context/user_event_status", "--baseline", "baseline"}
	m.clconform(t, append(args, "--json", "results", "--cts-json", "{program}.json")...).expect(t, 0)
	m.expectCTS(t, "test_api.json", "test_api", failed)
	m.expectCTS(t, "test_events.json", "test_events", passed)

	m.clconform(t, "report", "results", "--cts-json", "one.json").expect(t, 1, "one.json: it has room only for test_api; put {program} in the path")
	m.clconform(t, "report", "results", "events:", "--cts-json", "one.json").expect(t, 0)
	m.expectCTS(t, "one.json", "test_events", passed)

	m.clconform(t, "report", "results", "context/user_event_status", "--cts-json", "none-{program}").expect(t, 0, "no test of the CTS")
	if _, err := os.Stat(m.path("none-test_buffers")); err == nil {
		t.Error("a program without results got a file")
	}
}
