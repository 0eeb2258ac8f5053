package trace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

// Failing implements [harness.ConcurrencyRecorder].
func (r *Recorder) Failing(cause string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cause = cause
}

// Failed implements [harness.Recorder]: the check that failed becomes the program's EXPECT.
func (r *Recorder) Failed(expectation harness.Expectation) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if s, condition := r.callCondition(expectation); s != nil {
		// Should the case go on, or another follow, the call may give anything.
		r.sendCall(s, s.code(unchecked), Step{})
		until := s.index
		if s.lane.function != "" {
			until = r.steps
		}
		r.sendCall(s, s.code(keepStatus)+"\nEXPECT("+condition+");", Step{Until: until, Cause: r.cause})
		return
	}
	l, index := r.lane(), r.next()
	check := Step{Index: index, Until: index, Cause: r.cause}
	if _, ok := expectation.(harness.WantOpened); ok && l.last == nil && r.threads != nil {
		l = r.threadThatEndedFirst()
	}
	condition := r.condition(expectation)
	switch _, survival := expectation.(harness.WantSurvival); {
	case survival:
		check.Inexpressible = "the case touches memory that the driver did not make accessible"
	case condition == "":
		check.Inexpressible = "the check that failed is not a comparison of one answer"
	case r.hiddenEffects() && !aboutAnEnumeration(expectation):
		check.Inexpressible = "the check that failed may rest on what a callback does in Go"
	default:
		check.Code = "EXPECT(" + condition + ");"
	}
	r.send(l, check)
}

func (r *Recorder) threadThatEndedFirst() *lane {
	return slices.MinFunc(r.threads, func(a, b *lane) int { return cmp.Compare(a.lastReturn, b.lastReturn) })
}

// aboutAnEnumeration reports whether the check is of a value that can only have come from the driver.
func aboutAnEnumeration(expectation harness.Expectation) bool {
	want, _ := expectation.(harness.WantValue)
	_, is := want.Got.(interface{ Enum() *cl.Enum })
	return is
}

func (r *Recorder) callCondition(expectation harness.Expectation) (*statement, string) {
	switch want := expectation.(type) {
	case harness.WantStatus:
		s := r.statements[want.Call]
		if s != nil && want.Call.Status == cl.ErrNullResult {
			return s, s.result + " != NULL"
		}
		if s != nil && slices.Contains(want.Codes, cl.ErrNullResult) {
			return s, s.result + " == NULL"
		}
		var alternatives []string
		for _, code := range want.Codes {
			alternatives = append(alternatives, "err == "+code.String())
		}
		return s, strings.Join(alternatives, " || ")
	case harness.WantNoObject:
		s := r.statements[want.Call]
		if s == nil {
			return nil, ""
		}
		if want.Call.Result != 0 {
			return s, s.result + " == NULL"
		}
		return s, s.event + " == NULL"
	}
	return nil, ""
}

// condition returns "" if the trace cannot tell where the value came from.
func (r *Recorder) condition(expectation harness.Expectation) string {
	switch want := expectation.(type) {
	case nil:
		return r.lane().gaveUp
	case harness.WantBytes:
		return r.memcmp(want.Memory, want.Want, "==")
	case harness.WantOtherBytes:
		condition, size := r.memcmp(want.Memory, want.Memory, "!="), r.names.size
		if size.holder != "" && strings.HasPrefix(condition, "memcmp("+size.holder+",") {
			return fmt.Sprintf("%s != %d || %s", size.expression, size.number, condition)
		}
		return condition
	case harness.WantOpened:
		return "completed_later"
	case harness.WantValue:
		got := r.names.source(want.Got).expression
		if got == "" {
			return ""
		}
		var alternatives []string
		for _, value := range want.Want {
			alternatives = append(alternatives, fmt.Sprintf(relations[want.Relation], got, r.names.wanted(value)))
		}
		return strings.Join(alternatives, " || ")
	}
	return ""
}

var relations = map[harness.Relation]string{
	harness.Is: "%s == %s", harness.IsNot: "%s != %s", harness.IsAtLeast: "%s >= %s", harness.IsAtMost: "%s <= %s",
	harness.Includes: "(%s & (%[2]s)) == (%[2]s)", harness.IsMultipleOf: "(uintptr_t)%s %% %s == 0",
}

func (r *Recorder) memcmp(memory, other []byte, operator string) string {
	address, found := r.names.address(cl.PointerTo(memory), true)
	var answer output
	if !found {
		address, answer = r.names.answerHolding(memory)
	}
	if address == "" || len(memory) == 0 {
		return ""
	}
	condition := fmt.Sprintf("memcmp(%s, %s, %d) %s 0", address, bytesLiteral(other), len(other), operator)
	if operator == "!=" {
		return answer.otherLength + condition
	}
	return condition
}
