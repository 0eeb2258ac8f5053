package main

import (
	"github.com/spf13/cobra"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/reports"
)

func newBugsCommand() *cobra.Command {
	flags := verdictFlags{summary: reports.Bugs, formats: []reportFormat{
		{flag: "json", usage: "the bugs as JSON", render: reports.BugsJSON}, markdownFormat, htmlFormat,
	}}
	cmd := &cobra.Command{
		Use:   "bugs RESULTS.json...",
		Short: "List the bugs in saved results, worst first, and compare drivers",
		Long: `Group the broken cases of saved results by their likely cause, and list one row for each bug.
With several files or devices there is a column for each, which shows who gets a rule right.
Bugs that a baseline expects are left out. The exit status is that of "report".`,
		Example: `  clconform bugs results.json
  clconform bugs pocl.json mesa.json nvidia.json --markdown comparison.md
  clconform bugs results.json --baseline known.csv --json new-bugs.json`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error {
			return flags.judgeSaved(paths, func() (*result.Run, error) {
				parts, err := readParts(paths)
				if err != nil {
					return nil, err
				}
				return result.Join(parts), nil
			})
		},
	}
	flags.register(cmd)
	return cmd
}
