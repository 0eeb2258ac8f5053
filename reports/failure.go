// Package reports renders a verdict, with one file for each format.
package reports

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/words"
)

// labelWidth is the width of "rule   " and the other labels that start a message's lines.
const labelWidth = 7

// longestMessage is far above what the harness writes. It keeps size limits whatever a file holds.
const longestMessage = 16 << 10

func labelled(label, text string) string { return fmt.Sprintf("%-*s%s", labelWidth, label, text) }

func message(c *result.Case) string {
	return words.Plain(words.Clip(strings.TrimRight(c.Message, "\n"), longestMessage))
}

// cause returns the one line that says most about a case.
func cause(c *result.Case) string {
	text := c.Cause
	if text == "" {
		_, found, _ := strings.Cut("\n"+c.Message, "\n"+labelled("found", ""))
		text, _, _ = strings.Cut(cmp.Or(found, c.Message, string(c.Status)), "\n")
	}
	return words.Clip(words.Line(text), 200)
}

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

func commands(flags, id string) []string {
	if strings.HasPrefix(id, fuzzSuite) {
		return nil
	}
	return []string{
		labelled("rerun", "clconform run "+flags+" "+id),
		labelled("repro", "clconform repro "+flags+" "+id),
	}
}

// explanation returns a case's message, and what the gate made of it.
func explanation(d *gate.DeviceVerdict, i int) (lines []string) {
	c := &d.Cases[i]
	if text := message(c); text != "" {
		if c.Status == result.Skip || c.Status == result.NotRun {
			text = labelled("reason", text)
		}
		lines = strings.Split(text, "\n")
	}
	if note := d.Note(i); note != "" {
		lines = append(lines, labelled("gate", note))
	}
	return lines
}

func deviceName(d result.Device) string {
	return fmt.Sprintf("device %d, %s", d.Index, words.Clip(words.Line(d.Name), 300))
}

func driverName(d result.Device) string {
	return words.Clip(words.Line(fmt.Sprintf("%s %s, OpenCL %s", d.Platform, d.Driver, d.Version)), 300)
}
