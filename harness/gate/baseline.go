package gate

import (
	"slices"
	"strings"
	"sync"

	"github.com/clconform/clconform/harness/pattern"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/cts"
)

// Catalogue knows every case that exists, whether or not a run selects it.
type Catalogue struct {
	IsCase   func(id string) bool // safe for concurrent use
	Matching func(p pattern.Pattern, thorough bool) []string
}

// cases lists what a run has to hold to speak for a pattern. A default run speaks for one that
// has default cases: --thorough adds to most tests, whose patterns could otherwise never improve.
func (c Catalogue) cases(p pattern.Pattern, thorough bool) []string {
	if ids := c.Matching(p, thorough); len(ids) > 0 || thorough {
		return ids
	}
	return c.Matching(p, true)
}

// listing is all the entries with one pattern. A case may end in the way of any of them,
// which suits a bug that sometimes crashes and sometimes only fails.
type listing struct {
	pattern pattern.Pattern
	entries []Entry
	isCase  func() bool
}

func (l *listing) expects(c *result.Case) bool {
	return slices.ContainsFunc(l.entries, func(e Entry) bool { return e.expects(c) })
}

func (l *listing) listsBreakage() bool {
	return slices.ContainsFunc(l.entries, func(e Entry) bool { return e.Status.Broken() })
}

// baseline is the entries that apply to one device, indexed so that a long list costs a case little.
type baseline struct {
	files    []*baselineFile
	listings []*listing
	byText   map[string]*listing
	globs    map[string][]*listing // by what comes before the last "/" before the first "*"
	aliases  []*listing            // those that name tests of the CTS, maybe otherwise than results do
}

func newBaseline(files []*baselineFile, catalogue Catalogue) *baseline {
	b := &baseline{files: files, byText: map[string]*listing{}, globs: map[string][]*listing{}}
	for _, file := range files {
		for _, entry := range file.entries {
			p := entry.Pattern
			l := b.byText[string(p)]
			if l == nil {
				l = &listing{pattern: p, isCase: sync.OnceValue(func() bool { return catalogue.IsCase(string(p)) })}
				b.byText[string(p)], b.listings = l, append(b.listings, l)
				if cts.Named(string(p)) != nil {
					b.aliases = append(b.aliases, l)
				}
				if literal, _, isGlob := strings.Cut(string(p), "*"); isGlob {
					stem := literal[:max(0, strings.LastIndexByte(literal, '/'))]
					b.globs[stem] = append(b.globs[stem], l)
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
	addGlobs := func(stem string) {
		for _, l := range b.globs[stem] {
			if l.pattern.Match(c.ID, nil) {
				add(l)
			}
		}
	}
	addGlobs("")
	for i := range len(c.ID) {
		if c.ID[i] != '/' {
			continue
		}
		addGlobs(c.ID[:i])
		add(b.byText[c.ID[:i+1]])
		// When a test gains an axis, old IDs become prefixes of new ones. They still mean one case.
		if l := b.byText[c.ID[:i]]; l != nil && !l.isCase() {
			add(l)
		}
	}
	add(b.byText[c.ID+"/"])
	for _, name := range c.CTS {
		add(b.byText[name])
	}
	for _, l := range b.aliases {
		if !slices.Contains(c.CTS, string(l.pattern)) && cts.Selects(string(l.pattern), c.CTS) {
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

// entry returns the line that expects a case to end as it did.
func (m match) entry(c *result.Case) (Entry, bool) {
	for _, l := range m.deciding() {
		for _, entry := range l.entries {
			if entry.expects(c) {
				return entry, true
			}
		}
	}
	return Entry{}, false
}

func (m match) expects(c *result.Case) bool {
	_, found := m.entry(c)
	return found
}

// lists reports whether a line has a status, with any severity.
func (m match) lists(status result.Status) bool {
	return slices.ContainsFunc(m.deciding(), func(l *listing) bool {
		return slices.ContainsFunc(l.entries, func(e Entry) bool { return e.Status == status })
	})
}

func (m match) listsBreakage() bool {
	return slices.ContainsFunc(m.deciding(), (*listing).listsBreakage)
}

func (m match) coversByPattern() bool { return m.exact == nil && m.listsBreakage() }
