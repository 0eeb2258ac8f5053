package reports

import (
	"slices"
	"strconv"
	"strings"

	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/harness/result"
)

// typeColumns head the matrix. The last is for cases without an element type.
var typeColumns = append(slices.Clone(scalarTypes), "other")

func typeColumn(id string) int {
	scalar, _ := splitType(result.AxisOf(id, "type"))
	if scalar == "" {
		return len(scalarTypes)
	}
	return slices.Index(scalarTypes, scalar)
}

// row counts the cases of one test on one device.
type row struct {
	test   string
	all    gate.Tally
	byType []gate.Tally // by typeColumn; nil for a test without a type axis
}

// column counts the cases of one of typeColumns. Those of a test without types are all in the last.
func (r *row) column(column int) *gate.Tally {
	switch {
	case r.byType != nil:
		return &r.byType[column]
	case column == len(scalarTypes):
		return &r.all
	}
	return new(gate.Tally)
}

// matrixOf returns a device's tests with a type axis, and those without.
func matrixOf(d *gate.DeviceVerdict) (typed, untyped []*row) {
	var rows []*row
	byTest := map[string]*row{}
	for i, outcome := range d.Outcomes {
		id := d.Cases[i].ID
		test := result.TestOf(id)
		r := byTest[test]
		if r == nil {
			r = &row{test: test}
			byTest[test], rows = r, append(rows, r)
		}
		column := typeColumn(id)
		if r.byType == nil && column < len(scalarTypes) {
			r.byType = make([]gate.Tally, len(typeColumns))
			r.byType[len(scalarTypes)] = r.all
		}
		if r.all[outcome]++; r.byType != nil {
			r.byType[column][outcome]++
		}
	}
	for _, r := range rows {
		if r.byType != nil {
			typed = append(typed, r)
		} else {
			untyped = append(untyped, r)
		}
	}
	return typed, untyped
}

// usedColumns returns the columns in which some row has a case.
func usedColumns(rows []*row) (columns []int) {
	for column := range typeColumns {
		if slices.ContainsFunc(rows, func(r *row) bool { return r.column(column).Total() > 0 }) {
			columns = append(columns, column)
		}
	}
	return columns
}

// cell sums up some cases by the worst of them: "ok", "-", or a count and a mark, as in "12F".
func cell(tally *gate.Tally) string {
	switch worst := tally.Worst(); {
	case tally.Total() == 0:
		return ""
	case worst == gate.Skip:
		return "-"
	case worst == gate.Pass:
		return "ok"
	default:
		return strconv.Itoa(tally[worst]) + spellings[worst].mark
	}
}

// legend explains the marks that the cells of some rows may hold.
func legend(rows []*row) string {
	var tally gate.Tally
	for _, r := range rows {
		tally.Add(&r.all)
	}
	var parts []string
	for outcome, s := range slices.Backward(spellings[:]) {
		if tally[outcome] > 0 && s.mark != "" {
			parts = append(parts, s.mark+" "+countedTogether(gate.Outcome(outcome)))
		}
	}
	if tally[gate.Skip] > 0 {
		parts = append(parts, "- all skipped")
	}
	return strings.Join(parts, ", ")
}
