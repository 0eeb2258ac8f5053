package reports

import (
	"io"

	"github.com/clconform/clconform/harness/gate"
)

// JSON writes results.json, which holds what happened and nothing of the gate.
func JSON(w io.Writer, v *gate.Verdict) error { return v.Run.Write(w) }
