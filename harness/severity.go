package harness

import (
	"cmp"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness/result"
)

// standing is what the threads of a case have said of its calls, from which a failure gets its severity.
type standing struct {
	invalid, outOfBounds bool   // the program has made such a call
	invalidDoubt         string // the doubt under which it did, which covers any later crash
}

// scope is what one thread has said of its checks.
type scope struct {
	doubt    string          // why they are advisory
	severity result.Severity // given by [T.As]
}

// ifDead returns the severity that a crash or a hang would have now, and the doubt of an advisory one.
// The caller holds the lock.
func (t *T) ifDead() (result.Severity, string) {
	switch doubt := cmp.Or(t.scope.doubt, t.standing.invalidDoubt); {
	case doubt != "":
		return result.Advisory, doubt
	case t.standing.invalid:
		return result.InvalidCallCrashes, ""
	}
	return result.ValidCallFails, ""
}

// restate makes a change, and tells the supervisor what is at stake, as the next call may be the last.
func (t *T) restate(change func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change()
	t.supervisor.AtStake(t.ifDead())
}

// Invalid makes a call that the driver must refuse, and returns its error for [T.Refused].
// From here on, a crash or a hang is that of an invalid program.
func (t *T) Invalid(call func() error) error { return t.invalid(call, false) }

// OutOfBounds is [T.Invalid] for a command or an object that leaves its memory.
func (t *T) OutOfBounds(call func() error) error { return t.invalid(call, true) }

func (t *T) invalid(call func() error, outOfBounds bool) error {
	t.restate(func() { t.standing = standing{true, outOfBounds, t.scope.doubt} })
	return call()
}

// Advisory runs calls and checks that the specification does not clearly demand. Doubt says why not.
// If they fail, the case goes on after f, so that its binding checks are still made.
func (t *T) Advisory(doubt string, f func()) {
	before := t.scope.doubt
	t.AdvisoryFromHere(doubt)
	s := t.catch(f)
	if s == nil && t.stalled.Load() {
		s = t.catch(t.failStalled)
	}
	t.restate(func() { t.scope.doubt = before })
	switch {
	case s == nil:
	case s.status != result.Fail || s.damaging:
		panic(s)
	default:
		t.note(t.ending(s).AsAttempt(result.Advice))
	}
}

// AdvisoryFromHere makes the rest of the case advisory, its clean-up too.
func (t *T) AdvisoryFromHere(doubt string) { t.restate(func() { t.scope.doubt = doubt }) }

// As gives the checks in f a severity, but for [T.Must]. Without it, a check of a value is wrong_query
// if it follows a query for anything but an event's status, and every other check is wrong_data.
func (t *T) As(severity result.Severity, f func()) {
	before := t.scope.severity
	t.scope.severity = severity
	s := t.catch(f)
	t.scope.severity = before
	if s != nil {
		panic(s)
	}
}

// grade gives a failure its severity, by the standing under which it was found. The caller holds the lock.
func (t *T) grade(s *stop) result.Severity {
	switch {
	case t.scope.doubt != "":
		return result.Advisory
	case s.symptom == result.Refused:
		return result.ValidCallFails
	case t.scope.severity != "":
		return t.scope.severity
	case s.symptom == result.Stalled:
		return result.ValidCallFails
	case s.symptom == result.Accepted && t.standing.outOfBounds:
		return result.OutOfBoundsAccepted
	case s.symptom == result.Accepted:
		return result.InvalidCallAccepted
	case s.symptom == result.WrongCode:
		return result.WrongErrorCode
	case s.symptom == result.Crashed:
		return result.ValidCallFails
	case s.symptom != result.WrongBytes && describes(t.lastChecked):
		return result.WrongQuery
	}
	return result.WrongData
}

// describes reports whether a call asks what something is, and not how far a command has come.
func describes(call *cl.Call) bool {
	return call != nil && call.Func.IsQuery && call.Args[1] != cl.InfoEventCommandExecutionStatus
}
