package reports

import (
	"strings"

	"github.com/clconform/clconform/harness/result"
)

// ReplayCommand returns the command that runs a saved sequence of the fuzzer on a device again.
func ReplayCommand(run *result.Run, device int, path string) string {
	flags := rerunFlags(run, device)
	return "clconform fuzz " + flags[:strings.LastIndex(flags, " --seed ")] + " --replay " + shellQuote(path)
}
