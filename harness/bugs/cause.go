package bugs

import (
	"crypto/sha256"
	"fmt"
	"regexp"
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
}

var plainInKey = regexp.MustCompile(`^[A-Za-z0-9_./-]{0,100}$`)

func (c cause) key() string {
	var parts []string
	for _, part := range []string{string(c.severity), c.call, c.scope, string(c.symptom), c.detail} {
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

// diagnose groups the broken cases of one device, which are sorted.
func diagnose(cases []result.Case, _ map[string]result.Rule) (groups []*suspects) {
	byCause := map[cause]*suspects{}
	for i := range cases {
		c := &cases[i]
		if c.Bug = ""; !c.Status.Broken() {
			continue
		}
		f := failureOf(c)
		own := cause{severity: c.LikelySeverity(), symptom: f.Symptom, call: familyOf(f.Function)}
		switch f.Symptom {
		case result.Refused:
			own.detail = f.Got
		case result.WrongCode:
			own.detail = f.Got
		case result.WrongValue:
			own.detail = f.Subject
		}
		if byCause[own] == nil {
			byCause[own] = &suspects{cause: own}
			groups = append(groups, byCause[own])
		}
		byCause[own].cases = append(byCause[own].cases, c)
	}
	return groups
}

var variants = strings.NewReplacer("WithProperties", "", "WithWaitList", "", "FromType", "", "Image2D", "Image", "Image3D", "Image", "clEnqueueTask", "clEnqueueNDRangeKernel")

// familyOf gives one name to a function and its older and newer forms, which drivers implement once.
func familyOf(function string) string { return variants.Replace(function) }
