package reports

import (
	"bytes"
	"cmp"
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

// originOf returns what selects a device again, and no other.
func originOf(run *result.Run, device int) result.Origin {
	origin, joined := run.Origins[device]
	if !joined {
		origin = result.Origin{Index: device, Seed: run.Seed, Selection: run.Selection}
	}
	s := &origin.Selection
	// The user's own selectors outlast a change of numbers, but may bring other devices along.
	hasCompany := slices.ContainsFunc(run.Devices, func(d result.Device) bool { return d.Index != device && run.Origins[d.Index].File == origin.File })
	if hasCompany || len(s.DeviceSelectors) == 0 && s.Best == "" {
		s.DeviceSelectors, s.Best = []string{strconv.Itoa(origin.Index)}, ""
	}
	if joined && s.Library == "" && len(s.Libraries) == 0 {
		// Files of different drivers were made with different settings of the loader.
		d := run.Devices[device]
		if d.Library != "" && slices.ContainsFunc(run.Devices, func(other result.Device) bool { return other.Library != d.Library }) {
			s.Library, s.DeviceSelectors, s.Best = d.Library, []string{"slug=" + d.Slug}, ""
		}
	}
	return origin
}

// deviceFlags returns the flags that select a device again.
func deviceFlags(run *result.Run, device int) string {
	var flags []string
	s := originOf(run, device).Selection
	if len(s.Libraries) == 0 && s.Library != "" {
		s.Libraries = []string{s.Library}
	}
	for _, library := range s.Libraries {
		flags = append(flags, "--driver", library)
	}
	for _, selector := range s.DeviceSelectors {
		flags = append(flags, "--device", selector)
	}
	if s.Best != "" {
		flags = append(flags, "--best", s.Best)
	}
	return shellWords(flags)
}

func shellWords(list []string) string {
	quoted := make([]string, len(list))
	for i, word := range list {
		quoted[i] = shellQuote(word)
	}
	return strings.Join(quoted, " ")
}

// fuzzSuite starts the IDs of the fuzzer's findings, which "run" and "repro" do not know.
const fuzzSuite = "fuzz/"

// rerun returns a command that runs a case again, after its history if it has one, or "" if there is none.
func rerun(run *result.Run, c *result.Case) string {
	flags := originOf(run, c.Device).Selection.RerunFlags
	if c.Severity == result.Advisory {
		flags = append(slices.Clone(flags), "--fail-on", string(result.Advisory))
	}
	return command(run, c, "run", flags...)
}

func command(run *result.Run, c *result.Case, verb string, flags ...string) string {
	seed := []string{"--seed", strconv.FormatUint(originOf(run, c.Device).Seed, 10)}
	switch line := "clconform " + verb + " " + deviceFlags(run, c.Device) + " " + shellWords(append(seed, flags...)) + " "; {
	case strings.HasPrefix(c.ID, fuzzSuite):
		return ""
	case len(c.After) > 0:
		return printing(append(slices.Clone(c.After), c.ID)) + " | " + line + "--cases -"
	default:
		return line + cmp.Or(c.ExactID, c.ID)
	}
}

// printing returns a command that prints IDs, one a line. It needs no file, so it works from a CI log.
// A long list is compressed.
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
func commands(run *result.Run, c *result.Case) []string {
	line := rerun(run, c)
	if line == "" {
		return nil
	}
	var flags []string
	for all := originOf(run, c.Device).Selection.RerunFlags; len(all) > 1; all = all[1:] {
		if all[0] == "--timeout" || all[0] == "--patience" { // repro takes no others
			flags = append(flags, all[:2]...)
		}
	}
	return []string{labelled("rerun", line), labelled("repro", command(run, c, "repro", flags...))}
}

// ReplayCommand returns the command that runs a saved sequence of the fuzzer on a device again.
func ReplayCommand(run *result.Run, device int, path string) string {
	return "clconform fuzz " + deviceFlags(run, device) + " --replay " + shellQuote(path)
}
