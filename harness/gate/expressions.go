package gate

import (
	"cmp"
	"errors"
	"iter"
	"maps"
	"regexp"
	"regexp/syntax"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/clconform/clconform/internal/words"
)

// Expression is a line of a flakes or skips file.
type Expression struct {
	Place
	Text string
}

type expression struct {
	Expression
	order    int
	compiled func() *regexp.Regexp
	needs    [][]string // a match holds one text of each list
}

func parseExpression(place Place, text string) (*expression, error) {
	tree, err := syntax.Parse(text, syntax.Perl)
	if err != nil {
		return nil, errors.New(words.Clip(words.Line(err.Error()), 200))
	}
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
	return &expression{Expression: Expression{place, text}, compiled: compiled, needs: neededTexts(tree)}, nil
}

func neededTexts(tree *syntax.Regexp) (needs [][]string) {
	switch tree.Op {
	case syntax.OpLiteral:
		text := string(tree.Rune)
		if tree.Flags&syntax.FoldCase != 0 {
			text = strings.ToLower(text) // as IDs are
		}
		return [][]string{{text}}
	case syntax.OpCapture, syntax.OpConcat, syntax.OpPlus:
		for _, part := range tree.Sub {
			needs = append(needs, neededTexts(part)...)
		}
	case syntax.OpAlternate:
		var either []string
		for _, branch := range tree.Sub {
			own := neededTexts(branch)
			if own == nil {
				return nil
			}
			either = append(either, slices.MaxFunc(own, func(a, b []string) int { return len(a[0]) - len(b[0]) })...)
		}
		return [][]string{either}
	}
	return needs
}

// expressions are the lines of some skips or flakes files. Each is filed under a text that all its
// matches hold, so that an ID is tried against a few lines, however many there are.
type expressions struct {
	all     []*expression
	unfiled []*expression
	keys    []key // sorted
}

type key struct {
	text   string
	prefix int // the index of the longest other key that starts this one, or -1
	lines  []*expression
}

func readExpressions(source *source, paths []string) (*expressions, error) {
	const mostExpressions = 500_000
	list := &expressions{}
	for _, path := range paths {
		_, err := source.eachLine(path, mostExpressions, func(place Place, text string) error {
			e, err := parseExpression(place, text)
			if err == nil {
				e.order, list.all = len(list.all), append(list.all, e)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	list.index()
	return list, nil
}

func (list *expressions) index() {
	uses := map[string]int{}
	for _, e := range list.all {
		for _, text := range slices.Concat(e.needs...) {
			uses[text]++
		}
	}
	// A text is a poor key if many lines have it, or if it is so short that many IDs do.
	cost := func(texts []string) (sum float64) {
		for _, text := range texts {
			sum += float64(uses[text]) / float64(len(text)*len(text))
		}
		return sum
	}
	filed := map[string][]*expression{}
	for _, e := range list.all {
		if e.needs == nil {
			list.unfiled = append(list.unfiled, e)
			continue
		}
		for _, text := range slices.MinFunc(e.needs, func(a, b []string) int { return cmp.Compare(cost(a), cost(b)) }) {
			filed[text] = append(filed[text], e)
		}
	}
	for _, text := range slices.Sorted(maps.Keys(filed)) {
		list.keys = append(list.keys, key{text, list.longestKeyStarting(text, len(list.keys)-1), filed[text]})
	}
}

// longestKeyStarting takes the last key that does not sort after the text: any key that starts the text starts that one too.
func (list *expressions) longestKeyStarting(text string, last int) int {
	for last >= 0 && !strings.HasPrefix(text, list.keys[last].text) {
		last = list.keys[last].prefix
	}
	return last
}

// candidates yields each line that may match an ID, some more than once.
func (list *expressions) candidates(id string) iter.Seq[*expression] {
	return func(yield func(*expression) bool) {
		stops := func(e *expression) bool { return !yield(e) }
		if slices.ContainsFunc(list.unfiled, stops) {
			return
		}
		for ; id != "" && len(list.keys) > 0; id = id[1:] {
			after := sort.Search(len(list.keys), func(i int) bool { return list.keys[i].text > id })
			for k := list.longestKeyStarting(id, after-1); k >= 0; k = list.keys[k].prefix {
				if slices.ContainsFunc(list.keys[k].lines, stops) {
					return
				}
			}
		}
	}
}

// find returns the first line that matches an ID.
func (list *expressions) find(id string) (Place, bool) {
	var first *expression
	for e := range list.candidates(id) {
		if (first == nil || e.order < first.order) && e.compiled().MatchString(id) {
			first = e
		}
	}
	if first == nil {
		return Place{}, false
	}
	return first.Place, true
}

func (list *expressions) has(id string) bool {
	_, found := list.find(id)
	return found
}

// matchingAll returns a line that matches every one of some IDs, if there is one.
func (list *expressions) matchingAll(ids []string) (Expression, bool) {
	for i := 0; i < len(list.all) && len(ids) > 0; i++ {
		if e := list.all[i]; e.matchesAll(ids) {
			return e.Expression, true
		}
	}
	return Expression{}, false
}

func (e *expression) matchesAll(ids []string) bool {
	lacks := func(texts []string) bool {
		return !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(ids[0], text) })
	}
	return !slices.ContainsFunc(e.needs, lacks) && !slices.ContainsFunc(ids, func(id string) bool { return !e.compiled().MatchString(id) })
}

// unmatched returns the lines that match no ID. It asks for no more IDs than it needs.
func (list *expressions) unmatched(ids iter.Seq[string]) (lines []Expression) {
	matched, left := make([]bool, len(list.all)), len(list.all)
	if left == 0 {
		return nil
	}
	for id := range ids {
		for e := range list.candidates(id) {
			if !matched[e.order] && e.compiled().MatchString(id) {
				matched[e.order] = true
				left--
			}
		}
		if left == 0 {
			return nil
		}
	}
	for _, e := range list.all {
		if !matched[e.order] {
			lines = append(lines, e.Expression)
		}
	}
	return lines
}
