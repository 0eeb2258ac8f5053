package reports

import (
	"encoding/csv"
	"io"
	"strconv"

	"github.com/clconform/clconform/harness/gate"
)

// CSV writes the results of one device as deqp-runner does.
func CSV(w io.Writer, v *gate.Verdict) error {
	out := csv.NewWriter(w)
	for _, d := range v.Devices {
		for i, c := range d.Cases {
			if err := out.Write([]string{c.ID, spellingOf(d, i).deqp, seconds(c.Seconds)}); err != nil {
				return err
			}
		}
	}
	out.Flush()
	return out.Error()
}

// seconds avoids exponents, which not every reader takes.
func seconds(s float64) string { return strconv.FormatFloat(s, 'f', 6, 64) }
