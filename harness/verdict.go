package harness

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness/result"
)

// stop is the panic that ends a case early.
type stop struct {
	status  result.Status
	found   string
	cause   string
	call    *cl.Call // to show in place of the call under test
	refused cl.Error // the code of a call that had to succeed
	want    Expectation
	tainted bool
}

func failure(want Expectation, cause, found string) *stop {
	return &stop{status: result.Fail, want: want, cause: cause, found: found}
}

func refusal(err error) *stop {
	var code cl.Error
	if !errors.As(err, &code) {
		return &stop{status: result.Error, found: err.Error()}
	}
	s := failure(WantStatus{Codes: []cl.Error{cl.Success}}, "", fmt.Sprintf("a valid call gave %v, want CL_SUCCESS", err))
	s.refused = code
	return s
}

func catch(f func()) (s *stop) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case *stop:
			s = reason
		case interface{ Addr() uintptr }: // only the driver hands out addresses that Go does not know
			s = failure(WantSurvival{}, "memory from the driver is not accessible", "memory that the driver handed out cannot be accessed")
			s.tainted = true
		default:
			s = &stop{status: result.Error, found: fmt.Sprintf("a bug in clconform: %v\n%s", reason, debug.Stack()), tainted: true}
		}
	}()
	f()
	return nil
}

var outOfResources = []cl.Error{cl.ErrOutOfResources, cl.ErrOutOfHostMemory, cl.ErrMemObjectAllocationFailure, cl.ErrMapFailure}

func (t *T) judge(f func()) Outcome {
	s := catch(f)
	switch {
	case s == nil:
		return Outcome{Status: result.Pass}
	case s.status == result.Skip:
		return Outcome{Status: result.Skip, Reason: result.Unsupported, Message: s.found}
	case s.status == result.Error:
		return Outcome{Status: result.Error, Message: Labelled("found", s.found), Cause: "a fault of clconform", Tainted: s.tainted}
	case t.scarce && slices.Contains(outOfResources, s.refused):
		return Outcome{Status: result.Skip, Reason: result.Resources, Message: fmt.Sprintf("an allocation above 64 MiB gave %v", s.refused)}
	}
	t.mu.Lock()
	if s.refused != cl.Success {
		s.call = cmp.Or(s.call, t.lastRefused)
		s.cause = fmt.Sprintf("%s gave %v", s.call.Func.Name, s.refused)
		s.want = WantStatus{s.call, []cl.Error{cl.Success}}
	}
	call := cmp.Or(s.call, t.lastOfRule, t.last)
	t.mu.Unlock()
	t.session.recorder.Failed(s.want)

	lines := []string{Labelled("rule", t.rule.String())}
	if call != nil {
		lines = append(lines, Labelled("call", call.String()))
	}
	lines = append(lines, Labelled("found", s.found))
	return Outcome{Status: result.Fail, Message: strings.Join(lines, "\n"), Cause: s.cause, Tainted: s.tainted || t.stalled.Load()}
}

// Labelled formats one entry of a failure's message.
func Labelled(label, text string) string {
	return fmt.Sprintf("%-7s%s", label, strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n       "))
}
