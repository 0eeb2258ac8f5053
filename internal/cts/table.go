package cts

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
)

// The tables are described in programs/README.md.
//
//go:embed programs/*.txt
var tables embed.FS

type index struct {
	programs   []*Program
	byName     map[string][]*Test // in lower case
	bySpelling map[string][]*Test // in lower case
	byOurTest  map[string][]use
}

type use struct {
	Selector
	by *Test
}

var load = sync.OnceValue(func() *index {
	x := &index{byName: map[string][]*Test{}, bySpelling: map[string][]*Test{}, byOurTest: map[string][]use{}}
	files, _ := fs.Glob(tables, "programs/*.txt")
	for _, file := range files {
		text, _ := tables.ReadFile(file)
		p, err := parse(strings.TrimSuffix(path.Base(file), ".txt"), string(text))
		if err != nil {
			panic(fmt.Errorf("%s:%w", file, err))
		}
		x.add(p)
	}
	for name, sharing := range x.byName {
		for _, t := range sharing {
			if t.Label = t.Program.Folder + ":" + t.Name; len(sharing) == 1 && x.bySpelling[name+":"] == nil || t.Released {
				t.Label, x.bySpelling[name] = t.Name, []*Test{t}
			}
		}
	}
	return x
})

func (x *index) add(p *Program) {
	x.programs, x.bySpelling[p.Binary] = append(x.programs, p), p.Tests
	prefixes := []string{strings.ToLower(p.Folder) + ":", p.Binary + ":", strings.TrimPrefix(p.Binary, "test_") + ":"}
	for _, prefix := range prefixes {
		x.bySpelling[prefix], x.bySpelling[prefix+"*"] = p.Tests, p.Tests
	}
	for i, t := range p.Tests {
		name := strings.ToLower(t.Name)
		x.byName[name] = append(x.byName[name], t)
		for _, prefix := range prefixes {
			x.bySpelling[prefix+name] = p.Tests[i : i+1]
		}
		for _, s := range t.Selectors {
			x.byOurTest[s.Test] = append(x.byOurTest[s.Test], use{s, t})
		}
	}
}

// heading is a test that the lines below are about, and what stands for $1 and $2 in them.
type heading struct {
	*Test
	values []string
}

func parse(binary, table string) (*Program, error) {
	p := &Program{Binary: binary, Folder: strings.TrimPrefix(binary, "test_")}
	var headings []heading
	described := false
	for i, line := range strings.Split(table, "\n") {
		text := strings.TrimSpace(line)
		if folder, found := strings.CutPrefix(text, "folder: "); found {
			p.Folder = folder
		} else if scope, found := strings.CutPrefix(text, "scope: "); found {
			p.Scope = scope
		} else if text == "" || text[0] == '#' {
			continue
		} else if line[0] != ' ' {
			if described {
				headings, described = nil, false
			}
			headings = append(headings, p.addTests(text)...)
		} else {
			described = true
			for _, h := range headings {
				if err := h.describe(text); err != nil {
					return nil, fmt.Errorf("%d: %w", i+1, err)
				}
			}
		}
	}
	return p, nil
}

func (p *Program) addTests(line string) (added []heading) {
	for _, word := range strings.Fields(line) {
		before, rest, _ := strings.Cut(word, "{")
		choices, after, found := strings.Cut(rest, "}")
		if !found {
			before, choices = "", word
		}
		for choice := range strings.SplitSeq(choices, ",") {
			parts := strings.Split(choice, ":")
			t := &Test{Program: p, Name: before + parts[0] + after}
			p.Tests, added = append(p.Tests, t), append(added, heading{t, parts[min(1, len(parts)-1):]})
		}
	}
	return added
}

func (h heading) describe(line string) error {
	for i, value := range h.values {
		if strings.Contains(line, "$") {
			line = strings.ReplaceAll(line, fmt.Sprint("$", i+1), value)
		}
	}
	if h.Released = h.Released || line == "released"; line == "released" {
		return nil
	}
	if remark, found := strings.CutPrefix(line, "remark: "); found {
		h.Remark = remark
		return nil
	}
	var conditions []Condition
	tests := slices.DeleteFunc(strings.Fields(line), func(word string) bool {
		axis, values, found := strings.Cut(word, "=")
		if found {
			conditions = append(conditions, Condition{axis, strings.Split(values, ",")})
		}
		return found
	})
	if len(tests) == 0 {
		return errors.New("the line names no test")
	}
	for _, test := range tests {
		h.Selectors = append(h.Selectors, Selector{test, conditions})
	}
	return nil
}
