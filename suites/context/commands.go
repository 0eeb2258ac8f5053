package context

import (
	"slices"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/operation"
)

// commands has the oldest command of each call that gives an event.
var commands = func() (set operation.Set) {
	for _, c := range command.All() {
		if c.Event != 0 && !slices.ContainsFunc(set, func(op operation.Operation) bool { return op.Call == c.Call }) {
			set = append(set, operation.To(c, c.Name))
		}
	}
	return set
}()

var (
	commandAxis = commands.Axis("command", nil)
	blocking    = harness.NewAxis("blocking", harness.V("no", false), harness.V("yes", true)).Implicit()
)

// canDo is a [harness.Test.Where] that leaves out blocking forms of calls that have none.
func canDo(c harness.Case) bool { return !blocking.OrFirst(c) || commandAxis.Of(c).CanBlock }

func hasWaitList(c harness.Case) bool { return !commandAxis.Of(c).NoWaitList }

// about narrows the rule of the case's test to one call.
func about(c harness.Case, call string) harness.Rule {
	rule := c.Test().Rule
	rule.Call = call
	return rule
}
