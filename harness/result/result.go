// Package result holds the statuses and the records of results.json.
package result

import (
	"strings"

	"github.com/clconform/clconform/internal/words"
)

// Schema is the version of the results.json format that this build writes.
const Schema = 1

// Status is what happened to a case, before any baseline is applied.
type Status string

// The statuses.
const (
	Pass    Status = "pass"
	Fail    Status = "fail"
	Crash   Status = "crash"
	Timeout Status = "timeout"
	Skip    Status = "skip"
	NotRun  Status = "not_run"
	Error   Status = "error"
)

// Broken reports whether the driver is to blame for the status.
func (s Status) Broken() bool { return s == Fail || s == Crash || s == Timeout }

// Reason says why a case has the status Skip or NotRun.
type Reason string

// The reasons.
const (
	Unsupported  Reason = "unsupported"   // skip: the device lacks an optional feature
	Resources    Reason = "resources"     // skip: an allocation above 64 MiB was refused
	UserSkip     Reason = "user"          // skip: a skips file lists the case
	KnownFailure Reason = "known_failure" // skip: the baseline expects it to break, and --known-failures left it out
	Inconclusive Reason = "inconclusive"  // skip: nothing was wrong, but the driver's ways left a check unmade
	Timeouts     Reason = "timeouts"      // not_run: too many cases of its test timed out
	MaxFailures  Reason = "max_failures"
	Interrupted  Reason = "interrupted"
	NoWorker     Reason = "no_worker" // not_run: the driver no longer starts
)

// Run is the whole of a results file.
type Run struct {
	Schema    int       `json:"schema"`
	Version   string    `json:"version"`
	Seed      uint64    `json:"seed"`
	Complete  bool      `json:"complete"` // false after a signal or --max-failures
	Seconds   float64   `json:"seconds"`
	Timing    Timing    `json:"timing,omitzero"`
	Selection Selection `json:"selection"`
	Devices   []Device  `json:"devices"`
	// Roster is nil in a file of clconform 0.1.0.
	Roster *Roster `json:"roster,omitempty"`
	// Loader is the ICD loader's library, or "" if the driver was called without one.
	Loader string `json:"loader,omitempty"`
	// Rules has the rule of each test that was selected, by "suite/test".
	Rules map[string]Rule `json:"rules,omitempty"`
	Cases []Case          `json:"cases"`
	// Origins is set by [Join], for each Device.Index.
	Origins map[int]Origin `json:"-"`
}

// Timing is where the seconds of a run went. All but Start are summed over the workers.
type Timing struct {
	Start   float64 `json:"start"`   // selecting cases and loading the driver
	Build   float64 `json:"build"`   // in clBuildProgram
	Driver  float64 `json:"driver"`  // in other driver calls
	Harness float64 `json:"harness"` // the rest of the cases: making and comparing data, and pauses
	Workers float64 `json:"workers"` // starting further workers, and the cases that cost one
}

func (t *Timing) add(more Timing) {
	*t = Timing{t.Start + more.Start, t.Build + more.Build, t.Driver + more.Driver, t.Harness + more.Harness, t.Workers + more.Workers}
}

// Selection records what the user asked to run.
type Selection struct {
	Patterns []string `json:"patterns"`
	Suites   []string `json:"suites"`
	Thorough bool     `json:"thorough"`
	Shard    string   `json:"shard"`
	// AsOf is the release of --as-of.
	AsOf string `json:"as_of,omitempty"`
	// Library, DeviceSelectors and Best are --driver, --device and --best, for rerun lines.
	Library         string   `json:"library,omitempty"`
	DeviceSelectors []string `json:"device_selectors,omitempty"`
	Best            string   `json:"best,omitempty"`
	// Libraries has each --driver, if there were several. Their devices are numbered in one series.
	Libraries []string `json:"libraries,omitempty"`
	// RerunFlags are further words of the command line without which a failure may not come back.
	RerunFlags []string `json:"rerun_flags,omitempty"`
	// Cases has the IDs of --cases, in their order.
	Cases []string `json:"cases,omitempty"`
}

// Rule is the promise of the specification that a test checks.
type Rule struct {
	Call string `json:"call"`
	Text string `json:"text"`
	// Spec links to the rule's section of the specification. Section is that section's number, as "5.2.2".
	Spec    string `json:"spec,omitempty"`
	Section string `json:"section,omitempty"`
	// Since is the version of OpenCL, as "1.2", or the extension that brought the rule.
	Since string `json:"since,omitempty"`
}

func (r Rule) String() string {
	const mostCalls = 3
	if calls := strings.Split(r.Call, ", "); len(calls) > mostCalls {
		return words.List(calls, mostCalls-1) + " " + r.Text
	}
	return r.Call + " " + r.Text
}

// Case is the result of one case on one device.
type Case struct {
	ID      string  `json:"id"`
	Device  int     `json:"device"` // a Device.Index
	Status  Status  `json:"status"`
	Seconds float64 `json:"seconds"`
	// Message is empty for a pass and one sentence for a skip or a case that did not run.
	// Otherwise it is lines that each start with a label padded to seven columns, or with
	// seven spaces: "rule   ...", "call   ...", "found  ...".
	Message string   `json:"message"`
	CTS     []string `json:"cts"`
	// Cause is a short text that cases share when they went wrong in the same way.
	Cause  string `json:"cause,omitempty"`
	Reason Reason `json:"reason,omitempty"`
	// Retries has the status of each rerun by --retries. Status stays that of the first attempt.
	Retries []Status `json:"retries,omitempty"`

	// ExactID is set if the ID, as a pattern, selects other cases too. It selects this one alone.
	ExactID string `json:"exact_id,omitempty"`

	Severity Severity `json:"severity,omitempty"`
	// Bug is a key that broken cases share when they most likely have one cause in the driver.
	Bug string `json:"bug,omitempty"`
	// Failure is the data that the Message of a broken case was rendered from. See [Case.Text].
	Failure *Failure `json:"failure,omitempty"`
	// Attempts has all else that happened to the case, in order.
	Attempts []Attempt `json:"attempts,omitempty"`
	// After is set if the case breaks only after others: the fewest IDs found that bring it back, in order.
	After []string `json:"after,omitempty"`
}

// TestOf returns the "suite/test" that starts a case's ID.
func TestOf(id string) string {
	suite := strings.IndexByte(id, '/') + 1
	if end := strings.IndexByte(id[suite:], '/'); end >= 0 {
		return id[:suite+end]
	}
	return id
}

// AxisOf returns the value that an ID gives an axis, or "" if the ID does not name the axis.
func AxisOf(id, axis string) string {
	_, rest, _ := strings.Cut(id, "/"+axis+"=")
	value, _, _ := strings.Cut(rest, "/")
	return value
}
