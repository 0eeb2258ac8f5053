package bugs

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/clconform/clconform/harness/result"
)

// cause is what the cases of a bug have in common.
type cause struct {
	severity result.Severity
	symptom  result.Symptom
	call     string // the family of the blamed function, if there is one
	scope    string // otherwise a kind of function, or a test
	detail   string
	trait    string // an axis value that is to blame, as "flags=use_host_ptr"
}

// invalid reports whether the cause is in the handling of invalid calls.
func (c cause) invalid() bool {
	return c.symptom == result.Accepted || c.symptom == result.WrongCode || c.severity == result.InvalidCallCrashes
}

var plainInKey = regexp.MustCompile(`^[A-Za-z0-9_./-]{0,100}$`)

func (c cause) key() string {
	var parts []string
	for _, part := range []string{string(c.severity), c.call, c.scope, string(c.symptom), c.detail, strings.Replace(c.trait, "=", ".", 1)} {
		if !plainInKey.MatchString(part) {
			hash := sha256.Sum256([]byte(part))
			part = fmt.Sprintf("%x", hash[:4])
		}
		if part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, "/")
}

// suspects are the cases of one cause.
type suspects struct {
	cause cause
	cases []*result.Case
}

// diagnosis is the work of grouping the cases of one device.
type diagnosis struct {
	cases     []result.Case // sorted
	rules     map[string]result.Rule
	groups    []*suspects
	byCause   map[cause]*suspects
	suspected map[*result.Case]cause // of wrong data
}

// diagnose first takes each case by itself, and then joins groups where the run shows that they have
// one cause. Several groups may end with the same cause.
func diagnose(cases []result.Case, rules map[string]result.Rule) []*suspects {
	d := &diagnosis{cases: cases, rules: rules, byCause: map[cause]*suspects{}}
	var wrongData []*result.Case
	for i := range cases {
		c := &cases[i]
		if c.Bug = ""; !c.Status.Broken() {
			continue
		}
		if c.Failure != nil && (c.LikelySeverity() == result.WrongData || c.Failure.Symptom == result.WrongBytes) {
			wrongData = append(wrongData, c)
		} else {
			d.file(c, ownCause(c))
		}
	}
	joinSharedChecks(d.groups)
	joinWidespread(d.groups)
	d.blameForData(wrongData)
	d.blameDamage()
	return d.groups
}

func (d *diagnosis) file(c *result.Case, why cause) {
	if d.byCause[why] == nil {
		d.byCause[why] = &suspects{cause: why}
		d.groups = append(d.groups, d.byCause[why])
	}
	d.byCause[why].cases = append(d.byCause[why].cases, c)
}

// ownCause is what one case tells by itself, where the call that went wrong is the one that showed it.
func ownCause(c *result.Case) cause {
	f := failureOf(c)
	own := cause{severity: c.LikelySeverity(), symptom: f.Symptom, call: familyOf(f.Function)}
	if died := f.Symptom == result.Crashed || f.Symptom == result.Hung; died && onlyWitnesses(f.Function) && f.Rule.Call != "" {
		first, _, _ := strings.Cut(f.Rule.Call, ",")
		own.call = familyOf(first)
	}
	switch {
	case c.Failure == nil:
		own.scope, own.detail = result.TestOf(c.ID), string(c.Status)+" "+c.Cause
	case own.invalid() || f.Doubt != "":
		return invalidCallCause(c, own)
	case f.Symptom == result.Refused:
		own.detail = f.Got
	case f.Subject == commandType:
		own.detail = f.Got + "-for-" + f.Want
	case f.Symptom == result.WrongValue:
		own.detail = digits.ReplaceAllString(f.Subject, "")
	case f.Symptom == result.Printed:
		own.call = ""
		fallthrough
	case f.Symptom == result.Misbehaved:
		own.detail = c.Cause
	}
	return own
}

// commandType is one query with a separate answer for each command.
const commandType = "CL_EVENT_COMMAND_TYPE"

var (
	digits       = regexp.MustCompile(` \d+`)
	constantName = regexp.MustCompile(`\bCL_\w+`)
)

// joinWidespread joins groups that differ only in their function or query, if there are enough to suggest common code.
func joinWidespread(groups []*suspects) {
	const fewest = 4
	alike := map[cause][]*suspects{}
	for _, g := range groups {
		wider, f := g.cause, failureOf(g.cases[0])
		wider.call, wider.scope = "", kindOf(g.cause.call)
		switch form := constantName.ReplaceAllString(f.Subject, "a query"); {
		case g.cause.call == "" || g.cause.invalid():
			continue
		case f.Subject == commandType:
			wider.detail = commandType + "-" + cmp.Or(result.AxisOf(g.cases[0].ID, "type"), f.Got)
		case f.Symptom == result.Misbehaved && constantName.MatchString(wider.detail):
			wider.detail = constantName.ReplaceAllString(wider.detail, "a query")
		case f.Symptom == result.WrongValue && form != "a query" && form != f.Subject:
			got, _ := strconv.Atoi(f.Got)
			want, _ := strconv.Atoi(f.Want)
			wider.detail = fmt.Sprint(form, " is off by ", got-want)
		case f.Symptom != result.Refused || wider.scope == "":
			continue
		}
		alike[wider] = append(alike[wider], g)
	}
	for wider, members := range alike {
		for i := 0; i < len(members) && len(members) >= fewest; i++ {
			members[i].cause = wider
		}
	}
}
