package result

import (
	"fmt"
	"strings"
)

// Symptom is the kind of thing that a broken case saw.
type Symptom string

// The symptoms.
const (
	WrongBytes Symptom = "wrong_bytes" // memory holds other bytes than its model
	WrongValue Symptom = "wrong_value" // a number, a handle or a status is wrong
	Refused    Symptom = "refused"     // a valid call gave an error
	Accepted   Symptom = "accepted"    // an invalid call succeeded
	WrongCode  Symptom = "wrong_code"  // an invalid call gave another error, or gave an object too
	Stalled    Symptom = "stalled"     // what had to happen never did
	Crashed    Symptom = "crashed"
	Hung       Symptom = "hung"
	Printed    Symptom = "printed"    // the driver printed what --fail-on-output forbids
	Misbehaved Symptom = "misbehaved" // anything else
)

// Failure is what went wrong in a case. Its texts may come from the driver, and hold anything.
type Failure struct {
	Symptom Symptom `json:"symptom"`
	// Rule is the part of the test's rule that the case checks.
	Rule Rule `json:"rule,omitzero"`
	// Function is the call that went wrong, as far as one case can tell. Call shows it with its arguments.
	Function string `json:"function,omitempty"`
	Call     string `json:"call,omitempty"`
	// Commands are the functions by which the case touched memory, in the order of their first use.
	// When bytes are wrong, any of them may be to blame.
	Commands []string `json:"commands,omitempty"`
	// Subject is what was checked, as "CL_MEM_SIZE" or "the buffer". Want and Got are short values,
	// as "CL_INVALID_VALUE" or, for a crash, "killed by SIGSEGV". Each may be empty.
	Subject string `json:"subject,omitempty"`
	Want    string `json:"want,omitempty"`
	Got     string `json:"got,omitempty"`
	// Found says it all in words, in one or more lines.
	Found string `json:"found"`
	// Output is the last that a worker printed before it crashed or hung.
	Output string `json:"output,omitempty"`
	// Backtrace has the native frames of a crash, innermost first.
	Backtrace []string `json:"backtrace,omitempty"`
	// Doubt is why the check is advisory.
	Doubt string `json:"doubt,omitempty"`
}

// String renders the failure as the lines of a [Case.Message].
func (f *Failure) String() string {
	rule := ""
	if f.Rule != (Rule{}) {
		rule = f.Rule.String()
	}
	var lines []string
	for _, entry := range [][2]string{
		{"rule", rule}, {"call", f.Call}, {"found", f.Found}, {"output", f.Output}, {"stack", strings.Join(f.Backtrace, "\n")}, {"doubt", f.Doubt},
	} {
		if entry[1] != "" {
			lines = append(lines, Labelled(entry[0], entry[1]))
		}
	}
	return strings.Join(lines, "\n")
}

// Labelled formats one entry of a failure's message.
func Labelled(label, text string) string {
	return fmt.Sprintf("%-7s%s", label, strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n       "))
}
