package trace

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
)

// wait is the state of a loop that polls. The program gets one loop for it, with the calls of the last round.
type wait struct {
	polling bool
	between bool   // it is between two rounds
	looks   []look // of the current round
	sent    []int  // the steps of the round before
	// gaveUp is the condition that the last round did not meet, until the lane's next call.
	gaveUp string
}

// look is a number that a round has read: from a query, or else from a callback's record.
type look struct {
	output
	query *statement
}

func (l *lane) noteQuery(s *statement) {
	if !l.polling || !s.call.Func.IsQuery || len(s.stores) != 1 || s.stores[0].value.Kind() != reflect.Pointer {
		return
	}
	if answer := s.stores[0].value.Elem(); answer.CanInt() || answer.CanUint() {
		l.looks = append(l.looks, look{output{expression: s.stores[0].name, number: numberOf(answer)}, s})
	}
}

// until is what the look waits for. The case's own condition is Go, so it is worked out from the last answer.
func (k look) until(cameTrue bool) string {
	switch {
	case k.query == nil && cameTrue:
		return fmt.Sprintf("%s >= %d", k.expression, min(k.number, 1))
	case k.query == nil:
		return fmt.Sprintf("%s > %d", k.expression, k.number)
	case k.query.call.Arg("param_name") == cl.InfoEventCommandExecutionStatus:
		status := cl.Complete
		if cameTrue {
			status = max(status, cl.ExecStatus(k.number))
		}
		return fmt.Sprintf("%s <= %v", k.expression, status)
	case cameTrue:
		return fmt.Sprintf("%s == %d", k.expression, k.number)
	}
	return fmt.Sprintf("%s != %d", k.expression, k.number)
}

// Polling implements [harness.ConcurrencyRecorder].
func (r *Recorder) Polling(first bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	l := r.lane()
	if !first {
		for _, index := range l.sent {
			r.send(l, Step{Index: index})
		}
	}
	l.wait = wait{polling: true}
}

// Polled implements [harness.ConcurrencyRecorder].
func (r *Recorder) Polled(cameTrue bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	l := r.lane()
	var conditions []string
	for _, k := range l.looks {
		condition := k.until(cameTrue)
		conditions = append(conditions, condition)
		if s := k.query; s != nil {
			r.sendCall(s, fmt.Sprintf("%s\nWAIT_UNTIL(%s || %s);", strings.Join(s.before, "\n"), s.expression(), condition), Step{})
			l.sent = append(l.sent, s.index)
		} else {
			r.add("WAIT_UNTIL(%s);", condition)
			l.sent = append(l.sent, r.steps)
		}
	}
	l.polling, l.between = false, !cameTrue && conditions != nil
	if l.between {
		l.gaveUp = strings.Join(conditions, " && ")
	}
}

// Paused implements [harness.Recorder].
func (r *Recorder) Paused() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if l := r.lane(); l.between {
		l.between = false
	} else {
		r.add("usleep(PAUSE_MS * 1000);")
		l.sent = append(l.sent, r.steps)
	}
}

// OpensLater implements [harness.Recorder].
func (r *Recorder) OpensLater(gate cl.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	name := r.names.handle(gate)
	if !slices.Contains(r.unset, name) {
		return
	}
	r.openedLate, r.unset = append(r.openedLate, gate), without(r.unset, name)
	code := fmt.Sprintf("complete_later(%s);", name)
	if r.ownLane() == nil { // a helper has found a call blocked on the gate
		for _, l := range append([]*lane{&r.mainLane}, r.threads...) {
			if s := l.last; s != nil && !s.returned {
				s.before = append(s.before, code)
				r.sendCall(s, s.code(unchecked), Step{Drain: r.drain()})
				return
			}
		}
	}
	r.add("%s", code)
}
