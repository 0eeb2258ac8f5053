package harness

import "github.com/clconform/clconform/harness/result"

// standing is what a case has said of its calls and checks, from which a failure gets its severity.
type standing struct {
	invalid, outOfBounds bool            // the program has made such a call
	doubt                string          // why the checks are advisory
	severity             result.Severity // given by [T.As]
}

// Invalid makes a call that the driver must refuse, and returns its error for [T.Refused].
// From here on, a crash or a hang is that of an invalid program.
func (t *T) Invalid(call func() error) error {
	t.standing.invalid = true
	return call()
}

// OutOfBounds is [T.Invalid] for a command or an object that leaves its memory.
func (t *T) OutOfBounds(call func() error) error {
	t.standing.outOfBounds = true
	return t.Invalid(call)
}

// Advisory runs calls and checks that the specification does not clearly demand. Doubt says why not.
// If they fail, the case goes on after f, so that its binding checks are still made.
func (t *T) Advisory(doubt string, f func()) {
	t.standing.doubt = doubt
	f()
}

// AdvisoryFromHere makes the rest of the case advisory, its clean-up too.
func (t *T) AdvisoryFromHere(doubt string) { t.standing.doubt = doubt }

// As gives the checks in f a severity. Without it, a check is wrong_query if it follows a query
// for anything but an event's status, and otherwise wrong_data.
func (t *T) As(severity result.Severity, f func()) {
	t.standing.severity = severity
	f()
}
