package bugs

import (
	"github.com/clconform/clconform/harness/result"
)

func (d *diagnosis) blameForData(cases []*result.Case) {
	for _, c := range cases {
		d.file(c, cause{severity: c.LikelySeverity(), call: familyOf(failureOf(c).Function)})
	}
}
