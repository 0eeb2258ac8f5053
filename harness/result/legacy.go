package result

import (
	"regexp"
	"slices"
	"strings"
)

// What the first line under "found" looks like in the messages of clconform 0.1.0.
var (
	legacyRefused  = regexp.MustCompile(`^a valid call gave (.*), want (CL_SUCCESS)$`)
	legacyCode     = regexp.MustCompile(`^(CL_\w+|-?\d+), want (CL_.*)$`)
	legacyBytes    = regexp.MustCompile(`^\d+ of \d+ (?:(?:bytes|pixels) of (.*?) differ|.* are wrong)`)
	legacyValue    = regexp.MustCompile(`^(.*?) is (.*), want (.*)$`)
	legacyWorker   = regexp.MustCompile(`^the worker: (.*?)(?:, in (cl\w+))?$`)
	legacyFunction = regexp.MustCompile(`^cl\w+`)
)

// recoverFailure turns the Message of a broken case that 0.1.0 wrote back into data.
func (c *Case) recoverFailure() {
	entries := labelledEntries(c.Message)
	if entries["found"] == "" {
		return
	}
	f := &Failure{Symptom: Misbehaved, Call: entries["call"], Found: entries["found"], Output: entries["output"]}
	f.Rule.Call, f.Rule.Text, _ = strings.Cut(entries["rule"], " ")
	f.Function = legacyFunction.FindString(f.Call)
	f.readFound(c.Status)
	if alone := entries["alone"]; strings.HasPrefix(alone, "it crashed again") {
		c.Attempts = append(c.Attempts, Attempt{Kind: Alone, Status: Crash})
	}
	c.Failure = f
	if worst, mildest := c.SeverityRange(); worst == mildest {
		c.Severity = worst
	}
}

func labelledEntries(message string) map[string]string {
	const labelWidth = 7
	entries, label := map[string]string{}, ""
	for line := range strings.SplitSeq(message, "\n") {
		start, text := line[:min(len(line), labelWidth)], line[min(len(line), labelWidth):]
		if start = strings.TrimSpace(start); start != "" {
			label, entries[start] = start, strings.Clone(text) // so that the message can be dropped
		} else {
			entries[label] += "\n" + text
		}
		if len(entries[label]) > 16<<10 {
			break
		}
	}
	return entries
}

func (f *Failure) readFound(status Status) {
	line, _, _ := strings.Cut(f.Found, "\n")
	var parts []string
	matches := func(form *regexp.Regexp) bool {
		parts = form.FindStringSubmatch(line)
		return parts != nil
	}
	switch {
	case status != Fail:
		f.Symptom = map[Status]Symptom{Crash: Crashed, Timeout: Hung}[status]
		if matches(legacyWorker) {
			f.Got = parts[1]
		}
	case matches(legacyRefused):
		f.Symptom, f.Got, f.Want = Refused, parts[1], parts[2]
	case line == "the call returned an object, want NULL":
		f.Symptom = Accepted
	case line == "the call was refused, but stored an event", strings.HasSuffix(line, "came with a result that is not NULL"):
		f.Symptom = WrongCode
	case matches(legacyCode):
		if f.Symptom, f.Got, f.Want = WrongCode, parts[1], parts[2]; f.Got == "CL_SUCCESS" {
			f.Symptom = Accepted
		}
	case matches(legacyBytes):
		f.Symptom, f.Subject = WrongBytes, parts[1]
	case matches(legacyValue):
		f.Symptom, f.Subject, f.Got, f.Want = WrongValue, parts[1], parts[2], parts[3]
	}
}

// severitiesOf has the worst and the mildest severity that a binding check with each symptom can have.
var severitiesOf = map[Symptom][2]Severity{
	WrongBytes: {WrongData, WrongData},
	WrongValue: {WrongData, WrongQuery},
	Refused:    {ValidCallFails, ValidCallFails},
	Accepted:   {OutOfBoundsAccepted, InvalidCallAccepted},
	WrongCode:  {WrongErrorCode, WrongErrorCode},
	Crashed:    {ValidCallFails, InvalidCallCrashes},
	Hung:       {ValidCallFails, InvalidCallCrashes},
}

// SeverityRange returns the severity of a broken case twice. If its file has none, it returns
// the worst and the mildest that the case can have.
func (c *Case) SeverityRange() (worst, mildest Severity) {
	if c.Severity != "" || !c.Status.Broken() {
		return c.Severity, c.Severity
	}
	symptom := map[Status]Symptom{Crash: Crashed, Timeout: Hung}[c.Status]
	if c.Failure != nil {
		if symptom = c.Failure.Symptom; c.Failure.Doubt != "" {
			return Advisory, Advisory
		}
	}
	if known, found := severitiesOf[symptom]; found {
		return known[0], known[1]
	}
	return WrongData, WrongErrorCode
}

// LikelySeverity is the severity of a broken case or, if its file has none, a guess that is
// fit to order a report but not to decide a gate.
func (c *Case) LikelySeverity() Severity {
	worst, mildest := c.SeverityRange()
	switch {
	case mildest == InvalidCallAccepted,
		mildest == InvalidCallCrashes && strings.HasSuffix(TestOf(c.ID), "errors"),
		mildest == WrongQuery && c.Failure != nil && slices.ContainsFunc([]string{"Info", "IDs"}, func(end string) bool { return strings.HasSuffix(c.Failure.Function, end) }):
		return mildest
	}
	return worst
}
