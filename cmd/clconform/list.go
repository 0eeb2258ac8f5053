package main

import (
	"bufio"
	"fmt"

	"github.com/spf13/cobra"
)

func newListCommand() *cobra.Command {
	var selection selectionFlags
	cmd := &cobra.Command{
		Use:   "list [PATTERN...]",
		Short: "List the IDs of cases; needs no driver",
		Long:  "List the IDs of the cases that \"run\" would run, one a line.\n\n" + patternHelp,
		Example: `  clconform list --suite buffers
  clconform list 'buffers/fill/*flags=none'
  clconform list --as-of 0.1.0
  clconform list buffer_map_read_int clCopyImage:2D events:`,
		RunE: func(cmd *cobra.Command, patterns []string) error {
			plan, _, err := selection.plan(patterns)
			if err != nil {
				return err
			}
			out := bufio.NewWriter(cmd.OutOrStdout())
			for _, planned := range plan {
				fmt.Fprintln(out, planned.ID)
			}
			return out.Flush()
		},
	}
	selection.register(cmd)
	return cmd
}

const patternHelp = `A PATTERN is an ID, a prefix that ends at a "/", a glob whose "*" crosses "/", or the name
of a Khronos CTS test: "name", "program:name", or "program:" for all of a program.`
