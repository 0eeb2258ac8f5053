package harness

import (
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness/result"
)

// notebook is a supervisor that keeps what it is told.
type notebook struct {
	mu      sync.Mutex
	stakes  []result.Severity
	noted   []result.Attempt
	settled []Ending
}

func (*notebook) Patience(result.Status, result.Severity) time.Duration { return time.Millisecond }
func (*notebook) Waiting(bool)                                          {}

func (n *notebook) AtStake(severity result.Severity, _ string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.stakes = append(n.stakes, severity)
}

func (n *notebook) Noted(note result.Attempt) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.noted = append(n.noted, note)
}

func (n *notebook) Settled(ending Ending) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.settled = append(n.settled, ending)
}

// runOn runs a test of one case that calls no driver.
func runOn(device *Device, test Test) (Ending, *notebook) {
	test.Name, test.Rule = "test", Rule{Call: "clFinish", Text: "returns"}
	suite, told := &Suite{Name: "suite", Tests: []Test{test}}, new(notebook)
	session := NewSession(device, 1, noRecorder{}, nil)
	session.FixedPatience = true
	return session.RunCase(suite.Cases(&suite.Tests[0], false)[0], told), told
}

// answer stands for a call that has just given a status.
func answer(t *T, function string, status cl.Error) func() error {
	return func() error {
		t.noteCall(&cl.Call{Func: cl.Lookup(function), Args: []any{cl.Mem(0), cl.InfoMemSize, 0, nil, nil}, Status: status})
		if status == cl.Success {
			return nil
		}
		return status
	}
}

func TestHowACaseEnds(t *testing.T) {
	never := func() bool { return false }
	const query = "clGetMemObjectInfo"
	for name, want := range map[string]struct {
		run      func(*T)
		status   result.Status
		severity result.Severity
		notes    []result.AttemptKind
	}{
		"nothing":     {func(*T) {}, result.Pass, "", nil},
		"a skip":      {func(t *T) { t.Skip("no") }, result.Skip, "", nil},
		"our own bug": {func(*T) { panic("oops") }, result.Error, "", nil},
		"wrong bytes": {func(t *T) { t.Compare("it", []byte{1}, []byte{2}) }, result.Fail, result.WrongData, nil},
		"a wrong answer": {func(t *T) {
			t.Must(answer(t, query, cl.Success)())
			Equal(t, "it", 1, 2)
		}, result.Fail, result.WrongQuery, nil},
		"a refusal": {func(t *T) { t.Must(answer(t, query, cl.ErrInvalidValue)()) }, result.Fail, result.ValidCallFails, nil},
		"another code": {func(t *T) {
			t.Refused(t.Invalid(answer(t, query, cl.ErrInvalidContext)), cl.ErrInvalidValue)
		}, result.Fail, result.WrongErrorCode, nil},
		"acceptance": {func(t *T) {
			t.Refused(t.Invalid(answer(t, query, cl.Success)), cl.ErrInvalidValue)
		}, result.Fail, result.InvalidCallAccepted, nil},
		"acceptance out of bounds": {func(t *T) {
			t.Refused(t.OutOfBounds(answer(t, query, cl.Success)), cl.ErrInvalidValue)
		}, result.Fail, result.OutOfBoundsAccepted, nil},
		"a given severity": {func(t *T) { t.As(result.WrongQuery, func() { t.Failf("no") }) }, result.Fail, result.WrongQuery, nil},
		"advice":           {func(t *T) { t.Advisory("doubt", func() { t.Failf("no") }) }, result.Fail, result.Advisory, nil},
		"advice, then a binding check": {func(t *T) {
			t.Advisory("doubt", func() { t.Failf("no") })
			t.Failf("worse")
		}, result.Fail, result.WrongData, []result.AttemptKind{result.Advice}},
		"advice, then a skip": {func(t *T) {
			t.Advisory("doubt", func() { t.Failf("no") })
			t.Skip("no")
		}, result.Fail, result.Advisory, nil},
		"a stall that the test ignores": {func(t *T) { t.Eventually(never) }, result.Fail, result.ValidCallFails, nil},
		"an overwritten guard":          {func(t *T) { t.Host(1).after[0]++ }, result.Fail, result.WrongData, nil},
		"a wrong answer, and an overwritten guard": {func(t *T) {
			t.Host(1).after[0]++
			t.As(result.WrongQuery, func() { t.Failf("no") })
		}, result.Fail, result.WrongData, []result.AttemptKind{result.CleanUp}},
		"threads that skip, err and fail": {func(t *T) {
			t.env = &environment{}
			t.Parallel(4, func(t *T, thread int) {
				[]func(){
					func() { t.Skip("no") },
					func() { t.As(result.WrongQuery, func() { t.Failf("mild") }) },
					func() { t.Failf("bad") },
					func() {},
				}[thread]()
			})
		}, result.Fail, result.WrongData, []result.AttemptKind{result.OtherThread}},
		"a check that was left out": {func(t *T) {
			forced := &Latch{t: t}
			forced.opened.Store(true)
			forced.StillClosed()
		}, result.Skip, "", nil},
	} {
		ending, _ := runOn(&Device{}, Test{Run: want.run})
		var notes []result.AttemptKind
		for _, note := range ending.Notes {
			notes = append(notes, note.Kind)
		}
		if ending.Status != want.status || ending.Severity != want.severity || !slices.Equal(notes, want.notes) {
			t.Errorf("%s: %s, %q, with %v; want %s, %q, with %v\n%s", name, ending.Status, ending.Severity, notes, want.status, want.severity, want.notes, ending.Message)
		}
	}
}

