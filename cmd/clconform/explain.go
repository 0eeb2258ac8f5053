package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/spf13/cobra"

	"github.com/clconform/clconform/harness/pattern"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/releases"
	"github.com/clconform/clconform/internal/runner"
	"github.com/clconform/clconform/internal/spec"
)

func newExplainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "explain ID",
		Short: "Print a case's rule, its place in the specification, its requirements and its axes",
		Example: `  clconform explain buffers/fill/type=short/flags=none
  clconform explain buffers/read_range`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeCases,
		RunE: func(cmd *cobra.Command, args []string) error {
			test := strings.TrimSuffix(args[0], "/")
			if cases := catalogue.Matching(pattern.Pattern(test), true); len(cases) > 1 && result.TestOf(cases[0].ID) == test {
				explain(cmd.OutOrStdout(), cases[0], true)
				return nil
			}
			planned, err := selectOne(args[0])
			if err == nil {
				explain(cmd.OutOrStdout(), planned, false)
			}
			return err
		},
	}
}

// explain describes a case or, with wholeTest, the test that it belongs to.
func explain(w io.Writer, planned runner.Planned, wholeTest bool) {
	entry := func(label, value string) { fmt.Fprintln(w, result.Labelled(label, text.WrapSoft(value, 92))) }
	c, test := planned.Case, planned.Case.Test()
	title, rule, needs := planned.ID, c.Rule(), c.Needs()
	if wholeTest {
		title, rule, needs = result.TestOf(title), test.Rule, test.Needs
	}
	fmt.Fprintln(w, title)
	entry("rule", rule.String())
	var features []string
	for _, need := range needs {
		if !slices.Contains(features, need.What) {
			features = append(features, need.What)
		}
	}
	rule = spec.Complete(rule, features...)
	fmt.Fprintln(w, result.Labelled("spec", fmt.Sprintf("%s\nsection %s, since %s", rule.Spec, rule.Section, rule.Since)))
	entry("needs", cmp.Or(strings.Join(features, ", "), "nothing optional"))
	for i, axis := range slices.Concat(test.Axes, test.Pairs) {
		values := axis.ValueNames()
		if at := max(0, slices.Index(values, result.AxisOf(planned.ID, axis.Name()))); !wholeTest {
			values[at] = "[" + values[at] + "]"
		}
		how := "crossed"
		if i >= len(test.Axes) {
			how = "in pairs"
		}
		entry("axis", fmt.Sprintf("%s (%s): %s", axis.Name(), how, strings.Join(values, " ")))
	}
	entry("added", "in clconform "+releases.Added(planned.ID))
	if len(planned.CTS) > 0 && !wholeTest {
		entry("covers", "the Khronos CTS's "+strings.Join(planned.CTS, ", "))
	}
}
