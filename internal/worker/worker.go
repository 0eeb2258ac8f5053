package worker

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync/atomic"
	"time"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/trace"
)

// MaxPending is how many jobs may be sent ahead of their answers.
const MaxPending = 128

// Worker is a running worker.
type Worker struct {
	Inventory Inventory
	// OnStep gets the steps of a worker that traces.
	OnStep func(trace.Step)

	launch   Launch
	setup    Setup
	process  *exec.Cmd // nil for a thread of this process
	requests *os.File
	flight   *os.File
	messages chan message
	output   output
	exited   chan struct{} // closed once the process has ended and its output is read

	pending    []Job
	unanswered atomic.Int64
	notes      []result.Attempt // of the oldest pending job
	halted     bool
	inWake     bool

	stopped   bool
	last      *flight // as the worker left it
	memoryMap []byte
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

// deadline is how long a worker may be silent. A soft one begins anew whenever a driver call returns.
type deadline struct {
	length time.Duration
	soft   bool
}

// receive counts ticks and not the clock, so that the time of a suspended machine is not held against the driver.
func (w *Worker) receive(ctx context.Context, limit deadline) (message, error) {
	const tick = 50 * time.Millisecond
	timer := time.NewTimer(tick)
	defer timer.Stop()
	var waited, trapped time.Duration
	var returns uint64
	for {
		select {
		case m, open := <-w.messages:
			switch {
			case !open:
				w.awaitExit(time.Second) // so that Stop's signal is not taken for the cause
				return m, errDied
			case m.Step != nil:
				w.OnStep(*m.Step)
			case m.Note != nil:
				w.notes = append(w.notes, *m.Note)
			case m.Settled == nil || w.process != nil: // without a deadline, what is settled early is of no use
				return m, nil
			}
		case <-timer.C:
			f := readFlight(w.flight)
			if now := f.returns.Load(); limit.soft && now != returns {
				waited, returns = 0, now
			} else if f.waiting.Load() == 0 && w.process != nil {
				waited += tick
			}
			// The unwinder waits for ever if the thread that crashed holds the heap's lock.
			if f.trap.signal != 0 && f.trap.frames[0] == 0 {
				trapped += tick
			}
			if trapped > time.Second {
				return message{}, errDied
			} else if waited >= limit.length {
				return message{}, errTimeout
			}
			timer.Reset(tick)
		case <-ctx.Done():
			return message{}, ctx.Err()
		}
	}
}

// begin sends the setup, which comes before any job.
func (w *Worker) begin(setup Setup) {
	setup.Marker, w.setup = w.output.marker, setup
	w.write(request{Setup: &setup})
}

// Send queues jobs.
func (w *Worker) Send(jobs ...Job) {
	w.pending = append(w.pending, jobs...)
	w.unanswered.Add(int64(len(jobs)))
	requests := make([]request, len(jobs))
	for i := range jobs {
		requests[i].Job = &jobs[i]
	}
	w.write(requests...)
}

// write ignores errors: Await finds out that the worker has died.
func (w *Worker) write(requests ...request) {
	buffer := bufio.NewWriterSize(w.requests, 8192)
	encoder := json.NewEncoder(buffer)
	for _, r := range requests {
		_ = encoder.Encode(r)
	}
	_ = buffer.Flush()
}

// Await returns the answer to the oldest job. After a crash, a timeout or a damaging case the
// worker is stopped. An ended context gives the status not_run.
func (w *Worker) Await(ctx context.Context, timeout time.Duration) Answer {
	if w.halted {
		w.write(request{Resume: true})
	}
	job := w.pending[0]
	w.pending, w.notes = w.pending[1:], nil
	answer := w.answer(ctx, job, timeout)
	if w.halted = job.haltsAfter(&answer); answer.Damaged {
		w.Stop()
	}
	answer.InWake, w.inWake = w.inWake, w.inWake || answer.strays() || job.Known
	if w.output.marker != "" {
		w.judgeOutput(&answer)
	}
	if answer.Failure != nil {
		w.blameShortage(&answer.Ending)
	}
	return answer
}

func (w *Worker) answer(ctx context.Context, job Job, timeout time.Duration) Answer {
	began, limit := time.Now(), deadline{timeout, w.setup.SoftDeadline}
	m, err := w.receive(ctx, limit)
	settled := m.Settled
	if settled != nil && settled.Status == result.Timeout {
		settled, err, limit.length = nil, errTimeout, time.Since(began).Round(time.Second)
	} else if settled != nil {
		limit = deadline{min(timeout, w.cleanUpTime(job, time.Since(began))), true}
		m, err = w.receive(ctx, limit)
	}
	if err == nil {
		return *m.Answer
	}
	w.Stop()
	answer := Answer{Total: time.Since(began)}
	switch interrupted := errors.Is(err, ctx.Err()); {
	case interrupted && settled != nil:
		answer.Ending = *settled
	case interrupted:
		answer.Status = result.NotRun
	case settled != nil:
		answer.Ending = settled.With(result.CleanUp, w.postMortem(err, limit.length))
	default:
		answer.Ending = w.postMortem(err, limit.length)
		answer.Notes = w.notes
	}
	return answer
}

// cleanUpTime is how long one call may take in the clean-up of a case whose verdict is settled.
func (w *Worker) cleanUpTime(job Job, spent time.Duration) time.Duration {
	if w.setup.FixedPatience {
		return job.Patience
	}
	const least = 5 * time.Second // for a kernel that is compiled at its launch
	if job.Known {
		job.Patience = 0
	}
	return max(least, job.Patience, harness.SlowFactor*spent, harness.SlowFactor*w.setup.Pace.Slowest)
}

// Stopped reports whether the worker can take no more jobs.
func (w *Worker) Stopped() bool { return w.stopped }

// Stop kills the worker. It has nothing to save, and a driver may ignore any gentler signal.
func (w *Worker) Stop() {
	if w.stopped {
		return
	}
	w.stopped = true
	go func() {
		for range w.messages { // lets readReplies reach the end
			continue
		}
	}()
	const mostToEnd = 5 * time.Second // a process stuck in the kernel cannot be killed
	w.last = readFlight(w.flight)
	if w.process == nil || len(w.launch.Wrapper) > 0 { // which may have a recording to finish
		w.requests.Close()
		w.awaitExit(mostToEnd)
	}
	select {
	case <-w.exited:
	default:
		if w.process != nil {
			kill(w.process)
			w.awaitExit(mostToEnd)
		}
	}
	w.requests.Close()
	if w.last.trap.signal != 0 {
		const largestMap = 16 << 20
		w.memoryMap, _ = io.ReadAll(io.NewSectionReader(w.flight, int64(flightSize), largestMap)) // without it, there is no backtrace
	}
	closeFlightFile(w.flight)
}

// currentFlight reads the flight of a worker that may have stopped.
func (w *Worker) currentFlight() *flight {
	if w.stopped {
		return w.last
	}
	return readFlight(w.flight)
}

func (w *Worker) awaitExit(patience time.Duration) (exited bool) {
	select {
	case <-w.exited:
		return true
	case <-time.After(patience):
		return false
	}
}
