// Package worker has both ends of a worker process: [Serve] runs in it and loads the driver,
// and [Worker] watches it from the main process, which never does.
package worker

import (
	"encoding/json"
	"time"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/trace"
)

// Command is the first argument of a worker's command line.
const Command = "internal-worker"

// Setup is the first request: what all cases of the worker share.
type Setup struct {
	Device int
	Seed   uint64
	Trace  bool // send each step of a case as it happens
}

// Job is every later request. A worker starts a job as soon as it has answered the one
// before, so each answer announces the next case.
type Job struct {
	ID    string
	Input json.RawMessage `json:",omitempty"` // for a case that is made up, not listed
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
}

// Answer is the result of a job, with where its time went.
type Answer struct {
	harness.Outcome
	Total, InDriver, Building time.Duration
}

// message is one line from a worker. One field is set.
type message struct {
	Inventory *Inventory       `json:",omitempty"`
	Step      *trace.Step      `json:",omitempty"`
	Settled   *harness.Outcome `json:",omitempty"` // the verdict, ahead of a clean-up that may go wrong
	Answer    *Answer          `json:",omitempty"`
}
