package gate

import (
	"fmt"
	"strings"

	"github.com/clconform/clconform/harness/result"
)

// KnownBug names the bug under which the baseline expects a case to break, or returns "".
// The case need not have run. One that a flakes file lists too is not expected to do anything.
func (g *Gate) KnownBug(c result.Case) string {
	e := g.devices[c.Device]
	for _, l := range e.baseline.match(&c).deciding() {
		for _, entry := range l.entries {
			if !entry.Status.Broken() || e.flakes.has(c.ID) {
				continue
			}
			// Lines under one comment are one bug. Without a comment, a test's lines are taken for one.
			if entry.heading == 0 {
				return fmt.Sprint(result.TestOf(c.ID), " ", entry.Status, " ", entry.Severity)
			}
			return fmt.Sprint(entry.File, ":", entry.heading, " ", entry.Status, " ", entry.Severity)
		}
	}
	return ""
}

// AsListed reports whether a case broke as the baseline expects.
func (g *Gate) AsListed(c result.Case) bool {
	return c.Status.Broken() && g.devices[c.Device].baseline.match(&c).expects(&c)
}

// findHeadings gives each entry the comment that leads its block of lines. A comment that opens the file is the file's.
func (f *baselineFile) findHeadings() {
	heading, next, opening := 0, 0, true
	for i, line := range f.lines {
		switch line = strings.TrimSpace(line); {
		case line == "":
			heading, opening = 0, false
		case line[0] == '#' && !opening:
			heading = i + 1
		}
		for ; next < len(f.entries) && f.entries[next].Line == i+1; next++ {
			f.entries[next].heading, opening = heading, false
		}
	}
}

// leftOut reports whether --known-failures kept a case from running.
func leftOut(c *result.Case) bool { return c.Status == result.Skip && c.Reason == result.KnownFailure }