func TestAFeatureThatIsNotKnownIsNotLacking(t *testing.T) {
	test := Test{Needs: Needs{Images}, Run: func(*T) {}}
	unknown := unanswered(cl.Device(0).Info(cl.InfoDeviceImageSupport), "gave nothing")
	for want, images := range map[result.Status]fact{result.Pass: {yes: true}, result.Skip: {}, result.Fail: {unknown: unknown}} {
		if ending, _ := runOn(&Device{images: images}, test); ending.Status != want {
			t.Errorf("%+v gives %s, want %s", images, ending.Status, want)
		}
	}
}

func TestTheSupervisorKnowsWhatACrashWouldMean(t *testing.T) {
	_, told := runOn(&Device{}, Test{Run: func(t *T) {
		t.Advisory("doubt", func() { t.Failf("no") })
		_ = t.Invalid(func() error { return nil })
		t.Failf("worse")
	}})
	want := []result.Severity{result.ValidCallFails, result.Advisory, result.ValidCallFails, result.InvalidCallCrashes}
	if !slices.Equal(told.stakes, want) || len(told.noted) != 1 || len(told.settled) != 1 || told.settled[0].Status != result.Fail {
		t.Errorf("it was told %v, %v and %v", told.stakes, told.noted, told.settled)
	}
}

func TestAPauseGrowsUntilItMatchesTheDriver(t *testing.T) {
	const driverTakes = 3 * jitter
	var pauses []time.Duration
	ending, _ := runOn(&Device{}, Test{Run: func(t *T) {
		t.Pause()
		pauses = append(pauses, t.timing.pause)
		t.timing.noteDelay(driverTakes)
	}})
	if ending.Status != result.Pass || len(pauses) < 2 || pauses[len(pauses)-1] < driverTakes || len(ending.Notes) != len(pauses)-1 {
		t.Errorf("%s after the pauses %v, with %v", ending.Status, pauses, ending.Notes)
	}
}

func TestADriverThatOutlastsEveryWaitGivesNoPass(t *testing.T) {
	ending, _ := runOn(&Device{}, Test{Run: func(t *T) { t.timing.outlasted = "clFlush" }})
	if ending.Status != result.Skip || ending.Reason != result.Inconclusive {
		t.Errorf("%s (%s)", ending.Status, ending.Reason)
	}
}
