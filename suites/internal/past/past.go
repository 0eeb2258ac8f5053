// Package past makes the tests in which what varies is not a call, but what happened before it.
// A suite names its kinds of memory and its operations, and gets every test of them.
package past

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
)

// Memory is one way to make memory of a device. Its sizes are powers of two from 256.
type Memory struct {
	Name  string
	Needs harness.Needs
	// Kind says which tests of memory objects it joins. Other memory may leave it out.
	Kind command.Kind
	// New returns all of some new memory, with random data.
	New func(t *harness.T, size int) command.Place
	// Untouched, if set, is New for memory in which nothing has been stored.
	Untouched func(t *harness.T, size int) command.Place
	// Free, if set, ends memory that is idle and no object.
	Free func(*harness.T, command.Place)
	// Suits, if set, leaves out operations.
	Suits func(operation.Operation) bool
	// Rare memory meets every other value in pairs, but is crossed with none.
	Rare bool
	// OneDevice keeps it out of contexts with two devices.
	OneDevice bool
}

// Subject is what the tests are about.
type Subject struct {
	// Prefix starts the name of each test.
	Prefix   string
	Memories []Memory
	// Operations are under test. Others only come before, between and after them.
	Operations, Others operation.Set
	// Suits, if set, leaves out combinations.
	Suits func(Memory, operation.Operation) bool
}

// Tests returns the tests that the subject has cases for.
func Tests(s Subject) (tests []harness.Test) {
	for _, makeTest := range []func(Subject) *harness.Test{
		use, change, changeOnPeer, firstUse, recycled, asides, aroundAsides, questions, answers, states, paths, pending, unmaps, gates, hostMemory, lifetime,
	} {
		if test := makeTest(s); test != nil {
			test.Name = s.Prefix + "past_" + test.Name
			tests = append(tests, *test)
		}
	}
	return tests
}

type filter = func(operation.Operation) bool

// An operation is whole if it needs no other before it, and alone if it needs none after it either.
func whole(op operation.Operation) bool  { return op.Role != command.Unmaps && op.Role != command.Frees }
func alone(op operation.Operation) bool  { return whole(op) && op.Role != command.Maps }
func writes(op operation.Operation) bool { return whole(op) && op.Changes() }
func reads(op operation.Operation) bool {
	return op.Source || op.Role == command.Maps && op.MapFlags == cl.MapRead
}

// own has the operations under test that keep accepts, and every has the others too.
func (s Subject) own(name string, keep filter) operation.Axis { return s.Operations.Axis(name, keep) }

func (s Subject) every(name string, keep filter) operation.Axis {
	all := slices.Clone(s.Operations)
	for _, op := range s.Others {
		if slices.ContainsFunc(all, func(other operation.Operation) bool { return other.Name == op.Name }) {
			op.Name = "plain_" + op.Name
		}
		all = append(all, op)
	}
	return all.Axis(name, keep)
}

// memories has the memories that keep accepts, or all of them if it is nil.
func (s Subject) memories(keep func(Memory) bool) *harness.Axis[Memory] {
	kept := slices.DeleteFunc(slices.Clone(s.Memories), func(m Memory) bool { return keep != nil && !keep(m) })
	return axes.Of("memory", kept, func(m Memory) harness.Value[Memory] {
		if m.Rare && !kept[0].Rare {
			return harness.V(m.Name, m, m.Needs...).Since(sparingly)
		}
		return harness.V(m.Name, m, m.Needs...)
	})
}

// sparingly is the round of a costly or rare value, which then gets only the cases that its own pairs need.
const sparingly = 1

func common(m Memory) bool   { return !m.Rare }
func isObject(m Memory) bool { return m.Kind&command.Object != 0 }

// allows reports whether each operation suits the memory, and one of them is under test.
func (s Subject) allows(m Memory, ops ...operation.Operation) bool {
	underTest := len(s.Others) == 0
	for _, op := range ops {
		if m.Suits != nil && !m.Suits(op) || s.Suits != nil && !s.Suits(m, op) {
			return false
		}
		underTest = underTest || slices.Contains(s.Operations, op)
	}
	return underTest
}

// ifAny returns the test, or nil if one of its axes has no value.
func ifAny(test harness.Test) *harness.Test {
	if slices.ContainsFunc(slices.Concat(test.Axes, test.Pairs), func(a harness.AnyAxis) bool { return len(a.ValueNames()) == 0 }) {
		return nil
	}
	return &test
}

// size has a size for each method that drivers tend to have: pools, pages, staging and pinning.
var size = harness.NewAxis("size", harness.V("256", 256), harness.V("4k", 4<<10), harness.V("64k", 64<<10).Since(sparingly), harness.V("2m", large).Since(sparingly))

const large = 2 << 20

// modestSize is for tests that are crossed with other axes.
var modestSize = harness.NewAxis("size", harness.V("256", 256), harness.V("4k", 4<<10), harness.V("64k", 64<<10).Since(sparingly), harness.V("2m", large).Thorough())
