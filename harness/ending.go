package harness

import "github.com/clconform/clconform/harness/result"

// Ending is how a case ended in one process.
type Ending struct {
	Status  result.Status
	Message string        `json:",omitempty"`
	Cause   string        `json:",omitempty"`
	Reason  result.Reason `json:",omitempty"`
	// Damaged means that the driver may be damaged, so the process must run no other case.
	Damaged bool `json:",omitempty"`

	Severity result.Severity `json:",omitempty"`
	Failure  *result.Failure `json:",omitempty"`
	// Notes has all else that the case saw.
	Notes []result.Attempt `json:",omitempty"`
	// Threaded says that the case called the driver from several threads at once.
	Threaded bool `json:",omitempty"`
	// Invalid says that the case made a call that the driver must refuse.
	Invalid bool `json:",omitempty"`
}

func skipped(reason result.Reason, why string) Ending {
	return Ending{Status: result.Skip, Reason: reason, Message: why}
}

// AsAttempt returns the ending as a further record of its case.
func (e Ending) AsAttempt(kind result.AttemptKind) result.Attempt {
	attempt := result.Attempt{Kind: kind, Status: e.Status, Severity: e.Severity, Cause: e.Cause, Failure: e.Failure}
	if e.Failure == nil {
		attempt.Cause = e.Message
	}
	return attempt
}

// With returns the ending of a case in which something more went wrong. Both are kept, and the worse severity counts.
func (e Ending) With(kind result.AttemptKind, more Ending) Ending {
	if !e.Status.Broken() && e.Status != result.Error {
		more.Notes, more.Threaded, more.Invalid = e.Notes, e.Threaded, e.Invalid
		return more
	}
	e.Notes, e.Damaged = append(e.Notes, more.AsAttempt(kind)), e.Damaged || more.Damaged
	if more.Severity.WorseThan(e.Severity) {
		e.Severity = more.Severity
	}
	return e
}

// withAdvice makes the first advisory failure the ending of a case that has no other.
func (e Ending) withAdvice() Ending {
	for i, note := range e.Notes {
		if note.Kind == result.Advice && (e.Status == result.Pass || e.Status == result.Skip) {
			e.Status, e.Reason, e.Message, e.Cause = note.Status, "", note.Failure.String(), note.Cause
			e.Severity, e.Failure, e.Notes = note.Severity, note.Failure, append(e.Notes[:i:i], e.Notes[i+1:]...)
			break
		}
	}
	return e
}
