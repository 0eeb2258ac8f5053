package bugs

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/words"
)

// Title says what is wrong in one sentence, on one line and free of control characters.
func (b *Bug) Title() string {
	if b.title == "" {
		title := b.sentence()
		if b.cause.scope != "" && b.cause.severity == result.WrongData && !strings.Contains(title, result.TestOf(b.Cases[0].ID)) {
			title += ", in " + result.TestOf(b.Cases[0].ID)
		}
		if after := b.Cases[0].After; len(after) > 0 {
			title += ", after " + b.history(after)
		}
		b.title = words.Clip(words.Line(title), 240)
	}
	return b.title
}

func (b *Bug) history(after []string) string {
	if len(after) > 1 {
		return words.Count(len(after), "earlier case")
	}
	return "a case of " + result.TestOf(after[0])
}

func (b *Bug) sentence() string {
	c := b.Cases[0]
	f := failureOf(c)
	who, many := b.culprit()
	does := func(verb string) string {
		if many {
			return who + " " + verb
		} else if strings.HasSuffix(verb, "sh") {
			return who + " " + verb + "es"
		}
		return who + " " + verb + "s"
	}
	switch symptom := f.Symptom; {
	case symptom == result.Accepted:
		return does("succeed") + b.mistakes() + strings.TrimSuffix(", but must give "+wantedCode(f), ", but must give ")
	case symptom == result.WrongCode && strings.HasSuffix(f.Got, " and an event"):
		return does("store") + " an event along with the error" + b.mistakes()
	case symptom == result.WrongCode && (f.Got == "" || strings.HasSuffix(f.Got, " and an object")):
		return does("return") + " an object along with the error" + b.mistakes()
	case symptom == result.WrongCode:
		return fmt.Sprintf("%s %s, not %s,%s", does("give"), f.Got, wantedCode(f), b.mistakes())
	case symptom == result.Refused:
		return does("refuse") + " a valid call with " + f.Got + b.where(", for ")
	case symptom == result.Crashed || symptom == result.Hung:
		how := does("hang")
		if symptom == result.Crashed {
			how = does("crash") + strings.TrimSuffix(" ("+strings.TrimPrefix(f.Got, "killed by ")+")", " ()")
		}
		if b.cause.invalid() || mistakeOf(c) != "" {
			return how + b.mistakes()
		}
		return how + " in a valid program" + b.where(" with ")
	case symptom == result.WrongBytes:
		unit := " wrong bytes"
		if strings.Contains(f.Found, " pixels ") {
			unit = " wrong pixels"
		}
		return does("give") + unit + cmp.Or(b.where(" with "), strings.TrimSuffix(" in "+f.Subject, " in "))
	case symptom == result.WrongValue && strings.HasPrefix(f.Want, "0x"): // which differs from run to run
		return does("give") + " another value than it must for " + f.Subject + b.where(", with ")
	case symptom == result.WrongValue && b.Severity == result.WrongQuery:
		return fmt.Sprintf("%s %s for %s, %s", does("give"), f.Got, f.Subject, instead(f.Want)) + b.where(", with ")
	case symptom == result.WrongValue:
		return fmt.Sprintf("With %s, %s is %s, %s", who, f.Subject, f.Got, instead(f.Want))
	}
	return fmt.Sprintf("With %s, %s", who, firstLine(c)) + b.where(", for ")
}

var shareOf = regexp.MustCompile(`^\d+ of \d+ `)

func firstLine(c *result.Case) string {
	line, _, _ := strings.Cut(cmp.Or(failureOf(c).Found, c.Cause, "it ends as "+string(c.Status)), "\n")
	return shareOf.ReplaceAllString(line, "")
}

// instead says how a value misses what was wanted.
func instead(want string) string {
	for wanted, missed := range map[string]string{"it to include ": "without ", "at least ": "below ", "at most ": "above ", "anything but ": "but must differ from "} {
		if rest, found := strings.CutPrefix(want, wanted); found {
			return missed + rest
		}
	}
	return "not " + want
}

// culprit names the functions at fault, or else the test.
func (b *Bug) culprit() (name string, many bool) {
	var functions []string
	for _, c := range b.Cases {
		f := failureOf(c).Function
		if f != "" && (b.cause.call == "" || familyOf(f) == b.cause.call || callOf(c) == b.cause.call) && !slices.Contains(functions, f) {
			functions = append(functions, f)
		}
	}
	switch {
	case b.cause.call != "" && (len(functions) == 0 || len(functions) > 2):
		return b.cause.call, false
	case len(functions) == 0:
		return result.TestOf(b.Cases[0].ID), false
	case len(functions) == 1:
		return functions[0], false
	case len(functions) == 2:
		return functions[0] + " and " + functions[1], true
	}
	return functions[0] + " and " + words.Count(len(functions)-1, "more call"), true
}

// ruleOfError is the usual form of the rule of an invalid call.
var ruleOfError = regexp.MustCompile(`^gives CL_\w+(?:,? (?:or |and )?(?:CL_\w+|NULL))*,?( (?:if|for|when) .*)`)

// mistakes says when a call is invalid, in the words of the smallest case's rule, as " if size is 0".
func (b *Bug) mistakes() string {
	if parts := ruleOfError.FindStringSubmatch(failureOf(b.Cases[0]).Rule.Text); parts != nil {
		return parts[1]
	} else if mistake := mistakeOf(b.Cases[0]); mistake != "" {
		return " with error=" + mistake
	}
	return cmp.Or(b.where(" with "), " in an invalid call")
}
