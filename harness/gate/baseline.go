package gate

import (
	"slices"
	"strings"
	"sync"

	"github.com/clconform/clconform/harness/pattern"
	"github.com/clconform/clconform/harness/result"
)

// Catalogue knows every case that exists, whether or not a run selects it.
type Catalogue struct {
	Exists   func(pattern.Pattern) bool
	Matching func(pattern.Pattern) []string
}

// listing is all the entries with one pattern. A case may end in the way of any of them,
// which suits a bug that sometimes crashes and sometimes only fails.
type listing struct {
	pattern pattern.Pattern
	entries []Entry
	cases   func() []string // what the catalogue has for the pattern
}

func (l *listing) allows(status result.Status) bool {
	return slices.ContainsFunc(l.entries, func(e Entry) bool { return e.Status == status })
}

// baseline is the entries that apply to one device, indexed so that a long list costs a case little.
type baseline struct {
	files    []*baselineFile
	listings []*listing
	byText   map[string]*listing
	globs    []*listing
}

func newBaseline(files []*baselineFile, catalogue Catalogue) *baseline {
	b := &baseline{files: files, byText: map[string]*listing{}}
	for _, file := range files {
		for _, entry := range file.entries {
			p := entry.Pattern
			l := b.byText[string(p)]
			if l == nil {
				l = &listing{pattern: p, cases: sync.OnceValue(func() []string { return catalogue.Matching(p) })}
				b.byText[string(p)], b.listings = l, append(b.listings, l)
				if strings.Contains(string(p), "*") {
					b.globs = append(b.globs, l)
				}
			}
			l.entries = append(l.entries, entry)
		}
	}
	return b
}

// match is what a baseline has for one case.
type match struct {
	exact    *listing
	patterns []*listing
}

func (b *baseline) match(c *result.Case) (m match) {
	if len(b.listings) == 0 {
		return m
	}
	m.exact = b.byText[c.ID]
	add := func(l *listing) {
		if l != nil && l != m.exact {
			m.patterns = append(m.patterns, l)
		}
	}
	for i := range len(c.ID) {
		if c.ID[i] != '/' {
			continue
		}
		add(b.byText[c.ID[:i+1]])
		// When a test gains an axis, old IDs become prefixes of new ones. They still mean one case.
		if l := b.byText[c.ID[:i]]; l != nil && !slices.Contains(l.cases(), c.ID[:i]) {
			add(l)
		}
	}
	add(b.byText[c.ID+"/"])
	for _, name := range c.CTS {
		add(b.byText[name])
	}
	for _, l := range b.globs {
		if l.pattern.Match(c.ID, nil) {
			add(l)
		}
	}
	return m
}

// deciding returns the listings that count: an exact ID wins over every pattern.
func (m match) deciding() []*listing {
	if m.exact != nil {
		return []*listing{m.exact}
	}
	return m.patterns
}

// entry returns the line that expects a status.
func (m match) entry(status result.Status) (Entry, bool) {
	for _, l := range m.deciding() {
		for _, entry := range l.entries {
			if entry.Status == status {
				return entry, true
			}
		}
	}
	return Entry{}, false
}

func (m match) allows(status result.Status) bool {
	_, found := m.entry(status)
	return found
}
