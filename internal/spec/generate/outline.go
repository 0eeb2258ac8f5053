package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	include  = regexp.MustCompile(`^include::((?:api|c)/[^\[]+)\[`)
	function = regexp.MustCompile(`^include::\{generated\}/api/protos/(\w+)\.txt\[`) // which brings an anchor of its name
	anchor   = regexp.MustCompile(`^\[\[([^\],]+)[^\]]*\]\]$`)
	heading  = regexp.MustCompile(`^(=+) +([^{ ].*)`)
	notWord  = regexp.MustCompile(`[^\w .-]`)
	spacing  = regexp.MustCompile(`[ ._-]+`)
)

// outline numbers the sections of an AsciiDoc document as Asciidoctor does, with every extension included.
type outline struct {
	read       func(path string) string
	anchors    map[string]string
	counters   []int
	started    bool // the document's title is past
	appendices int
	pending    string // an anchor that the next heading takes
	conditions []bool
}

// outlineOf gives the section number for the anchor of each section and each function.
// The sections of an appendix have no numbers, so they get its letter.
func outlineOf(read func(string) string, path string, firstChapter int) map[string]string {
	o := &outline{read: read, anchors: map[string]string{}, counters: []int{firstChapter - 1}}
	o.scan(path)
	return o.anchors
}

func (o *outline) scan(path string) {
	for line := range strings.Lines(o.read(path)) {
		if line = strings.TrimRight(line, " \r\n"); line != "" && !strings.HasPrefix(line, "//") && o.included(line) {
			o.take(line)
		}
	}
}

func (o *outline) included(line string) bool {
	block := strings.HasSuffix(line, "[]")
	switch {
	case block && strings.HasPrefix(line, "ifdef::"):
		o.conditions = append(o.conditions, strings.HasPrefix(line, "ifdef::cl_"))
	case block && strings.HasPrefix(line, "ifndef::"):
		o.conditions = append(o.conditions, !strings.HasPrefix(line, "ifndef::cl_"))
	case strings.HasPrefix(line, "endif::"):
		o.conditions = o.conditions[:len(o.conditions)-1]
	default:
		return !slices.Contains(o.conditions, false)
	}
	return false
}

func (o *outline) take(line string) {
	named := o.pending
	o.pending = ""
	if m := include.FindStringSubmatch(line); m != nil {
		o.scan(m[1])
	} else if m := function.FindStringSubmatch(line); m != nil {
		o.add(m[1])
	} else if m := anchor.FindStringSubmatch(line); m != nil {
		o.pending = m[1]
	} else if m := heading.FindStringSubmatch(line); m != nil && o.started {
		o.enter(len(m[1]), m[2], named)
	} else if strings.HasPrefix(line, "[appendix") {
		o.appendices, o.pending = o.appendices+1, named
	} else if line == ":leveloffset: 1" {
		o.started = true
	}
}

func (o *outline) enter(level int, title, named string) {
	o.counters = append(o.counters, 0)[:level]
	o.counters[level-1]++
	if named != "" {
		o.add(named)
	} else if !strings.Contains(title, "{") {
		id := strings.TrimRight(spacing.ReplaceAllString("_"+notWord.ReplaceAllString(strings.ToLower(title), ""), "_"), "_")
		o.add(id) // a repeated title gets a suffix, and the first keeps the anchor
	}
}

func (o *outline) add(id string) {
	if _, known := o.anchors[id]; known {
		return
	}
	if o.appendices > 0 {
		o.anchors[id] = string(rune('A' + o.appendices - 1))
	} else {
		o.anchors[id] = strings.ReplaceAll(strings.Trim(fmt.Sprint(o.counters), "[]"), " ", ".")
	}
}
