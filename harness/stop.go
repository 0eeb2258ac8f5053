package harness

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness/result"
)

// stop is the panic that ends a case early.
type stop struct {
	status   result.Status
	reason   result.Reason
	symptom  result.Symptom
	found    string
	cause    string
	call     *cl.Call // to show in place of the call under test
	refused  cl.Error // the code of a call that had to succeed
	want     Expectation
	damaging bool // the driver may be damaged, so the process must run no other case

	subject, wanted, got string // see result.Failure

	// The catch nearest to the check fills these in.
	severity result.Severity
	doubt    string
}

func failure(want Expectation, cause, found string) *stop {
	s := &stop{status: result.Fail, symptom: result.Misbehaved, want: want, cause: cause, found: found}
	if _, ofBytes := want.(WantBytes); ofBytes {
		s.symptom = result.WrongBytes
	}
	return s
}

func refusal(err error) *stop {
	var code cl.Error
	switch {
	case errors.Is(err, cl.ErrAnswerTooLarge):
		return failure(nil, withoutDigits(err.Error()), err.Error())
	case !errors.As(err, &code):
		return &stop{status: result.Error, found: err.Error()}
	}
	s := failure(nil, "", fmt.Sprintf("a valid call gave %v, want CL_SUCCESS", err))
	s.symptom, s.refused, s.wanted, s.got = result.Refused, code, "CL_SUCCESS", code.Error()
	return s
}

// catch runs f, and returns what stopped it, if anything did.
func catch(f func()) (s *stop) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case *stop:
			s = reason
		case interface{ Addr() uintptr }: // only the driver hands out addresses that Go does not know
			s = failure(WantSurvival{}, "memory from the driver is not accessible", "memory that the driver handed out cannot be accessed")
			s.symptom, s.damaging = result.Crashed, true
		default:
			s = &stop{status: result.Error, found: fmt.Sprintf("a bug in clconform: %v\n%s", reason, debug.Stack()), damaging: true}
		}
	}()
	f()
	return nil
}

var outOfResources = []cl.Error{cl.ErrOutOfResources, cl.ErrOutOfHostMemory, cl.ErrMemObjectAllocationFailure, cl.ErrMapFailure}

// catch also completes a failure with what the case knows at that moment.
func (t *T) catch(f func()) *stop {
	s := catch(f)
	if s == nil || s.status != result.Fail || s.severity != "" {
		return s
	}
	if t.mayRunOut && slices.Contains(outOfResources, s.refused) {
		return &stop{status: result.Skip, reason: result.Resources, found: fmt.Sprintf("an allocation above 64 MiB gave %v", s.refused)}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if s.symptom == result.Refused && s.cause == "" {
		s.call = cmp.Or(s.call, t.lastRefused)
		s.cause = fmt.Sprintf("%s gave %v", s.call.Func.Name, s.refused)
		s.want = WantStatus{s.call, []cl.Error{cl.Success}}
	}
	if t.stalled.Load() {
		s.symptom, s.damaging = result.Stalled, true
	}
	s.severity, s.doubt = t.grade(s), t.scope.doubt
	if s.severity == result.WrongQuery && s.symptom == result.WrongValue && describes(t.lastChecked) {
		s.call = cmp.Or(s.call, t.lastChecked)
	}
	s.call = cmp.Or(s.call, t.lastOfRule, t.last)
	return s
}

// failStalled is for a case that went on as if nothing had happened after [T.Eventually] gave up.
func (t *T) failStalled() { t.Failf("what the case was waiting for never happened") }

// worstFirst orders failures by severity, then errors, then skips.
func worstFirst(a, b *stop) int {
	statuses := []result.Status{result.Fail, result.Error, result.Skip}
	return cmp.Or(
		cmp.Compare(slices.Index(statuses, a.status), slices.Index(statuses, b.status)),
		cmp.Compare(slices.Index(result.Severities, a.severity), slices.Index(result.Severities, b.severity)))
}

// ending says what a stop, or none, means.
func (t *T) ending(s *stop) Ending {
	switch {
	case s == nil:
		return Ending{Status: result.Pass}
	case s.status == result.Skip:
		return skipped(cmp.Or(s.reason, result.Unsupported), s.found)
	case s.status == result.Error:
		return Ending{Status: result.Error, Message: Labelled("found", s.found), Cause: "a fault of clconform", Damaged: s.damaging}
	}
	t.recordFailure(s.want, s.cause)
	f := &result.Failure{Symptom: s.symptom, Rule: t.Rule(), Subject: s.subject, Want: s.wanted, Got: s.got, Found: s.found, Doubt: s.doubt}
	if s.call != nil {
		f.Function, f.Call = s.call.Func.Name, s.call.String()
	}
	if s.severity == result.WrongData || s.symptom == result.WrongBytes {
		t.mu.Lock()
		f.Commands = slices.Clone(t.commands)
		t.mu.Unlock()
	}
	return Ending{Status: result.Fail, Message: f.String(), Cause: s.cause, Damaged: s.damaging, Severity: s.severity, Failure: f}
}

// Labelled formats one entry of a failure's message.
func Labelled(label, text string) string { return result.Labelled(label, text) }
