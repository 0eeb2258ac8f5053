package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/pattern"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/fuzz"
	"github.com/clconform/clconform/internal/runner"
	"github.com/clconform/clconform/internal/worker"
	"github.com/clconform/clconform/suites"
)

var catalogue = &runner.Catalogue{Suites: suites.All}

func findCase(job worker.Job) (harness.Case, error) {
	if job.Input != nil {
		return fuzz.Case(job)
	}
	return harness.Find(suites.All, job.ID)
}

func isCase(id string) bool {
	_, err := harness.Find(suites.All, id)
	return err == nil
}

// exactID returns what selects a case and no other, for the results of a release that did not record it.
func exactID(id string) string {
	c, err := harness.Find(suites.All, id)
	if err != nil {
		return ""
	}
	return c.ExactID()
}

func casesMatching(p pattern.Pattern, thorough bool) (ids []string) {
	for _, planned := range catalogue.Matching(p, thorough) {
		ids = append(ids, planned.ID)
	}
	return ids
}

// selectOne returns the case with the ID, or the only one that a pattern matches.
func selectOne(id string) (runner.Planned, error) {
	plan, err := catalogue.Select(result.Selection{Patterns: []string{id}})
	if err != nil {
		return runner.Planned{}, err
	}
	exact := slices.IndexFunc(plan, func(p runner.Planned) bool { return p.ID == id })
	if exact < 0 && len(plan) > 1 {
		return runner.Planned{}, fmt.Errorf("%q matches %d cases; name one, such as %s", id, len(plan), plan[0].ID)
	}
	return plan[max(0, exact)], nil
}

// selectionFlags choose cases, together with the patterns among the arguments.
type selectionFlags struct {
	suites   []string
	thorough bool
	shard    string
	asOf     asOfFlag
}

func (f *selectionFlags) register(cmd *cobra.Command) {
	var names []string
	for _, suite := range suites.All {
		names = append(names, suite.Name)
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&f.suites, "suite", nil, "only the suite `S` ("+strings.Join(names, ", ")+"); repeat it or use commas")
	flags.BoolVar(&f.thorough, "thorough", false, "add the large and slow cases, and more combinations")
	flags.StringVar(&f.shard, "shard", "1/1", "only part `K/N` of the cases, by a hash of the ID")
	_ = cmd.RegisterFlagCompletionFunc("suite", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
	f.asOf.register(cmd)
	cmd.ValidArgsFunction = completeCases
}

func (f *selectionFlags) plan(patterns []string) ([]runner.Planned, result.Selection, error) {
	shard, err := result.ParseShard(f.shard)
	if err != nil {
		return nil, result.Selection{}, err
	}
	selection := result.Selection{Patterns: append([]string{}, patterns...), Suites: []string{}, Thorough: f.thorough, Shard: shard.String(), AsOf: f.asOf.String()}
	for _, name := range f.suites {
		selection.Suites = append(selection.Suites, strings.ToLower(strings.TrimSpace(name)))
	}
	plan, err := catalogue.Select(selection)
	return slices.DeleteFunc(plan, func(p runner.Planned) bool { return !shard.Has(p.ID) }), selection, err
}

// completeCases completes an ID up to its next "/".
func completeCases(_ *cobra.Command, _ []string, typed string) (words []string, _ cobra.ShellCompDirective) {
	for _, planned := range catalogue.Matching(pattern.Pattern(typed+"*"), false) {
		if end := strings.IndexByte(planned.ID[len(typed):], '/'); end >= 0 {
			planned.ID = planned.ID[:len(typed)+end+1]
		}
		words = append(words, planned.ID)
	}
	slices.Sort(words)
	return slices.Compact(words), cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}
