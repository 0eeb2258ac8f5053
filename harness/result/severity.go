package result

import (
	"fmt"
	"slices"
	"strings"
)

// Severity is how much a broken case matters. It comes from what the case did and saw.
// It is empty for a case that is not broken, and in a file of clconform 0.1.0.
type Severity string

// The severities.
const (
	// WrongData is a valid program that gets wrong bytes, a wrong order or a wrong lifetime.
	WrongData Severity = "wrong_data"
	// ValidCallFails is a valid program that crashes, hangs or is refused.
	ValidCallFails Severity = "valid_call_fails"
	// OutOfBoundsAccepted is a command or object that leaves its memory, and is accepted.
	OutOfBoundsAccepted Severity = "out_of_bounds_accepted"
	// WrongQuery is a wrong answer to a query, or a limit that is too low.
	WrongQuery Severity = "wrong_query"
	// InvalidCallCrashes is an invalid call that crashes or hangs.
	InvalidCallCrashes Severity = "invalid_call_crashes"
	// InvalidCallAccepted is an invalid call that succeeds.
	InvalidCallAccepted Severity = "invalid_call_accepted"
	// WrongErrorCode is an invalid call that is refused, but not as the specification says.
	WrongErrorCode Severity = "wrong_error_code"
	// Advisory is what will surprise applications, but is not clearly forbidden at the device's version.
	Advisory Severity = "advisory"
)

// Severities lists them, worst first.
var Severities = []Severity{
	WrongData, ValidCallFails, OutOfBoundsAccepted, WrongQuery, InvalidCallCrashes, InvalidCallAccepted, WrongErrorCode, Advisory,
}

// ParseSeverity reads a severity in any letter case.
func ParseSeverity(text string) (Severity, error) {
	if s := Severity(strings.ToLower(strings.TrimSpace(text))); slices.Contains(Severities, s) {
		return s, nil
	}
	return "", fmt.Errorf("severity %.40q is none of %v", text, Severities)
}

// WorseThan compares two severities. It is false if either is empty.
func (s Severity) WorseThan(other Severity) bool {
	return s != "" && slices.Index(Severities, s) < slices.Index(Severities, other)
}
