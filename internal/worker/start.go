package worker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"
)

// leastStartTime keeps a short --timeout, which is meant for one case, from failing a driver's start.
const leastStartTime = 20 * time.Second

// start starts a worker and waits for its inventory. Library is "" for the machine's loader.
func (l Launch) start(ctx context.Context, library string) (*Worker, error) {
	w := &Worker{launch: l, messages: make(chan message, 2*MaxPending), exited: make(chan struct{})}
	if l.KeepOutput || l.ForbiddenOutput != nil {
		w.output.splitByCase(l.ForbiddenOutput)
	}
	if err := w.connect(library); err != nil {
		return nil, fmt.Errorf("cannot start a worker process: %w", err)
	}
	limit := deadline{max(l.Timeout, leastStartTime), true}
	m, err := w.receive(ctx, limit)
	if err != nil {
		w.Stop()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, fmt.Errorf("the driver did not survive listing its devices\n%s%s", w.postMortem(err, limit.length).Message, LimitsNote())
	}
	w.Inventory = *m.Inventory
	return w, nil
}

func (w *Worker) connect(library string) (err error) {
	if w.flight, err = newFlightFile(); err != nil {
		return err
	}
	theirRequests, requests, errRequests := os.Pipe()
	replies, theirReplies, errReplies := os.Pipe()
	_, errFlight := w.flight.Write(make([]byte, flightSize)) // a full disk shows here, and not as a signal in the worker
	if err := errors.Join(errFlight, errRequests, errReplies); err != nil {
		return err
	}
	w.requests = requests
	go w.readReplies(replies)
	if w.launch.InProcess != nil {
		return w.startThread(theirRequests, theirReplies, library)
	}
	defer theirRequests.Close()
	defer theirReplies.Close()
	return w.startProcess(theirRequests, theirReplies, library)
}

// loaderVariables name a driver: each of the common loaders reads one of them.
var loaderVariables = []string{"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES"}

func (w *Worker) startProcess(requests, replies *os.File, library string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	words := slices.Concat(w.launch.Wrapper, []string{self, Command})
	w.process = exec.Command(words[0], words[1:]...)
	w.process.Args = append(append(w.process.Args, isolate(w.process, requests, replies, w.flight)...), library)
	// No preemption signals in a driver's threads, and no dump of goroutines after a driver's crash.
	w.process.Env = append(os.Environ(), "GODEBUG=asyncpreemptoff=1", "GOTRACEBACK=none")
	if library != "" {
		for _, name := range loaderVariables {
			w.process.Env = append(w.process.Env, name+"="+library)
		}
	}
	w.process.Stdout, w.process.Stderr, w.process.WaitDelay = &w.output, &w.output, 200*time.Millisecond
	if err := w.process.Start(); err != nil {
		return err
	}
	go func() {
		_ = w.process.Wait() // ProcessState says more
		kill(w.process)      // any children of the driver's
		close(w.exited)
	}()
	return nil
}

func (w *Worker) startThread(requests, replies *os.File, library string) error {
	if library != "" {
		for _, name := range loaderVariables {
			if err := os.Setenv(name, library); err != nil {
				return err
			}
		}
	}
	go func() {
		defer close(w.exited)
		defer replies.Close()
		s := &server{find: w.launch.InProcess, orphaned: func() { requests.Close() }}
		if err := s.serve(requests, replies, w.flight, library); err != nil {
			fmt.Fprintln(&w.output, err)
		}
	}()
	return nil
}
