package main

import (
	"fmt"
	"regexp"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/clconform/clconform/internal/releases"
)

// release is the version of this source. A packaged build sets it from its tag.
var release = releases.Current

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

// asOfFlag is a release, or "" if the flag is not given.
type asOfFlag string

func (f *asOfFlag) register(cmd *cobra.Command) {
	cmd.Flags().Var(f, "as-of", "only the cases that release `VERSION` of clconform had, so that an upgrade adds none to a gate")
	_ = cmd.RegisterFlagCompletionFunc("as-of", func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return releases.Versions(), cobra.ShellCompDirectiveNoFileComp
	})
}

func (f *asOfFlag) String() string { return string(*f) }
func (f *asOfFlag) Type() string   { return "version" }

func (f *asOfFlag) Set(text string) error {
	if text == version() { // a snapshot has a version of its own
		text = releases.Current
	}
	parsed, err := releases.Parse(text)
	*f = asOfFlag(parsed)
	return err
}
