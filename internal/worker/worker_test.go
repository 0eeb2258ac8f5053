package worker

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
)

// The workers are this test's own binary, on a real driver, with these cases.
var behaviours = map[string]func(*harness.T){
	"pass":  func(t *harness.T) { t.Must(t.Queue().Finish()) },
	"fail":  func(t *harness.T) { t.Failf("no") },
	"hang":  func(*harness.T) { time.Sleep(time.Hour) },
	"print": func(*harness.T) { fmt.Println("one\nassertion failed") },
	"stray": func(t *harness.T) { t.Compare("it", []byte{1}, []byte{2}) },
	"mark":  func(t *harness.T) { t.Must(os.WriteFile(os.Getenv("MARK"), nil, 0o666)) },
	"invalid_exit": func(t *harness.T) {
		t.Advisory("doubt", func() { t.Failf("advice") })
		_ = t.Invalid(func() error { os.Exit(0); return nil })
	},
	"slow_calls": func(t *harness.T) {
		for range 30 {
			t.Must(t.Queue().Finish())
			time.Sleep(50 * time.Millisecond)
		}
	},
	"long_wait": func(t *harness.T) {
		began := time.Now()
		t.Eventually(func() bool { return time.Since(began) > 1500*time.Millisecond })
	},
}

func find(job Job) (harness.Case, error) {
	return harness.Find([]*harness.Suite{{Name: "s", Tests: []harness.Test{{Name: job.ID, Run: behaviours[job.ID]}}}}, "s/"+job.ID)
}

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == Command {
		panic(Serve(os.Args[2:], find))
	}
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

func startWith(t *testing.T, launch Launch, setup Setup, ids ...string) *Worker {
	t.Helper()
	launch.Libraries = []string{"libpocl.so.2"}
	driver, err := Discover(t.Context(), launch)
	if err != nil || len(driver.Devices) == 0 {
		t.Fatalf(`PoCL does not start, and "make test" installs it: %v %+v`, err, driver)
	}
	w, err := driver.Worker(t.Context(), setup)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Stop)
	for _, id := range ids {
		w.Send(Job{ID: id})
	}
	return w
}

func TestAnswersComeInOrderUntilTheWorkerDies(t *testing.T) {
	w := startWith(t, Launch{}, Setup{}, "pass", "fail", "pass", "invalid_exit")
	var last Answer
	for _, want := range []result.Status{result.Pass, result.Fail, result.Pass, result.Crash} {
		if last = w.Await(t.Context(), time.Minute); last.Status != want || w.Stopped() != (want == result.Crash) {
			t.Fatalf("got %s, want %s\n%s", last.Status, want, last.Message)
		}
	}
	if last.Severity != result.InvalidCallCrashes || len(last.Notes) != 1 || last.Notes[0].Kind != result.Advice {
		t.Errorf("the crash is %s, with %v", last.Severity, last.Notes)
	}
}

func TestAWorkerRunsNothingPastANewFailure(t *testing.T) {
	mark := t.TempDir() + "/mark"
	t.Setenv("MARK", mark)
	w := startWith(t, Launch{}, Setup{}, "fail", "mark")
	w.Await(t.Context(), time.Minute)
	time.Sleep(100 * time.Millisecond)
	if _, err := os.Stat(mark); err == nil {
		t.Error("the next case ran before it was awaited")
	}
	w.Await(t.Context(), time.Minute)
	if _, err := os.Stat(mark); err != nil {
		t.Error(err)
	}
}

func TestWhatCountsTowardsADeadline(t *testing.T) {
	for _, c := range []struct {
		id   string
		soft bool
		want result.Status
	}{{"hang", true, result.Timeout}, {"slow_calls", false, result.Timeout}, {"slow_calls", true, result.Pass}, {"long_wait", false, result.Pass}} {
		t.Run(fmt.Sprint(c.id, c.soft), func(t *testing.T) {
			t.Parallel()
			if got := startWith(t, Launch{}, Setup{SoftDeadline: c.soft}, c.id).Await(t.Context(), time.Second); got.Status != c.want {
				t.Errorf("got %s, want %s", got.Status, c.want)
			}
		})
	}
}

func TestAWorkerEndsSoonAfterWrongBytes(t *testing.T) {
	w := startWith(t, Launch{}, Setup{}, append([]string{"pass", "stray"}, slices.Repeat([]string{"pass"}, wakeLength)...)...)
	for n := range 2 + wakeLength {
		if answer := w.Await(t.Context(), time.Minute); answer.InWake != (n >= 2) || w.Stopped() != (n == 1+wakeLength) {
			t.Fatalf("case %d: in the wake %v, stopped %v", n, answer.InWake, w.Stopped())
		}
	}
}

func TestOutputBelongsToTheCaseThatPrintedIt(t *testing.T) {
	w := startWith(t, Launch{KeepOutput: true, ForbiddenOutput: regexp.MustCompile("assert")}, Setup{}, "pass", "print", "pass")
	for _, want := range []string{"", "one\nassertion failed\n", ""} {
		if got := w.Await(t.Context(), time.Minute); string(got.Output) != want || got.Status.Broken() != (want != "") {
			t.Errorf("%s with %q, want %q", got.Status, got.Output, want)
		}
	}
}

func TestOutputSplitsAlikeHoweverItArrives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var o output
		o.splitByCase(nil)
		texts := rapid.SliceOfN(rapid.String(), 1, 20).Draw(t, "texts")
		for piece := range slices.Chunk([]byte("loading"+o.marker+strings.Join(texts, o.marker)+o.marker), rapid.IntRange(1, 64).Draw(t, "piece")) {
			_, _ = o.Write(piece)
		}
		for _, want := range texts {
			if got := string(o.ofCase(true).rest); got != want {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
	})
}
