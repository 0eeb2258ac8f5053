package bugs

import (
	"cmp"
	"strings"

	"github.com/clconform/clconform/internal/words"
)

// Title says what is wrong in one sentence, on one line and free of control characters.
func (b *Bug) Title() string {
	if b.title == "" {
		f := failureOf(b.Cases[0])
		found, _, _ := strings.Cut(cmp.Or(f.Found, b.Cases[0].Cause, string(b.Cases[0].Status)), "\n")
		b.title = words.Clip(words.Line(strings.TrimPrefix(f.Function+": "+found, ": ")), 300)
	}
	return b.title
}
