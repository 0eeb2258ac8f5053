package worker

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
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

// Finder turns a job into its case.
type Finder func(Job) (harness.Case, error)

// Serve is the main function of a worker. Args are those that follow [Command].
// It returns only with an error: the process ends when the main process does.
func Serve(args []string, find Finder) error {
	runtime.LockOSThread()
	scheduleAsBatch()
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(96 << 20)
	if len(args) != 4 {
		return errors.New("only clconform itself can start a worker")
	}
	s := &server{find: find, ownProcess: true, orphaned: func() { os.Exit(0) }}
	if err := s.serve(inherited(args[0]), inherited(args[1]), inherited(args[2]), args[3]); err != nil {
		return err
	}
	select {} // until the main process ends this one
}

func inherited(arg string) *os.File {
	descriptor, _ := strconv.ParseUint(arg, 10, 64)
	keepFromChildren(uintptr(descriptor))
	return os.NewFile(uintptr(descriptor), arg)
}

// wakeLength is how many cases a worker runs after wrong bytes, which the driver may have put in its own memory
// as well. To end it at once would cost a worker for each case of such a bug, and those come in runs.
const wakeLength = 100

// server is a worker's end of the protocol, and the [harness.Supervisor] of its cases.
type server struct {
	find       Finder
	ownProcess bool
	orphaned   func() // nobody is listening any more

	watcher
	setups  chan Setup
	jobs    chan Job
	resumes chan struct{}
	sending sync.Mutex
	replies *json.Encoder
	setup   Setup
	job     Job
	wake    int // how many more cases this worker may run, once one has found wrong bytes
}

// serve returns after a case that may have damaged the driver, or when the requests end.
func (s *server) serve(requests io.Reader, replies io.Writer, flightFile *os.File, library string) (err error) {
	runtime.LockOSThread() // drivers keep state in their callers' threads
	if s.flight, err = mapFlight(flightFile); err != nil {
		return err
	}
	cl.Observe(&s.watcher)
	s.setups, s.jobs, s.resumes = make(chan Setup, 1), make(chan Job, 4*MaxPending), make(chan struct{}, 1)
	s.replies = json.NewEncoder(replies)
	go s.readRequests(requests)

	devices, inventory := discover(library)
	if s.ownProcess {
		trapCrashes(&s.flight.trap, flightFile) // after the driver has set handlers of its own
	}
	s.send(message{Inventory: &inventory})
	setup, wanted := <-s.setups
	if !wanted {
		return nil
	}
	s.setup = setup
	var recorder harness.Recorder
	if setup.Trace {
		recorder = trace.NewRecorder(devices[setup.Device], func(step trace.Step) { s.send(message{Step: &step}) })
	}
	session := harness.NewSession(devices[setup.Device], setup.Seed, &s.watcher, recorder)
	session.Pace, session.FixedPatience = setup.Pace, setup.FixedPatience
	if setup.Warm {
		session.Warm(silent{s})
	}
	markOutput(setup.Marker)
	for s.job = range s.jobs {
		answer := s.run(session)
		markOutput(setup.Marker)
		s.send(message{Answer: answer})
		if answer.Damaged {
			break
		}
		if s.job.haltsAfter(answer) {
			<-s.resumes
		}
	}
	return nil
}

func (s *server) run(session *harness.Session) *Answer {
	if s.job.Pace != nil {
		session.Pace = session.Pace.Join(*s.job.Pace)
	}
	began, before, answer := time.Now(), session.Pace, new(Answer)
	s.takeTimes()
	s.flight.trap, s.flight.addressSpace = trap{}, limitedAddressSpace()
	session.Thrifty = s.job.Thrifty
	if c, err := s.find(s.job); err != nil {
		answer.Status, answer.Message = result.Error, err.Error()
	} else {
		answer.Ending = session.RunCase(c, s)
	}
	if s.wake > 0 && !s.job.Thrifty {
		s.wake--
		answer.Damaged = answer.Damaged || s.wake == 0
	}
	if answer.strays() {
		s.wake = wakeLength
	}
	// A known race may damage the driver also when its case passes.
	answer.Damaged = answer.Damaged || answer.Threaded && s.job.Known
	if now := session.Pace; !reflect.DeepEqual(now, before) {
		answer.Pace = &now
	}
	answer.Total = time.Since(began)
	answer.InDriver, answer.Building = s.takeTimes()
	return answer
}

func (s *server) send(m message) {
	s.sending.Lock()
	defer s.sending.Unlock()
	if s.replies.Encode(m) != nil {
		s.orphaned()
	}
}

// readRequests never blocks on the channels, so it always notices the end of the main process.
func (s *server) readRequests(requests io.Reader) {
	for decoder := json.NewDecoder(requests); ; {
		var r request
		switch err := decoder.Decode(&r); {
		case err != nil:
			s.orphaned()
			close(s.setups)
			close(s.jobs)
			close(s.resumes)
			return
		case r.Setup != nil:
			s.setups <- *r.Setup
		case r.Job != nil:
			s.jobs <- *r.Job
		case r.Resume:
			s.resumes <- struct{}{}
		}
	}
}

func (s *server) Patience(status result.Status, severity result.Severity) time.Duration {
	patience := s.job.patience(status, severity)
	if severity == result.Advisory && s.setup.AdvisoryPatience > 0 {
		return min(patience, s.setup.AdvisoryPatience)
	}
	return patience
}

func (s *server) AtStake(severity result.Severity, doubt string) { s.flight.setStake(severity, doubt) }
func (s *server) Noted(note result.Attempt)                      { s.send(message{Note: &note}) }
func (s *server) Settled(ending harness.Ending)                  { s.send(message{Settled: &ending}) }

func (s *server) Waiting(begins bool) {
	if begins {
		s.flight.waiting.Add(1)
	} else {
		s.flight.waiting.Add(-1)
	}
}

// silent supervises what is no job, and so must send nothing.
type silent struct{ *server }

func (silent) Noted(result.Attempt)   {}
func (silent) Settled(harness.Ending) {}

func markOutput(marker string) {
	if marker != "" {
		flushCStreams()
		fmt.Fprint(os.Stderr, marker)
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
	devices, notes, whole := harness.Survey(platforms)
	inventory := Inventory{Notes: notes, Partial: !whole, Loader: cl.LoaderPath()}
	for _, d := range devices {
		inventory.Devices = append(inventory.Devices, d.Device)
		inventory.Alignments = append(inventory.Alignments, d.Align)
	}
	return devices, inventory
}
