package main

import (
	"log"
	"regexp"
	"slices"
	"strings"
)

// registry is what the binding needs of cl.xml.
type registry struct {
	Types      []declaration `xml:"types>type"`
	Constants  []constant    `xml:"enums>enum"`
	Commands   []command     `xml:"commands>command"`
	Features   []featureSet  `xml:"feature"`
	Extensions []featureSet  `xml:"extensions>extension"`
}

type constant struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
	Bit   string `xml:"bitpos,attr"`
}

type command struct {
	Proto  declaration   `xml:"proto"`
	Params []declaration `xml:"param"`
}

// declaration is C with its name marked up.
type declaration struct {
	Name   string `xml:"name"`
	Markup string `xml:",innerxml"`
}

// featureSet is a version of OpenCL, which has a number, or an extension.
type featureSet struct {
	Name     string `xml:"name,attr"`
	Number   string `xml:"number,attr"`
	Revision string `xml:"revision,attr"`
	Requires []struct {
		Comment  string     `xml:"comment,attr"`
		Types    []constant `xml:"type"`
		Enums    []constant `xml:"enum"`
		Commands []constant `xml:"command"`
	} `xml:"require"`
}

var tag = regexp.MustCompile(`<[^>]*>`)

// cType is the declared type, as "const size_t*", or "callback" for a pointer to a function.
func (d declaration) cType() string {
	before, after, _ := strings.Cut(d.Markup, "<name>")
	if strings.Contains(before, "CL_CALLBACK") {
		return "callback"
	}
	if strings.HasSuffix(after, "[]") {
		before += "*"
	}
	return strings.ReplaceAll(strings.Join(strings.Fields(tag.ReplaceAllString(before, "")), " "), " *", "*")
}

func (c command) param(name, cType string) int {
	return slices.IndexFunc(c.Params, func(p declaration) bool { return p.Name == name && p.cType() == cType })
}

func (r *registry) commandsOf(set featureSet) (commands []command) {
	for _, required := range set.Requires {
		for _, wanted := range required.Commands {
			commands = append(commands, find(r.Commands, wanted.Name, func(c command) string { return c.Proto.Name }))
		}
	}
	return commands
}

func find[T any](list []T, name string, nameOf func(T) string) T {
	i := slices.IndexFunc(list, func(item T) bool { return nameOf(item) == name })
	if i < 0 {
		log.Fatalf("%s is unknown", name)
	}
	return list[i]
}
