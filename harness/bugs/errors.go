package bugs

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/clconform/clconform/harness/result"
)

// mistakeOf returns what an invalid call did wrong, as its case's ID names it, or "".
func mistakeOf(c *result.Case) string { return result.AxisOf(c.ID, "error") }

// kindOfMistake drops what tells apart the arguments, the image types and the ways to overflow.
func kindOfMistake(mistake string) string {
	mistake, _, _ = strings.Cut(mistake, ".")
	if strings.HasSuffix(mistake, "_wraps") {
		return "wraps"
	}
	for _, argument := range []string{"src_", "dst_", "buffer_", "host_"} {
		mistake = strings.TrimPrefix(mistake, argument)
	}
	return mistake
}

// wantedCode returns the first code that an invalid call may give. A call without errcode_ret
// can only be seen to return an object, so it takes the code from its rule.
func wantedCode(f *result.Failure) string {
	return cmp.Or(constantName.FindString(f.Want), constantName.FindString(f.Rule.Text))
}

// invalidCallCause is for an invalid call that was accepted, crashed, or was refused in the wrong way.
func invalidCallCause(c *result.Case, own cause) cause {
	f := failureOf(c)
	switch {
	case f.Doubt != "":
		own.call, own.detail = "", f.Doubt
	case f.Symptom == result.Accepted:
		own.detail = wantedCode(f)
	case f.Symptom != result.WrongCode:
	case strings.HasSuffix(f.Got, " and an event"):
		own.call, own.scope, own.detail = "", commands, leftEvent
	case !strings.HasPrefix(f.Got, "CL_") || strings.HasSuffix(f.Got, " and an object"):
		own.detail = leftObject
	case strings.HasPrefix(f.Got, "CL_OUT_OF_"): // a driver's answer to everything
		own.call, own.scope, own.detail = "", areaOf(f.Function), f.Got
	default:
		own.call, own.scope, own.detail = "", areaOf(f.Function), f.Got+"-for-"+wantedCode(f)
	}
	return own
}

// What a refused call stored although it must not.
const (
	leftEvent  = "event"
	leftObject = "object"
)

// joinSharedChecks finds a check that several functions lack alike: they let much the same mistakes through.
func joinSharedChecks(groups []*suspects) {
	const fewestCalls, mostCompared = 3, 100
	type member struct {
		*suspects
		mistakes map[string]bool
	}
	alike := map[cause][]member{}
	for _, g := range groups {
		mistakes := map[string]bool{}
		for _, c := range g.cases {
			mistakes[kindOfMistake(mistakeOf(c))] = true
		}
		shared := g.cause
		if shared.call, shared.scope = "", areaOf(g.cause.call); strings.HasSuffix(shared.detail, "WAIT_LIST") || mistakes["foreign_event"] {
			shared.scope = commands
		}
		if g.cause.call != "" && g.cause.invalid() && !mistakes[""] && len(alike[shared]) < mostCompared {
			alike[shared] = append(alike[shared], member{g, mistakes})
		}
	}
	for shared, rest := range alike {
		for len(rest) > 0 {
			linked := slices.Clone(rest[:1])
			rest = rest[1:]
			for i := 0; i < len(linked); i++ {
				rest = slices.DeleteFunc(rest, func(other member) bool {
					similar := overlap(linked[i].mistakes, other.mistakes) >= 1.0/3
					if similar {
						linked = append(linked, other)
					}
					return similar
				})
			}
			if len(linked) < fewestCalls {
				continue
			}
			counts := map[string]int{}
			for _, m := range linked {
				for mistake := range m.mistakes {
					counts[mistake]++
				}
			}
			joined := shared
			joined.detail = strings.TrimPrefix(shared.detail+"-"+commonest(counts), "-")
			for _, m := range linked {
				m.cause = joined
			}
		}
	}
}

// overlap returns the share of all the items that both sets have.
func overlap(a, b map[string]bool) float64 {
	both := 0
	for item := range a {
		if b[item] {
			both++
		}
	}
	return float64(both) / float64(len(a)+len(b)-both)
}

// commonest takes the first by name of those that tie.
func commonest(counts map[string]int) string {
	return slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(a, b string) int { return counts[a] - counts[b] })
}
