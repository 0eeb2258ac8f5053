package harness

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness/result"
)

// Must fails the case if a driver call was refused.
func (t *T) Must(err error) {
	if err != nil {
		panic(refusal(err))
	}
}

// Must fails the case if a driver call was refused, and returns the call's result.
func Must[V any](value V, err error) V {
	if err != nil {
		panic(refusal(err))
	}
	return value
}

// Refused checks that the call just made gave one of the codes, and with it no object and no event.
// Under [cl.WithoutErrcode], it checks only that the call returned NULL.
func (t *T) Refused(err error, codes ...cl.Error) {
	t.mu.Lock()
	call := t.lastChecked
	if err != nil {
		call = t.lastRefused
	}
	t.mu.Unlock()
	code, hasErrcode := call.Args[len(call.Args)-1].(*cl.Error)
	silent := hasErrcode && code == nil
	want, got := join(codes, " or "), call.Status.Error()
	accepted, doubted := call.Status == cl.Success, false
	var s *stop
	switch {
	case silent && call.Result != 0:
		s, want, got = failure(WantNoObject{call}, call.Func.Name+" accepted it", "the call returned an object, want NULL"), "NULL", "an object"
	case !silent && !slices.Contains(codes, call.Status):
		s = failure(WantStatus{call, codes}, fmt.Sprintf("%s gave %s", call.Func.Name, got), fmt.Sprintf("%s, want %s", got, want))
	case call.Result != 0:
		s, got = failure(WantNoObject{call}, "an error with a result that is not NULL", want+" came with a result that is not NULL"), got+" and an object"
	case call.Event() != 0:
		doubted = !t.Device.AtLeast(3, 0)
		s, got = failure(WantNoObject{call}, "an error with an event", "the call was refused, but stored an event"), got+" and an event"
	default:
		return
	}
	s.call, s.wanted, s.got, s.symptom = call, want, got, result.WrongCode
	if accepted {
		s.symptom = result.Accepted
	}
	// A transfer that was accepted with a bad range may have written anywhere.
	s.damaging = accepted && call.Func.Enqueues && !call.Func.Maps && slices.Contains(codes, cl.ErrInvalidValue)
	if !doubted {
		panic(s)
	}
	t.Advisory("only OpenCL 3.0 says that a refused call leaves its event argument alone", func() { panic(s) })
}

func join[V any](values []V, separator string) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = fmt.Sprint(v)
	}
	return strings.Join(texts, separator)
}

// Skip ends the case because the device lacks something optional.
func (t *T) Skip(format string, args ...any) {
	panic(&stop{status: result.Skip, found: fmt.Sprintf(format, args...)})
}

// Failf fails the case. Prefer the other checks, which "clconform repro" can turn into C.
func (t *T) Failf(format string, args ...any) {
	found := fmt.Sprintf(format, args...)
	panic(failure(nil, withoutDigits(found), found))
}

// Reject fails the case because the bytes are wrong, where no single value is the right one.
// They are the driver's: part of a [Host], a mapping, or the answer to the last query.
func (t *T) Reject(got []byte, format string, args ...any) {
	found := fmt.Sprintf(format, args...)
	panic(failure(WantOtherBytes{got}, withoutDigits(found), found))
}

// withoutDigits makes the first line of a message into a cause, which similar failures share.
func withoutDigits(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	words := strings.Fields(line)
	for i, word := range words {
		if strings.ContainsAny(word, "0123456789") && !strings.HasPrefix(strings.ToLower(word), "cl") {
			words[i] = "N"
		}
	}
	return strings.Join(words, " ")
}

// Integer is a number, an enumeration, a handle or an address.
type Integer interface {
	~int | ~int32 | ~int64 | ~uint | ~uint32 | ~uint64 | ~uintptr
}

// Equal checks a value that the driver has just given. What names it, as "CL_MEM_SIZE".
func Equal[V Integer](t *T, what string, got, want V) { OneOf(t, what, got, want) }

// OneOf checks that a value that the driver has just given is among the wanted ones.
func OneOf[V Integer](t *T, what string, got V, want ...V) {
	if !slices.Contains(want, got) {
		panic(valueFailure(t, what, got, Is, want...))
	}
}

// NotEqual checks that a value that the driver has just given differs from another.
func NotEqual[V Integer](t *T, what string, got, other V) {
	if got == other {
		panic(valueFailure(t, what, got, IsNot, other))
	}
}

// AtLeast checks a value that the driver has just given against a minimum.
func AtLeast[V Integer](t *T, what string, got, least V) {
	if got < least {
		panic(valueFailure(t, what, got, IsAtLeast, least))
	}
}

// AtMost checks a value that the driver has just given against a maximum.
func AtMost[V Integer](t *T, what string, got, most V) {
	if got > most {
		panic(valueFailure(t, what, got, IsAtMost, most))
	}
}

// HasBits checks that a bit-field that the driver has just given has all of the bits.
func HasBits[V Integer](t *T, what string, got, bits V) {
	if got&bits != bits {
		panic(valueFailure(t, what, got, Includes, bits))
	}
}

func valueFailure[V Integer](t *T, what string, got V, relation Relation, want ...V) *stop {
	expectation := WantValue{Got: got, Relation: relation}
	texts := make([]string, len(want))
	for i, w := range want {
		expectation.Want, texts[i] = append(expectation.Want, w), t.show(w)
	}
	wanted := string(relation) + strings.Join(texts, " or ")
	s := failure(expectation, withoutDigits(what)+" is wrong", fmt.Sprintf("%s is %s, want %s", what, t.show(got), wanted))
	s.symptom, s.subject, s.wanted, s.got = result.WrongValue, what, wanted, t.show(got)
	return s
}

func (t *T) show(value any) string {
	switch v := value.(type) {
	case cl.Pointer:
		return t.showPointer(v)
	case handle, cl.Platform:
		if text := fmt.Sprintf("%#x", v); text != "0x0" {
			return text
		}
		return "NULL"
	}
	return fmt.Sprint(value)
}
