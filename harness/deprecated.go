package harness

import (
	"time"

	"github.com/clconform/clconform/harness/result"
)

// Gate is the former name of [Latch].
//
// Deprecated: use [Latch].
type Gate = Latch

// Gate makes a closed latch.
//
// Deprecated: use [T.Latch].
func (t *T) Gate() *Latch { return t.Latch() }

// Aside runs set-up or checking code.
//
// Deprecated: use [T.Helper].
func (t *T) Aside(f func()) { t.Helper(f) }

// UseDoomedContext gives a case that fails an event a context of its own.
//
// Deprecated: use [T.UseDisposableContext].
func (t *T) UseDoomedContext() { t.UseDisposableContext() }

// Astray fails a case whose data never arrived.
//
// Deprecated: use [T.Misplaced].
func (t *T) Astray(got, want []byte, format string, args ...any) {
	t.Misplaced(got, want, format, args...)
}

// Outcome is the verdict on a case. Doubtful is never set.
//
// Deprecated: use [Ending].
type Outcome struct {
	Status   result.Status
	Message  string        `json:",omitempty"`
	Cause    string        `json:",omitempty"`
	Reason   result.Reason `json:",omitempty"`
	Tainted  bool          `json:",omitempty"`
	Doubtful bool          `json:",omitempty"`
}

func outcomeOf(e Ending) Outcome {
	return Outcome{Status: e.Status, Message: e.Message, Cause: e.Cause, Reason: e.Reason, Tainted: e.Damaged}
}

// Run runs a case with the default patience. Settled gets the verdict ahead of a clean-up that may go wrong.
//
// Deprecated: use [Session.RunCase].
func (s *Session) Run(c Case, settled func(Outcome)) Outcome {
	return outcomeOf(s.RunCase(c, settledOnly(settled)))
}

type settledOnly func(Outcome)

func (settledOnly) Patience(result.Status, result.Severity) time.Duration { return DefaultPatience }

func (settledOnly) AtStake(result.Severity, string) {}
func (settledOnly) Noted(result.Attempt)            {}
func (settledOnly) Waiting(bool)                    {}
func (f settledOnly) Settled(e Ending)              { f(outcomeOf(e)) }
