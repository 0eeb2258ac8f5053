package reports

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/words"
)

var safeInShell = regexp.MustCompile(`^[A-Za-z0-9_/.,:+@%-][A-Za-z0-9_/.,:+@%=~-]*$`)

func shellQuote(word string) string {
	if safeInShell.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(words.Line(word), "'", `'\''`) + "'"
}

// rerunFlags returns the flags that select a device again, with the same data.
func rerunFlags(run *result.Run, device int) string {
	var flags []string
	s := run.Selection
	if s.Library != "" {
		flags = append(flags, "--driver", shellQuote(s.Library))
	}
	for _, selector := range s.DeviceSelectors {
		flags = append(flags, "--device", shellQuote(selector))
	}
	if s.Best != "" {
		flags = append(flags, "--best", shellQuote(s.Best))
	}
	if len(s.DeviceSelectors) == 0 && s.Best == "" {
		flags = append(flags, "--device", strconv.Itoa(device))
	}
	return strings.Join(append(flags, "--seed", strconv.FormatUint(run.Seed, 10)), " ")
}

// fuzzSuite starts the IDs of the fuzzer's findings, which "run" and "repro" do not know.
const fuzzSuite = "fuzz/"

// rerun returns a command that runs a case again, after its history if it has one, or "" if there is none.
func rerun(flags string, c *result.Case) string {
	if c.Severity == result.Advisory {
		flags += " --fail-on advisory"
	}
	return command("run", flags, c)
}

func command(verb, flags string, c *result.Case) string {
	switch line := "clconform " + verb + " " + flags + " "; {
	case strings.HasPrefix(c.ID, fuzzSuite):
		return ""
	case len(c.After) > 0:
		return printing(append(slices.Clone(c.After), c.ID)) + " | " + line + "--cases -"
	default:
		return line + c.ID
	}
}

// printing returns a command that prints IDs, one a line. It needs no file, so it works from a CI log.
// A long list is compressed, to about a tenth.
func printing(ids []string) string {
	const longestPlain = 1500
	if plain := strings.Join(ids, " "); len(plain) <= longestPlain {
		return `printf '%s\n' ` + plain
	}
	var packed bytes.Buffer
	compressor, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid, and a buffer takes all
	_, _ = compressor.Write([]byte(strings.Join(ids, "\n") + "\n"))
	_ = compressor.Close()
	return "echo " + base64.StdEncoding.EncodeToString(packed.Bytes()) + " | base64 -d | gunzip"
}

// commands returns the labelled lines that run a case again and print it as a C program.
func commands(flags string, c *result.Case) []string {
	line := rerun(flags, c)
	if line == "" {
		return nil
	}
	return []string{labelled("rerun", line), labelled("repro", command("repro", flags, c))}
}
