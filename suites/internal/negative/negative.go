// Package negative builds the tests of a call's errors: first the valid call, to show that it
// works, and then the same call with one thing wrong.
package negative

import (
	"errors"
	"fmt"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/axes"
)

// Call describes an OpenCL function whose arguments are held in an A.
type Call[A any] struct {
	Name  string // of the test
	Func  string // as "clCreateBuffer"
	Needs harness.Needs
	// HasErrcode adds a case with a NULL errcode_ret for each mistake.
	HasErrcode bool
	// Valid makes new objects, and arguments with which the call succeeds.
	Valid func(*harness.T) *A
	// Invoke makes the call, and no other after it.
	Invoke func(*A) error
	// Settle, if set, waits for what the valid call started.
	Settle func(*harness.T, *A)
	// Unharmed, if set, checks that the refused call changed nothing.
	Unharmed func(*harness.T, *A)
	Mistakes []Mistake[A]
}

// Mistake is one listed error, and one way to provoke it and no other.
type Mistake[A any] struct {
	name, when string
	codes      []cl.Error
	apply      func(*harness.T, *A)
	needs      harness.Needs
	failsEvent bool
	thorough   bool
	// leavesMemory says that the call, if accepted, reaches outside an object.
	leavesMemory bool
	// doubt, if set, says why a device need not refuse the call, or is empty for one that must.
	doubt func(*harness.Device) string
	// codeDoubt says why any error will do.
	codeDoubt string
}

// If makes a mistake. When completes the rule "the call gives the code if ...".
func If[A any](name, when string, code cl.Error, apply func(*harness.T, *A)) Mistake[A] {
	return Mistake[A]{name: name, when: when, codes: []cl.Error{code}, apply: apply}
}

// Or allows further codes, where the specification lists the mistake under several.
func (m Mistake[A]) Or(codes ...cl.Error) Mistake[A] {
	m.codes = append(m.codes[:len(m.codes):len(m.codes)], codes...)
	return m
}

// Needs adds requirements, without which the case is skipped.
func (m Mistake[A]) Needs(needs ...harness.Requirement) Mistake[A] {
	m.needs = append(m.needs[:len(m.needs):len(m.needs)], needs...)
	return m
}

// Thorough keeps the mistake out of a run without --thorough.
func (m Mistake[A]) Thorough() Mistake[A] {
	m.thorough = true
	return m
}

// OutOfBounds marks a command or an object that leaves its memory.
func (m Mistake[A]) OutOfBounds() Mistake[A] {
	m.leavesMemory = true
	return m
}

// Advisory marks a call that the specification does not clearly oblige a driver to refuse.
func (m Mistake[A]) Advisory(doubt string) Mistake[A] {
	return m.AdvisoryOn(func(*harness.Device) bool { return true }, doubt)
}

// AdvisoryOn is [Mistake.Advisory] for some devices.
func (m Mistake[A]) AdvisoryOn(devices func(*harness.Device) bool, doubt string) Mistake[A] {
	m.doubt = func(d *harness.Device) string {
		if devices(d) {
			return doubt
		}
		return ""
	}
	return m
}

// ListedFrom makes the mistake advisory on devices that are older than the version that first lists it.
func (m Mistake[A]) ListedFrom(major, minor int) Mistake[A] {
	return m.AdvisoryOn(func(d *harness.Device) bool { return !d.AtLeast(major, minor) },
		fmt.Sprintf("the specification lists this error only from OpenCL %d.%d", major, minor))
}

// WrongKind marks a live object of another kind than the call takes.
func (m Mistake[A]) WrongKind() Mistake[A] {
	return m.Advisory(`the glossary's "valid object" obliges a driver to check a handle only for NULL`)
}

// AnyCode keeps the refusal binding, and makes its exact code advisory.
func (m Mistake[A]) AnyCode(doubt string) Mistake[A] {
	m.codeDoubt = doubt
	return m
}

// FailsEvent marks a mistake that fails an event, and so needs a context of its own.
func (m Mistake[A]) FailsEvent() Mistake[A] {
	m.failsEvent = true
	return m
}

var errcode = harness.NewAxis("errcode", harness.V("given", true), harness.V("null", false)).Implicit()

// Test returns the test, with a case for each mistake.
func (c Call[A]) Test() harness.Test {
	mistake := axes.Of("error", c.Mistakes, func(m Mistake[A]) harness.Value[Mistake[A]] {
		if m.thorough {
			return harness.V(m.name, m, m.needs...).Thorough()
		}
		return harness.V(m.name, m, m.needs...)
	})
	test := harness.Test{
		Name:  c.Name,
		Rule:  harness.Rule{Call: c.Func, Text: "refuses each invalid call with the error that is listed for it"},
		Needs: c.Needs,
		Axes:  harness.Axes{mistake},
		Clause: func(each harness.Case) harness.Rule {
			m := mistake.Of(each)
			codes := strings.ReplaceAll(strings.Trim(fmt.Sprint(m.codes), "[]"), " ", " or ")
			return harness.Rule{Call: c.Func, Text: "gives " + codes + " if " + m.when}
		},
		Run: func(t *harness.T) { c.run(t, mistake.Of(t)) },
	}
	if c.HasErrcode {
		test.Axes = append(test.Axes, errcode)
		test.Where = func(each harness.Case) bool { return errcode.Of(each) || !mistake.Of(each).failsEvent }
	}
	return test
}

func (c Call[A]) run(t *harness.T, m Mistake[A]) {
	invoke := func(args *A) (err error) {
		if errcode.OrFirst(t) {
			return c.Invoke(args)
		}
		cl.WithoutErrcode(func() { err = c.Invoke(args) })
		return err
	}
	if m.failsEvent {
		t.UseDisposableContext()
	}
	control := c.Valid(t)
	t.Must(invoke(control))
	if c.Settle != nil {
		c.Settle(t, control)
	}
	args := c.Valid(t)
	m.apply(t, args)
	m.check(t, m.provoke(t, func() error { return invoke(args) }))
	if c.Unharmed != nil && !m.failsEvent {
		c.Unharmed(t, args)
	}
}

func (m Mistake[A]) provoke(t *harness.T, call func() error) (err error) {
	if m.doubt != nil && m.doubt(t.Device) != "" {
		// A driver that accepts the call may fail any later one, so the doubt covers the clean-up too.
		t.AdvisoryFromHere(m.doubt(t.Device))
	}
	invalid := t.Invalid
	if m.leavesMemory {
		invalid = t.OutOfBounds
	}
	if !m.failsEvent {
		return invalid(call)
	}
	t.MustReturn(func() { err = invalid(call) }) // where drivers hang
	return err
}

func (m Mistake[A]) check(t *harness.T, err error) {
	var got cl.Error
	if m.codeDoubt == "" || !errcode.OrFirst(t) || !errors.As(err, &got) {
		t.Refused(err, m.codes...)
		return
	}
	t.Refused(err, got)
	t.Advisory(m.codeDoubt, func() { t.Refused(err, m.codes...) })
}

// Refuse makes one invalid call, and checks that it gives one of the codes.
func Refuse(t *harness.T, call func() error, codes ...cl.Error) { t.Refused(t.Invalid(call), codes...) }

// ErrorOf drops the result of a call.
func ErrorOf[V any](_ V, err error) error { return err }

// BadValue makes a mistake that gives CL_INVALID_VALUE.
func BadValue[A any](name, when string, apply func(*harness.T, *A)) Mistake[A] {
	return If(name, when, cl.ErrInvalidValue, apply)
}
