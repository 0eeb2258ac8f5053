package trace

import (
	"fmt"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

// Failed implements [harness.Recorder]: the check that failed becomes the program's EXPECT.
func (r *Recorder) Failed(expectation harness.Expectation) {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer func() { r.failed = true }()
	if _, ok := expectation.(harness.WantSurvival); ok {
		r.send(Step{Inexpressible: "the case touches memory that the driver did not make accessible"})
		return
	}
	if s, condition := r.callCondition(expectation); s != nil {
		r.send(Step{Index: s.index, Code: s.code(keepStatus) + "\nEXPECT(" + condition + ");", Final: true})
	} else if condition := r.condition(expectation); condition != "" {
		r.send(Step{Index: r.next(), Code: "EXPECT(" + condition + ");", Final: true})
	} else {
		r.send(Step{Inexpressible: "the check that failed is not a comparison of one answer"})
	}
}

func (r *Recorder) callCondition(expectation harness.Expectation) (*statement, string) {
	switch want := expectation.(type) {
	case harness.WantStatus:
		s := r.statements[want.Call]
		if want.Call.Status == cl.ErrNullResult {
			return s, s.result + " != NULL"
		}
		var alternatives []string
		for _, code := range want.Codes {
			alternatives = append(alternatives, "err == "+code.String())
		}
		return s, strings.Join(alternatives, " || ")
	case harness.WantNoObject:
		s := r.statements[want.Call]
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
		got := r.names.source(want.Got)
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
	harness.Includes: "(%s & (%[2]s)) == (%[2]s)",
}

func (r *Recorder) memcmp(memory, other []byte, operator string) string {
	address, found := r.names.address(cl.PointerTo(memory), true)
	if !found {
		address, found = r.names.answerHolding(memory)
	}
	if !found || len(memory) == 0 {
		return ""
	}
	return fmt.Sprintf("memcmp(%s, %s, %d) %s 0", address, bytesLiteral(other), len(other), operator)
}
