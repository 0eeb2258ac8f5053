package context

import (
	"slices"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
)

var (
	// commands has every command that gives an event. One command stands for clEnqueueNDRangeKernel.
	commands = slices.DeleteFunc(command.All(), func(c *command.Command) bool {
		return c.Event == 0 || c == command.KernelFromImage || c == command.KernelToImage
	})
	commandCalls = spec.CallsOf(commands, func(c *command.Command) string { return c.Call })
	commandAxis  = axisOfCommands(commands...)
	blocking     = harness.NewAxis("blocking", harness.V("no", false), harness.V("yes", true)).Implicit()
)

func axisOfCommands(list ...*command.Command) *harness.Axis[*command.Command] {
	return axisOf("command", list, func(c *command.Command) (string, harness.Needs) { return c.Name, c.Needs })
}

// canDo is a [harness.Test.Where] that leaves out blocking forms of calls that have none.
func canDo(c harness.Case) bool { return !blocking.OrFirst(c) || commandAxis.Of(c).CanBlock }

func hasWaitList(c harness.Case) bool { return !commandAxis.Of(c).NoWaitList }

// aboutCommand is a [harness.Test.Clause] that puts the case's call into the test's rule.
func aboutCommand(c harness.Case) harness.Rule { return about(c, commandAxis.Of(c).Call) }

// about narrows the rule of the case's test to one call.
func about(c harness.Case, call string) harness.Rule {
	rule := c.Test().Rule
	rule.Call = call
	return rule
}
