package main

import (
	"fmt"
	"regexp"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// release is the version of this source. A packaged build sets it from its tag.
var release = "0.2.0"

var releaseTag = regexp.MustCompile(`^v(\d+\.\d+\.\d+)$`)

// version prefers the tag that "go install" was given.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		if tag := releaseTag.FindStringSubmatch(info.Main.Version); tag != nil {
			return tag[1]
		}
	}
	return release
}

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  clconform version",
		Args:    cobra.NoArgs,
		Run:     func(cmd *cobra.Command, _ []string) { fmt.Fprintln(cmd.OutOrStdout(), "clconform", version()) },
	}
}
