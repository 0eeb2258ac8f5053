package context

import (
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/axes"
)

// clause is one sentence of the specification that needs a few lines of its own to check.
type clause struct {
	name, text string
	needs      harness.Needs
	check      func(*harness.T)
}

// clauseTest has a case for each clause. Each text completes a sentence that starts with the rule's call.
func clauseTest(name, axisName string, rule harness.Rule, clauses []clause) harness.Test {
	return clauseTestOfCalls(name, axisName, rule, nil, clauses)
}

// clauseTestOfCalls is clauseTest with other calls for the clauses that callOf names.
func clauseTestOfCalls(name, axisName string, rule harness.Rule, callOf map[string]string, clauses []clause) harness.Test {
	axis := axisOf(axisName, clauses, func(c clause) (string, harness.Needs) { return c.name, c.needs })
	return harness.Test{
		Name: name,
		Rule: rule,
		Axes: harness.Axes{axis},
		Clause: func(c harness.Case) harness.Rule {
			own := rule
			own.Text = axis.Of(c).text
			if call, named := callOf[axis.Of(c).name]; named {
				own.Call = call
			}
			return own
		},
		Run: func(t *harness.T) { axis.Of(t).check(t) },
	}
}

// axisOf makes an axis whose values are the rows of a table.
func axisOf[Row any](name string, rows []Row, describe func(Row) (string, harness.Needs)) *harness.Axis[Row] {
	return axes.Of(name, rows, func(row Row) harness.Value[Row] {
		name, needs := describe(row)
		return harness.V(name, row, needs...)
	})
}
