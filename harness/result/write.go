package result

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strings"
)

// Sort orders the cases by device and ID, so that a file does not depend on who ran what when.
func (r *Run) Sort() {
	if !slices.IsSortedFunc(r.Cases, compareCases) {
		rearrange(r.Cases, sortedOrder(r.Cases))
	}
}

func compareCases(a, b Case) int {
	return cmp.Or(cmp.Compare(a.Device, b.Device), strings.Compare(a.ID, b.ID))
}

// position stands for a case while sorting, which is much quicker than moving whole cases about.
type position struct {
	id            string
	device, index int
}

func sortedOrder(cases []Case) []position {
	order := make([]position, len(cases))
	for i := range cases {
		order[i] = position{cases[i].ID, cases[i].Device, i}
	}
	slices.SortFunc(order, func(a, b position) int { return cmp.Or(cmp.Compare(a.device, b.device), strings.Compare(a.id, b.id)) })
	return order
}

// rearrange puts cases in an order, which it uses up, by following each cycle of moves.
func rearrange(cases []Case, order []position) {
	for start := range order {
		first, to := cases[start], start
		for order[to].index != start {
			from := order[to].index
			cases[to], order[to].index = cases[from], to
			to = from
		}
		cases[to], order[to].index = first, to
	}
}

// Span returns the bounds of a device's cases in a sorted run.
func (r *Run) Span(device int) (from, to int) {
	from, _ = slices.BinarySearchFunc(r.Cases, Case{Device: device}, compareCases)
	to, _ = slices.BinarySearchFunc(r.Cases, Case{Device: device + 1}, compareCases)
	return from, to
}

// Write writes results.json with one case a line, which suits grep and needs little memory.
func (r *Run) Write(w io.Writer) error {
	header := *r
	header.Selection.Patterns = orEmpty(r.Selection.Patterns)
	header.Selection.Suites = orEmpty(r.Selection.Suites)
	header.Devices = orEmpty(r.Devices)
	text, err := json.MarshalIndent(struct {
		Run
		Cases []Case `json:"cases,omitempty"`
	}{Run: header}, "", "  ")
	if err != nil {
		return err
	}
	line := bytes.NewBuffer(bytes.TrimSuffix(text, []byte("\n}")))
	line.WriteString(",\n  \"cases\": [")
	encoder := json.NewEncoder(line)
	var c Case
	for i := range r.Cases {
		if i > 0 {
			line.WriteByte(',')
		}
		line.WriteString("\n    ")
		c = r.Cases[i]
		if c.CTS = orEmpty(c.CTS); c.Message == "" {
			c.Message = c.Text()
		}
		if err := encoder.Encode(&c); err != nil {
			return err
		}
		line.Truncate(line.Len() - 1) // the comma comes before the line break
		if _, err := line.WriteTo(w); err != nil {
			return err
		}
	}
	line.WriteString("\n  ]\n}\n")
	_, err = line.WriteTo(w)
	return err
}

// orEmpty spares scripts a null where they expect a list.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
