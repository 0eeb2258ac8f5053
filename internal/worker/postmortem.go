package worker

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
)

// tail keeps the end of what a worker prints.
type tail struct {
	mu   sync.Mutex
	data []byte
}

func (t *tail) Write(data []byte) (int, error) {
	const keep = 16 << 10 // room for the Go runtime's report after the driver's last words
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.data = append(t.data, data...); len(t.data) > 2*keep {
		t.data = t.data[:copy(t.data, t.data[len(t.data)-keep:])]
	}
	return len(data), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.data)
}

// The Go runtime catches a fatal signal in a driver call, reports it and exits with status 2.
var (
	goSignalReport = regexp.MustCompile(`(SIG[A-Z]+): [^\n]*\nPC=0x|fatal error: [^\n]*\n\[signal (SIG[A-Z]+)`)
	goPanicReport  = regexp.MustCompile(`(?m)^panic: `)
)

// postMortem says how a stopped worker came to its end.
func (w *Worker) postMortem(why error, timeout time.Duration) harness.Outcome {
	outcome, output := harness.Outcome{Status: result.Timeout}, w.output.String()
	end := fmt.Sprintf("still running after %v", timeout)
	if errors.Is(why, errDied) {
		outcome.Status, end = result.Crash, "stopped answering"
		if w.awaitExit(time.Second) {
			end = describeExit(w.process.ProcessState)
		}
		if m := goSignalReport.FindStringSubmatchIndex(output); m != nil {
			end = "killed by " + string(goSignalReport.ExpandString(nil, "$1$2", output, m))
			output = output[:m[0]]
		} else if !w.inFlight && end == "exited with status 2" && goPanicReport.MatchString(output) {
			outcome.Status = result.Error
		}
	}
	var lines []string
	outcome.Cause = end
	if w.lastCall != nil {
		where := "after"
		if w.inFlight {
			where = "in"
		}
		outcome.Cause = fmt.Sprintf("%s, %s %s", end, where, w.lastCall.Func.Name)
		lines = append(lines, harness.Labelled("call", w.lastCall.String()))
	}
	lines = append(lines, harness.Labelled("found", "the worker: "+outcome.Cause))
	if last := lastLines(output); last != "" {
		lines = append(lines, harness.Labelled("output", last))
	}
	outcome.Message = strings.Join(lines, "\n")
	return outcome
}

func lastLines(output string) string {
	const mostBytes, mostLines = 800, 8
	lines := strings.Split(strings.TrimSpace(output[max(0, len(output)-mostBytes):]), "\n")
	return strings.ToValidUTF8(strings.Join(lines[max(0, len(lines)-mostLines):], "\n"), "\uFFFD")
}
