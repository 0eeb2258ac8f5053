package main

import (
	"bytes"
	"fmt"
	"log"
	"slices"
	"strings"
)

// table is the generated list of functions.
type table struct {
	ids, list, types bytes.Buffer
}

func (r *registry) functions() []byte {
	var t table
	for _, version := range r.Features {
		for _, c := range r.commandsOf(version) {
			slot := slices.Index(dispatchTable, c.Proto.Name)
			if slot < 0 {
				log.Fatalf("%s has no place in the dispatch table", c.Proto.Name)
			}
			t.add(c.Proto.Name, c, fmt.Sprintf("Version: %s, slot: %d", versionLiteral(version.Number+".0"), slot))
		}
	}
	for _, x := range extensions {
		r.addExtension(&t, x)
	}
	return fmt.Appendf(nil, `const (
%s)

// Funcs lists every core function, and then those of the bound extensions: each once for each of its signatures, newest first.
var Funcs = []Func{
%s}

// ExtensionTypes has the definition of each C type that the bound extensions add.
var ExtensionTypes = map[string]string{
%s}
`, &t.ids, &t.list, &t.types)
}

func (r *registry) addExtension(t *table, x extension) {
	set := find(r.Extensions, x.name, func(s featureSet) string { return s.Name })
	if x.revisions != nil && !slices.Contains(x.revisions, set.Revision) {
		log.Fatalf("%s is now at %s: add that revision, and what it changed", x.name, set.Revision)
	}
	for _, c := range r.commandsOf(set) {
		for age, s := range x.signatures(c) {
			id, origin := c.Proto.Name, fmt.Sprintf("Extension: %q", x.name)
			if age > 0 {
				id += "Until" + strings.ReplaceAll(s.revisions[len(s.revisions)-1], ".", "")
			}
			if s.revisions != nil {
				origin += ", Revisions: []Version{"
				for _, revision := range s.revisions {
					origin += versionLiteral(revision) + ","
				}
				origin += "}"
			}
			t.add(id, s.command, origin)
		}
	}
	for _, required := range set.Requires {
		for _, wanted := range required.Types {
			// Headers and structs are not declared under their names.
			if i := slices.IndexFunc(r.Types, func(d declaration) bool { return d.Name == wanted.Name }); i >= 0 {
				fmt.Fprintf(&t.types, "%q: %q,\n", wanted.Name, strings.TrimPrefix(r.Types[i].cType(), "typedef "))
			}
		}
	}
}

func versionLiteral(text string) string {
	var major, minor, patch int
	must(fmt.Sscanf(text, "%d.%d.%d", &major, &minor, &patch))
	return fmt.Sprintf("%#x", major<<22|minor<<12|patch)
}

func (t *table) add(id string, c command, origin string) {
	fmt.Fprintf(&t.ids, "%s funcID = iota\n", id)
	returns := strings.Replace(c.Proto.cType(), "*", " *", 1)
	fmt.Fprintf(&t.list, "%s: {\nID: int(%[1]s), Name: %q, Returns: %q, %s,\n", id, c.Proto.Name, returns, origin)
	if kind := creates(c); kind != "" {
		fmt.Fprintf(&t.list, "Creates: %q, ", kind)
	}
	if array := createsInArray[c.Proto.Name]; array != "" {
		fmt.Fprintf(&t.list, "CreatesIn: %q, ", array)
	}
	if i := eventOut(c); i >= 0 {
		fmt.Fprintf(&t.list, "EventOut: %d, ", i)
	}
	for _, effect := range effects {
		if effect.of(c) {
			fmt.Fprintf(&t.list, "%s: true, ", effect.field)
		}
	}
	t.list.WriteString("\nParams: []Param{")
	for _, p := range c.Params {
		fmt.Fprintf(&t.list, "{%q, %q},", p.Name, p.cType())
	}
	t.list.WriteString("},\n},\n")
}
