// Package worker has both ends of a worker process: [Serve] runs in it and loads the driver,
// and [Worker] watches it from the main process, which never does.
package worker

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/trace"
)

// Command is the first argument of a worker's command line.
const Command = "internal-worker"

// Setup is what all cases of a worker share.
type Setup struct {
	Device int
	Seed   uint64
	Trace  bool // send each step of a case as it happens
	// Pace is what earlier workers have learnt of the driver's speed.
	Pace          harness.Pace
	FixedPatience bool
	// AdvisoryPatience, if set, is the most to wait for what only an advisory check needs.
	AdvisoryPatience time.Duration
	// Warm has the worker make a context before its first job.
	Warm bool
	// SoftDeadline lets a case outlast its timeout for as long as its calls keep returning.
	SoftDeadline bool
	// Marker, if set, is printed after each case, to tell its output from the next one's.
	Marker string
}

// Job is one case. A worker starts a job as soon as it has answered the one before, so each answer
// announces the next case. After a failure that is not Known it halts, until it is awaited again.
type Job struct {
	ID    string
	Input json.RawMessage `json:",omitempty"` // for a case that is made up, not listed
	// Patience is how long to wait for what must happen; 0 is the harness's default.
	Patience time.Duration `json:",omitempty"`
	// Known says that the gate lists the case as one that breaks, always or now and then.
	Known bool `json:",omitempty"`
	// Thrifty says that the case is expected to break, like all that follow it. If it does, the worker
	// and its context go on whatever it has left behind, and later answers are InWake.
	Thrifty bool `json:",omitempty"`
	// Pace, if set, brings a prestarted worker up to date.
	Pace *harness.Pace `json:",omitempty"`
	// Excused has the worst severity that the gate expects with each status.
	Excused map[result.Status]result.Severity `json:",omitempty"`
}

// BriefPatience is for a wait whose end cannot change the verdict, as the case is known to stall.
const BriefPatience = 2 * time.Second

func (j Job) patience(status result.Status, severity result.Severity) time.Duration {
	if excused := j.Excused[status]; excused != "" && !severity.WorseThan(excused) {
		return BriefPatience
	}
	return cmp.Or(j.Patience, harness.DefaultPatience)
}

func (j Job) haltsAfter(answer *Answer) bool { return answer.Status.Broken() && !j.Known }

// request is one line to a worker. One field is set, and Setup comes first.
type request struct {
	Setup  *Setup `json:",omitempty"`
	Job    *Job   `json:",omitempty"`
	Resume bool   `json:",omitempty"`
}

// Inventory is a worker's first message: what the driver offers.
type Inventory struct {
	Devices []result.Device
	// Alignments has the [harness.Device.Align] of each.
	Alignments []int
	Notes      []string
	Problem    string // why the driver could not be loaded
	// NoLoader marks the problem that installing a loader solves.
	NoLoader bool
	// Partial says that some platform could not list its devices.
	Partial bool
	Loader  string // the path of its library
}

// Answer is the result of a job, with where its time went.
type Answer struct {
	harness.Ending
	Total, InDriver, Building time.Duration
	// Pace is set if the case has added to it.
	Pace *harness.Pace `json:",omitempty"`
	// Output is what the driver printed during the case, if the launch keeps that.
	Output []byte `json:"-"`
	// InWake says that an earlier case of the worker found wrong bytes, or is known to break, so that the process may be damaged.
	InWake bool `json:"-"`
}

func (a *Answer) strays() bool { return a.Failure != nil && a.Failure.Symptom == result.WrongBytes }

// message is one line from a worker. One field is set.
type message struct {
	Inventory *Inventory      `json:",omitempty"`
	Step      *trace.Step     `json:",omitempty"`
	Note      *result.Attempt `json:",omitempty"` // see harness.Supervisor
	Settled   *harness.Ending `json:",omitempty"`
	Answer    *Answer         `json:",omitempty"`
}
