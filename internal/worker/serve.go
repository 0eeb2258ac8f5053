package worker

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"sync"
	"time"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/trace"
)

// Serve is the main function of a worker. Args are those that follow [Command].
// It returns only with an error: the process ends when the main process does.
func Serve(args []string, find func(Job) (harness.Case, error)) error {
	runtime.LockOSThread() // drivers keep state in their callers' threads
	scheduleAsBatch()
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(96 << 20)
	if len(args) != 4 {
		return errors.New("only clconform itself can start a worker")
	}
	requests, replies, flightFile, library := inherited(args[0]), inherited(args[1]), inherited(args[2]), args[3]
	flight, err := mapFlight(flightFile)
	if err != nil {
		return err
	}
	watcher := &watcher{flight: flight}
	cl.Observe(watcher)
	setups, jobs := make(chan Setup, 1), make(chan Job, 4*MaxPending)
	go readRequests(requests, setups, jobs)

	var sending sync.Mutex
	encoder := json.NewEncoder(replies)
	send := func(m message) {
		sending.Lock()
		defer sending.Unlock()
		if encoder.Encode(m) != nil {
			os.Exit(1) // nobody is listening
		}
	}
	devices, inventory := discover(library)
	send(message{Inventory: &inventory})

	setup := <-setups
	var recorder harness.Recorder
	if setup.Trace {
		recorder = trace.NewRecorder(devices[setup.Device], func(step trace.Step) { send(message{Step: &step}) })
	}
	session := harness.NewSession(devices[setup.Device], setup.Seed, watcher, recorder)
	for job := range jobs {
		began := time.Now()
		watcher.takeTimes()
		var answer Answer
		if c, err := find(job); err != nil {
			answer.Outcome = harness.Outcome{Status: result.Error, Message: err.Error()}
		} else {
			answer.Outcome = session.Run(c, func(outcome harness.Outcome) { send(message{Settled: &outcome}) })
		}
		answer.Total = time.Since(began)
		answer.InDriver, answer.Building = watcher.takeTimes()
		send(message{Answer: &answer})
		if answer.Tainted {
			break
		}
	}
	select {} // until the main process ends this one
}

func inherited(arg string) *os.File {
	descriptor, _ := strconv.ParseUint(arg, 10, 64)
	keepFromChildren(uintptr(descriptor))
	return os.NewFile(uintptr(descriptor), arg)
}

// readRequests never blocks on the channels, so it always notices the end of the main process.
func readRequests(requests *os.File, setups chan<- Setup, jobs chan<- Job) {
	defer os.Exit(1)
	decoder := json.NewDecoder(requests)
	var setup Setup
	if decoder.Decode(&setup) != nil {
		return
	}
	setups <- setup
	for {
		var job Job
		if decoder.Decode(&job) != nil {
			return
		}
		jobs <- job
	}
}

func discover(library string) ([]*harness.Device, Inventory) {
	load := cl.Load
	if library != "" {
		load = func() ([]cl.Platform, error) { return cl.LoadDriver(library) }
	}
	platforms, err := load()
	if err != nil {
		return nil, Inventory{Problem: fmt.Sprint(err), NoLoader: errors.Is(err, cl.ErrNoLoader)}
	}
	devices, notes := harness.Discover(platforms)
	inventory := Inventory{Notes: notes}
	for _, d := range devices {
		inventory.Devices = append(inventory.Devices, d.Device)
		inventory.Alignments = append(inventory.Alignments, d.Align)
	}
	result.AssignSlugs(inventory.Devices)
	return devices, inventory
}
