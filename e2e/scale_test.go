package e2e

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/joshdk/go-junit"

	"github.com/clconform/clconform/harness/result"
)

// madeUpCase is shaped like a real one: 200 tests, of which 25 have a type and the rest long IDs.
func madeUpCase(n int, failed bool) result.Case {
	types := strings.Fields("char uchar2 short3 ushort4 int8 uint16 long ulong2 half4 float double8 struct")
	flags := strings.Fields("none alloc_host_ptr copy_host_ptr alloc_copy_host_ptr use_host_ptr")
	test, within := n/10%200, n%10+n/2000*10
	first := "range=across_word/object=sub_middle/ptr=odd/blocking=no/wait=gate_last"
	if test < 25 {
		first = "type=" + types[within%len(types)]
	}
	c := result.Case{Status: result.Pass, Seconds: 0.000412}
	c.ID = fmt.Sprintf("%s/copy_in_way_%d/%s/flags=%s/n=%d", []string{"buffers", "images", "context"}[test/70], test, first, flags[within%len(flags)], n)
	if failed {
		c.Status, c.Cause = result.Fail, fmt.Sprint("host memory differs: in place ", within%3, " of ", test%20)
		c.Severity, c.Failure = result.WrongData, &result.Failure{
			Symptom: result.WrongBytes, Function: fmt.Sprint("clEnqueueCopyInWay", test%20), Subject: "host memory",
			Rule: result.Rule{
				Call: "clEnqueueReadBuffer", Text: "waits for its wait list, copies [offset, offset+size) to the host, and changes nothing else",
				Spec: "https://registry.khronos.org/OpenCL/specs/unified/html/OpenCL_API.html#clEnqueueReadBuffer", Section: "5.2.2", Since: "1.0",
			},
			Call:     fmt.Sprintf("clEnqueueReadBuffer(blocking_read=false, offset=%d, size=68, num_events_in_wait_list=3) = CL_SUCCESS", n),
			Commands: []string{"clEnqueueWriteBuffer", "clEnqueueReadBuffer"},
			Found: fmt.Sprintf(`66 of 68 bytes of host memory differ, within [%d, %d): inside the range
want  [19 8b 0f 1b 3b 05 7b d0 a6 ed 32 c9] 0a 11 86 2d
got   [64 0f 7c 8b c7 0b 67 fc 26 10 0f d5] 9c 36 bd a7`, n, n+68),
		}
		c.Message = c.Text()
	}
	return c
}

// madeUpRun writes the shards of a run that is larger than a test has time to make, and returns their names.
// It holds no case in memory, since a child's peak memory starts at that of its parent.
func (m machine) madeUpRun(t testing.TB, cases, failEvery, shards int) (names []string) {
	t.Helper()
	for k := 1; k <= shards; k++ {
		names = append(names, fmt.Sprintf("%d-of-%d.json", k, shards))
		file, err := os.Create(m.path(names[k-1]))
		if err != nil {
			t.Fatal(err)
		}
		w := bufio.NewWriter(file)
		fmt.Fprintf(w, `{"schema": 1, "complete": true, "selection": {"shard": "%d/%d"}, "devices": [{"name": "GPU", "slug": "GPU"}], "cases": [`, k, shards)
		for n := k - 1; n < cases && err == nil; n += shards {
			if n >= shards {
				fmt.Fprint(w, ",")
			}
			err = json.NewEncoder(w).Encode(madeUpCase(n, n%failEvery == 0))
		}
		fmt.Fprintln(w, "]}")
		if err := errors.Join(err, w.Flush(), file.Close()); err != nil {
			t.Fatal(err)
		}
	}
	return names
}

func TestReportsStayUnderTheirLimitsWhenEveryCaseFails(t *testing.T) {
	const cases = 40_000
	m := inFolder(t)
	m.clconform(t, "report", m.madeUpRun(t, cases, 1, 1)[0], "--junit", "r.xml", "--markdown", "r.md").expect(t, 1)
	if xml, markdown := len(m.read(t, "r.xml")), len(m.read(t, "r.md")); xml >= 30_000_000 || markdown >= 1_000_000 {
		t.Errorf("JUnit has %d bytes, and Markdown %d", xml, markdown)
	}
	failed := 0
	for _, c := range m.readJUnit(t, "r.xml") {
		if c.Status == junit.StatusFailed && c.Message != "" {
			failed++
		}
	}
	if failed != cases {
		t.Errorf("JUnit has %d of the %d failures", failed, cases)
	}
}

func TestTwoThousandFailuresFitTwoScreens(t *testing.T) {
	m := inFolder(t)
	out := m.clconform(t, "report", m.madeUpRun(t, 20_000, 10, 1)[0]).expect(t, 1, "20,000 cases: 2,000 failed")
	rows := 0
	for line := range strings.SplitSeq(out.stdout, "\n") {
		if rows += 1 + (len(line)-1)/100; len(line) > 100 && !strings.HasPrefix(line, "  rerun ") {
			t.Errorf("too wide: %s", line)
		}
	}
	if rows > 120 {
		t.Errorf("%d rows:\n%s", rows, out.stdout)
	}
}

// BenchmarkSavedResults reports the time and the peak memory of the commands that read results.
func BenchmarkSavedResults(b *testing.B) {
	for _, size := range []struct{ cases, failEvery int }{{250_000, 10}, {1_000_000, 10}, {1_000_000, 1}} {
		b.Run(fmt.Sprintf("cases=%d/failed=%d", size.cases, size.cases/size.failEvery), func(b *testing.B) {
			m := inFolder(b, "known.csv", "buffers/,Fail\nimages/*/flags=none/*,Fail\n")
			whole := m.madeUpRun(b, size.cases, size.failEvery, 1)[0]
			for _, c := range []struct {
				name string
				args []string
			}{
				{"merge", append([]string{"merge", "--json", "merged.json"}, m.madeUpRun(b, size.cases, size.failEvery, 4)...)},
				{"diff", []string{"diff", whole, whole}},
				{"report", append([]string{"report", whole, "--baseline", "known.csv"}, everyReport("r")...)},
			} {
				b.Run(c.name, func(b *testing.B) {
					for b.Loop() {
						cmd := exec.Command(binary, c.args...)
						cmd.Dir = m.dir
						if output, err := cmd.CombinedOutput(); err != nil && cmd.ProcessState.ExitCode() != 1 {
							b.Fatalf("%v\n%s", err, output)
						}
						b.ReportMetric(float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MiB")
						b.ReportMetric((cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), "cpu-s")
					}
				})
			}
		})
	}
}
