// Package reports renders a verdict, with one file for each format.
package reports

import (
	"cmp"
	"fmt"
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
	return words.Plain(words.Clip(strings.TrimRight(cmp.Or(c.Message, c.Text()), "\n"), longestMessage))
}

// cause returns the one line that says most about a case.
func cause(c *result.Case) string {
	text := c.Cause
	if text == "" && c.Failure != nil {
		text, _, _ = strings.Cut(c.Failure.Found, "\n")
	} else if text == "" {
		text, _, _ = strings.Cut(cmp.Or(c.Message, string(c.Status)), "\n")
	}
	return words.Clip(words.Line(text), 200)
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

func resultsOn(v *gate.Verdict, d *gate.DeviceVerdict) string {
	line := "Results on " + deviceName(d.Device) + " (" + driverName(d.Device) + ")"
	if file := v.Run.Origins[d.Index].File; file != "" {
		line += ", from " + words.Clip(words.Line(file), 300)
	}
	return line
}
