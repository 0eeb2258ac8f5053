package result

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clconform/clconform/internal/words"
)

// AttemptKind says what a further record of a case is.
type AttemptKind string

// The kinds.
const (
	// Hurried is a run that gave a slow driver too little time to make its check, and was repeated with more.
	Hurried AttemptKind = "hurried"
	// Advice is an advisory check that failed in a case that went on.
	Advice AttemptKind = "advice"
	// OtherThread is a failure on another of the case's threads.
	OtherThread AttemptKind = "other_thread"
	// CleanUp is what went wrong while the case's objects were released, after it had failed.
	CleanUp AttemptKind = "clean_up"
	// ForbiddenOutput is a match of --fail-on-output in a case that failed anyway.
	ForbiddenOutput AttemptKind = "forbidden_output"
	// Starved is the failure of a case that became an error, as the machine was short of memory or disk.
	Starved AttemptKind = "starved"
	// Late is a run that ended after a limit on failures had been reached, and so is not counted.
	Late AttemptKind = "late"
	// Alone is a run as the first case of a new worker.
	Alone AttemptKind = "alone"
	// InWake is a first run that ended otherwise than the one that counts, in a worker that an earlier
	// case had found to misplace bytes, and so most likely in damaged memory.
	InWake AttemptKind = "in_wake"
	// Repeat is a further run that --cases asked for.
	Repeat AttemptKind = "repeat"
	// Elsewhere is a run in another worker, after other cases than the first time.
	Elsewhere AttemptKind = "elsewhere"
	// Replay is a run after the cases that its first worker had run. It is not_run if there was no time for it.
	Replay AttemptKind = "replay"
)

// Attempt is a further record of a case: another run of it, or something more that its first run saw.
type Attempt struct {
	Kind     AttemptKind `json:"kind"`
	Status   Status      `json:"status"`
	Severity Severity    `json:"severity,omitempty"`
	Cause    string      `json:"cause,omitempty"`
	// Failure is left out if the attempt has the cause that the case has.
	Failure *Failure `json:"failure,omitempty"`
}

// Flaked reports whether reruns showed a case both to break a rule and to pass. A failure that
// comes back with its history is no flake, and neither is one whose history could not be replayed.
func (c *Case) Flaked() bool {
	if c.Status == Pass {
		return slices.ContainsFunc(c.Retries, Status.Broken) || slices.ContainsFunc(c.Attempts, func(a Attempt) bool { return a.Kind == InWake })
	}
	notReplayed := func(a Attempt) bool { return a.Kind == Replay && a.Status == NotRun }
	return c.Status.Broken() && slices.Contains(c.Retries, Pass) && len(c.After) == 0 && !slices.ContainsFunc(c.Attempts, notReplayed)
}

// Text renders all that is known of a case: its failure, its other attempts and its history.
// It is the Message of a case that has no Failure.
func (c *Case) Text() string {
	if c.Failure == nil {
		return c.Message
	}
	lines := []string{c.Failure.String()}
	for _, attempt := range c.Attempts {
		if line := attempt.line(c); line != "" && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	if n := len(c.After); n > 0 {
		const mostNamed = 5
		named := strings.Join(c.After[:min(n, mostNamed)], "\n")
		if n > mostNamed {
			named += "\nand " + words.Count(n-mostNamed, "more case")
		}
		lines = append(lines, Labelled("after", named))
	}
	return strings.Join(lines, "\n")
}

func (a Attempt) line(c *Case) string {
	found := a.Cause
	if a.Failure != nil {
		found = strings.TrimSpace(a.Failure.Found + "\n" + a.Failure.Output)
	}
	switch a.Kind {
	case Advice:
		return Labelled("advice", found)
	case OtherThread:
		return Labelled("thread", found)
	case ForbiddenOutput:
		return Labelled("then", found)
	case CleanUp:
		return Labelled("then", fmt.Sprintf("the clean-up went wrong too (%s): %s", a.Status, found))
	case InWake:
		return Labelled("first", a.sequel(&Case{}, "in a worker that an earlier failure may have damaged: "+a.Cause))
	case Alone:
		return Labelled("alone", a.sequel(c, "in a new worker"))
	case Elsewhere:
		if a.Status != c.Status {
			return Labelled("rerun", a.sequel(c, "in another worker"))
		}
	case Replay:
		switch {
		case a.Status == NotRun:
			return Labelled("replay", "the cases before it were not replayed: "+a.Cause)
		case len(c.After) == 0:
			return Labelled("replay", "the cases before it do not bring it back each time: suspect a race or a device reset")
		}
	}
	return ""
}

func (a Attempt) sequel(c *Case, where string) string {
	verb := map[Status]string{Pass: "passed", Fail: "failed", Crash: "crashed", Timeout: "timed out", Skip: "was skipped"}[a.Status]
	switch {
	case verb == "":
		return fmt.Sprintf("it got no verdict %s: %s", where, a.Cause)
	case a.Status == c.Status:
		return fmt.Sprintf("it %s again %s", verb, where)
	}
	return fmt.Sprintf("it %s %s", verb, where)
}
