// Package queries checks what all clGet*Info functions promise about sizes.
package queries

import (
	"fmt"
	"strings"
	"unsafe"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
)

// Word is the size of a size_t, a pointer and a handle.
const Word = int(unsafe.Sizeof(uintptr(0)))

// unset is in a size that the driver has to overwrite.
const unset = 0x5a5a5a5a

// AnySize stands for the size of a string or an array.
const AnySize = -1

// HostPointerOpenIn11 is why an OpenCL 1.1 device is not asked for CL_MEM_HOST_PTR of most objects.
const HostPointerOpenIn11 = "before OpenCL 1.2, the answer need not be NULL without CL_MEM_USE_HOST_PTR"

// Form is each way to ask a query.
var Form = harness.Plain("form", "size_only", "exact", "spare_room", "too_small")

// SizeRule is the rule of a test that calls [CheckSize].
func SizeRule(call string) harness.Rule {
	return harness.Rule{Call: call, Text: "reports the size of each answer, stays inside the buffer, and refuses a buffer that is too small"}
}

// CheckSize asks a query in the case's Form. Size is that of its C type, or AnySize.
func CheckSize(t *harness.T, query cl.Query, size int) {
	ask := func(room int, buffer []byte) int {
		reported := unset
		t.Must(query.Raw(room, buffer, &reported))
		if size == AnySize {
			harness.AtMost(t, "the size of "+query.String(), uint(reported), 1<<24)
		} else {
			harness.Equal(t, "the size of "+query.String(), reported, size)
		}
		return reported
	}
	form := Form.Of(t)
	if size == AnySize || form == "size_only" {
		size = ask(0, nil)
	}
	// The guards of t.Host show a write past the buffer.
	switch form {
	case "exact":
		ask(size, t.Host(size).Bytes)
	case "spare_room":
		ask(size+24, t.Host(size+24).Bytes)
	case "too_small":
		if size == 0 {
			t.Skip("the answer to %v is empty, so no buffer is too small", query)
		}
		small := t.Host(size - 1).Bytes
		t.Refused(t.Invalid(func() error { return query.Raw(len(small), small, nil) }), cl.ErrInvalidValue)
	}
}

// Expect asks a query and checks its answer. V must have the size of the query's C type.
func Expect[V harness.Integer](t *harness.T, query cl.Query, want ...V) {
	harness.OneOf(t, query.String(), harness.Must(cl.Value[V](query)), want...)
}

// ExpectList checks an answer that is an array.
func ExpectList[V harness.Integer](t *harness.T, query cl.Query, want ...V) {
	size := unset
	t.Must(query.Raw(0, nil, &size))
	harness.Equal(t, "the size of "+query.String(), size, len(want)*int(unsafe.Sizeof(V(0))))
	if len(want) == 0 {
		return
	}
	got := harness.Must(cl.List[V](query))
	for i := range want {
		harness.Equal(t, fmt.Sprintf("element %d of %v", i, query), got[i], want[i])
	}
}

// OptionalText is the text of the rule of a test that calls [CheckForms].
const OptionalText = "gives the same results whichever of its optional out-parameters are NULL, however its object was made"

// CheckForms asks each query for its size, for its value, for both, and last for neither.
func CheckForms(t *harness.T, list ...cl.Query) {
	for _, query := range list {
		what := query.String()
		size, beside := unset, unset
		t.Must(query.Raw(0, nil, &size))
		harness.AtMost(t, "the size of "+what, uint(size), 1<<24)
		const spare = 8 // so that even an empty answer has a place
		both, alone := t.Host(size+spare).Bytes, t.Host(size+spare).Bytes
		t.Must(query.Raw(len(both), both, &beside))
		harness.Equal(t, "beside its value, the size of "+what, beside, size)
		t.Must(query.Raw(len(alone), alone, nil))
		if !strings.HasSuffix(what, "_COUNT") { // those are stale at once
			t.As(result.WrongQuery, func() { t.Compare(what+", asked without its size,", alone[:size], both[:size]) })
		}
	}
	for _, query := range list {
		t.Must(query.Raw(0, nil, nil))
	}
}
