package worker

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync/atomic"
	"time"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/trace"
)

// MaxPending is how many jobs may be sent ahead of their answers.
const MaxPending = 128

// cleanUpTime is how long a worker may take to clean up once its verdict is settled.
const cleanUpTime = 3 * time.Second

// Worker is a running worker process.
type Worker struct {
	Inventory Inventory
	// OnStep gets the steps of a worker that traces.
	OnStep func(trace.Step)

	process    *exec.Cmd
	requests   *os.File
	flight     *os.File
	messages   chan message
	output     tail
	exited     chan struct{} // closed once the process has ended and its output is read
	stopped    bool
	unanswered atomic.Int64
	lastCall   *cl.Call
	inFlight   bool
}

// start starts a worker and waits for its inventory. Library is "" for the machine's loader.
func start(ctx context.Context, library string, timeout time.Duration) (*Worker, error) {
	w := &Worker{messages: make(chan message, 2*MaxPending), exited: make(chan struct{})}
	if err := w.spawn(library); err != nil {
		return nil, fmt.Errorf("cannot start a worker process: %w", err)
	}
	m, err := w.receive(ctx, timeout)
	if err != nil {
		w.Stop()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, fmt.Errorf("the driver did not survive listing its devices\n%s", w.postMortem(err, timeout).Message)
	}
	w.Inventory = *m.Inventory
	return w, nil
}

func (w *Worker) spawn(library string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if w.flight, err = os.CreateTemp("", "clconform-"); err != nil {
		return err
	}
	os.Remove(w.flight.Name()) // Windows refuses this until Stop
	theirRequests, requests, errRequests := os.Pipe()
	replies, theirReplies, errReplies := os.Pipe()
	if err := errors.Join(w.flight.Truncate(int64(flightSize)), errRequests, errReplies); err != nil {
		return err
	}
	defer theirRequests.Close()
	defer theirReplies.Close()

	w.requests, w.process = requests, exec.Command(self, Command)
	w.process.Args = append(append(w.process.Args, isolate(w.process, theirRequests, theirReplies, w.flight)...), library)
	// No preemption signals in a driver's threads, and no dump of goroutines after a driver's crash.
	w.process.Env = append(os.Environ(), "GODEBUG=asyncpreemptoff=1", "GOTRACEBACK=none")
	if library != "" { // each of the common loaders reads one of these
		w.process.Env = append(w.process.Env, "OCL_ICD_VENDORS="+library, "OCL_ICD_FILENAMES="+library)
	}
	w.process.Stdout, w.process.Stderr, w.process.WaitDelay = &w.output, &w.output, 200*time.Millisecond
	if err := w.process.Start(); err != nil {
		return err
	}
	go w.readReplies(replies)
	go func() {
		_ = w.process.Wait() // ProcessState says more
		kill(w.process)      // any children of the driver's
		close(w.exited)
	}()
	return nil
}

func (w *Worker) readReplies(replies io.ReadCloser) {
	defer replies.Close()
	defer close(w.messages)
	decoder := json.NewDecoder(bufio.NewReaderSize(unhurried{replies, &w.unanswered}, 64<<10))
	for {
		var m message
		if decoder.Decode(&m) != nil {
			return
		}
		if m.Answer != nil {
			w.unanswered.Add(-1)
		}
		w.messages <- m
	}
}

// unhurried lets answers pile up while the worker has plenty to do. Waking for each one
// costs about a tenth of a run, on a core that the driver could use.
type unhurried struct {
	io.Reader
	unanswered *atomic.Int64
}

func (u unhurried) Read(data []byte) (int, error) {
	if u.unanswered.Load() > MaxPending/4 {
		time.Sleep(2 * time.Millisecond)
	}
	return u.Reader.Read(data)
}

var (
	errDied    = errors.New("the worker died")
	errTimeout = errors.New("the worker passed its deadline")
)

func (w *Worker) receive(ctx context.Context, timeout time.Duration) (message, error) {
	deadline := time.NewTimer(timeout)
	defer deadline.Stop()
	for {
		select {
		case m, open := <-w.messages:
			if !open {
				w.awaitExit(time.Second) // so that Stop's signal is not taken for the cause
				return m, errDied
			}
			if m.Step == nil {
				return m, nil
			}
			w.OnStep(*m.Step)
		case <-deadline.C:
			return message{}, errTimeout
		case <-ctx.Done():
			return message{}, ctx.Err()
		}
	}
}

// begin sends the setup, which comes before any job.
func (w *Worker) begin(setup Setup) { write(w.requests, setup) }

// Send queues jobs.
func (w *Worker) Send(jobs ...Job) {
	w.unanswered.Add(int64(len(jobs)))
	write(w.requests, jobs...)
}

// write ignores errors: Await finds out that the worker has died.
func write[R any](pipe io.Writer, requests ...R) {
	buffer := bufio.NewWriterSize(pipe, 8192)
	encoder := json.NewEncoder(buffer)
	for _, request := range requests {
		_ = encoder.Encode(request)
	}
	_ = buffer.Flush()
}

// Await returns the answer to the oldest job. After a crash, a timeout or a tainted answer the
// worker is stopped. An ended context gives the status not_run.
func (w *Worker) Await(ctx context.Context, timeout time.Duration) Answer {
	began := time.Now()
	var settled *harness.Outcome
	m, err := w.receive(ctx, timeout)
	if err == nil && m.Settled != nil && m.Settled.Status == result.Timeout {
		err, timeout = errTimeout, time.Since(began).Round(time.Second)
	} else if err == nil && m.Settled != nil {
		settled = m.Settled
		m, err = w.receive(ctx, min(timeout, cleanUpTime))
	}
	if err == nil {
		if m.Answer.Tainted {
			w.Stop()
		}
		return *m.Answer
	}
	w.Stop()
	answer := Answer{Total: time.Since(began)}
	switch {
	case settled != nil:
		answer.Outcome = *settled
	case ctx.Err() != nil:
		answer.Status = result.NotRun
	default:
		answer.Outcome = w.postMortem(err, timeout)
	}
	return answer
}

// Stopped reports whether the worker can take no more jobs.
func (w *Worker) Stopped() bool { return w.stopped }

// Stop kills the worker. It has nothing to save, and a driver may ignore any gentler signal.
func (w *Worker) Stop() {
	if w.stopped {
		return
	}
	w.stopped = true
	select {
	case <-w.exited:
	default:
		kill(w.process)
	}
	go func() {
		for range w.messages { // lets readReplies reach the end
			continue
		}
	}()
	w.awaitExit(5 * time.Second) // a process stuck in the kernel cannot be killed
	w.requests.Close()
	w.lastCall, w.inFlight = readFlight(w.flight)
	w.flight.Close()
	os.Remove(w.flight.Name())
}

func (w *Worker) awaitExit(patience time.Duration) (exited bool) {
	select {
	case <-w.exited:
		return true
	case <-time.After(patience):
		return false
	}
}
