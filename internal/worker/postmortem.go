package worker

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
)

// The Go runtime catches a fatal signal in a driver call, reports it and exits with status 2.
var (
	goSignalReport = regexp.MustCompile(`(SIG[A-Z]+): [^\n]*\nPC=0x|fatal error: [^\n]*\n\[signal (SIG[A-Z]+)`)
	goPanicReport  = regexp.MustCompile(`(?m)^panic: `)
)

// postMortem says how a stopped worker came to its end.
func (w *Worker) postMortem(why error, timeout time.Duration) (ending harness.Ending) {
	output := w.output.end()
	call, inFlight := w.last.lastCall()
	f := &result.Failure{Symptom: result.Hung, Got: "still running"}
	ending.Status, ending.Failure, ending.Damaged = result.Timeout, f, true
	ending.Severity, f.Doubt = w.last.stake()
	how := fmt.Sprintf("still running after %v", timeout)
	if errors.Is(why, errDied) {
		how = "stopped answering"
		if w.process != nil && w.awaitExit(time.Second) {
			how = describeExit(w.process.ProcessState)
		}
		ending.Status, f.Symptom, f.Backtrace = result.Crash, result.Crashed, w.last.trap.backtrace(w.memoryMap)
		if m := goSignalReport.FindStringSubmatchIndex(output); m != nil {
			how = "killed by " + string(goSignalReport.ExpandString(nil, "$1$2", output, m))
			output = output[:m[0]]
		} else if !inFlight && how == "exited with status 2" && goPanicReport.MatchString(output) {
			ending.Status, ending.Severity = result.Error, ""
		} else if signal := w.last.trap.signal; signal != 0 {
			how = describeSignal(int(signal)) // a driver's own handler, or a wrapper, may have ended the process otherwise
		}
		f.Got = how
	}
	where := ""
	if call != nil {
		f.Function, f.Call, where = call.Func.Name, call.String(), ", after "+call.Func.Name
		if inFlight {
			where = ", in " + call.Func.Name
		}
	}
	f.Found, f.Output = "the worker: "+how+where, lastLines(output)
	ending.Cause, ending.Message = f.Got+where, f.String()
	ending.Invalid = ending.Severity == result.InvalidCallCrashes
	if ending.Status == result.Error {
		ending.Failure = nil
	}
	return ending
}

func lastLines(output string) string {
	const mostBytes, mostLines = 800, 8
	lines := strings.Split(strings.TrimSpace(output[max(0, len(output)-mostBytes):]), "\n")
	return strings.ToValidUTF8(strings.Join(lines[max(0, len(lines)-mostLines):], "\n"), "\uFFFD")
}
