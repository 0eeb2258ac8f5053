// Package operation turns the commands into the axes of tests that hold for every use of a kind of memory.
package operation

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
)

// Operation is a command as the memory under test sees it, which is its source or its destination.
type Operation struct {
	*command.Command
	Name   string // in case IDs
	Source bool
	// MapFlags are those of a map or an unmap, unless an axis says otherwise.
	MapFlags       cl.MapFlags
	MigrationFlags cl.MigrationFlags
	// Thorough keeps its cases out of a run without --thorough.
	Thorough bool
}

// From is a command that has the memory as its source.
func From(c *command.Command, name string) Operation {
	return Operation{Command: c, Name: name, Source: true}
}

// To is a command that has the memory as its destination, or as its only object.
func To(c *command.Command, name string) Operation {
	return Operation{Command: c, Name: name, MapFlags: map[command.Role]cl.MapFlags{command.Maps: cl.MapRead, command.Unmaps: cl.MapWrite}[c.Role]}
}

// Other returns the kind of memory on the other side, or 0.
func (op Operation) Other() command.Kind {
	if op.Source {
		return op.To
	}
	return op.From
}

// Sides returns the argument that is the memory under test, and the other one.
func (op Operation) Sides(a *command.Args) (own, other *command.Place) {
	if op.Source {
		return &a.Src, &a.Dst
	}
	return &a.Dst, &a.Src
}

// Changes reports whether the operation changes the memory.
func (op Operation) Changes() bool {
	return !op.Source && op.Effect != nil || op.MapFlags&^cl.MapRead != 0
}

// AllowedBy reports whether the memory's access flags allow the operation.
func (op Operation) AllowedBy(flags cl.MemFlags) bool {
	src, dst := op.ForbiddenBy(op.MapFlags)
	return op.Source && flags&src == 0 || !op.Source && flags&dst == 0
}

// Between plans the operation. If the other side is an object, the step checks it when it is concluded.
func (op Operation) Between(t *harness.T, own, other command.Place, a command.Args) *command.Step {
	mine, theirs := op.Sides(&a)
	*mine, *theirs = own, other
	s := op.Plan(t, a)
	if other.Kind&command.Object != 0 {
		s.Other = other.Whole
	}
	return s
}

// Set is a list of operations.
type Set []Operation

// Complete adds an operation for each side of each command that takes the kind, suits, and is not yet in the set.
// A suite lists only those that it has released under other names.
func (s Set) Complete(kind command.Kind, suits func(*command.Command) bool) Set {
	for _, c := range command.All() {
		switch {
		case !c.Takes(kind) || !suits(c) || slices.ContainsFunc(s, func(op Operation) bool { return op.Command == c }):
		case c.From&c.To&kind != 0:
			s = append(s, From(c, c.Name+"_from"), To(c, c.Name+"_to"))
		case c.From&kind != 0:
			s = append(s, From(c, c.Name))
		default:
			s = append(s, To(c, c.Name))
		}
	}
	return s
}

// Calls names the set's calls for a rule.
func (s Set) Calls() string { return spec.CallsOf(s, func(op Operation) string { return op.Call }) }

// Axis is an axis of operations.
type Axis struct {
	*harness.Axis[Operation]
	calls string
}

// Axis has the operations that keep accepts, or all of them if it is nil.
func (s Set) Axis(name string, keep func(Operation) bool) Axis {
	kept := slices.DeleteFunc(slices.Clone(s), func(op Operation) bool { return keep != nil && !keep(op) })
	value := func(op Operation) harness.Value[Operation] {
		needs := op.Needs
		if op.MapFlags == cl.MapWriteInvalidateRegion {
			needs = append(slices.Clip(needs), harness.OpenCL(1, 2))
		}
		value := harness.V(op.Name, op, needs...).Since(op.Since)
		if op.Thorough {
			return value.Thorough()
		}
		return value
	}
	return Axis{axes.Of(name, kept, value), kept.Calls()}
}

// Test completes a test that has the axis, and whose rule is the same for each operation.
func (a Axis) Test(text string, test harness.Test) harness.Test {
	test.Rule.Call, test.Rule.Text = a.calls, text
	test.Clause = func(c harness.Case) harness.Rule {
		rule := test.Rule
		rule.Call = a.Of(c).Call
		return rule
	}
	return test
}
