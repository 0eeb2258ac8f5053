package fuzz

import (
	"cmp"
	"errors"

	"github.com/clconform/clconform/cl"
)

// layout is a rectangle of bytes in linear memory. A plain range is a rectangle of one row.
type layout struct {
	at, region cl.Vec
	pitch      cl.Pitch // in effect, so never 0
}

func layoutOf(s side, region cl.Vec) layout {
	region[1], region[2] = max(1, region[1]), max(1, region[2])
	row := cmp.Or(s.pitch.Row, region[0])
	slice := cmp.Or(int64(s.pitch.Slice), int64(row)*int64(region[1]))
	return layout{s.at, region, cl.Pitch{Row: row, Slice: int(min(slice, mostBytes+1))}}
}

// end returns the offset that follows the last byte, or more than mostBytes.
func (l layout) end() int {
	end := int64(l.at[0]+l.region[0]) + int64(l.at[1]+l.region[1]-1)*int64(l.pitch.Row) + int64(l.at[2]+l.region[2]-1)*int64(l.pitch.Slice)
	return int(min(end, mostBytes+1))
}

func (l layout) check(room int) error {
	switch {
	case l.region[0] == 0:
		return errors.New("the size is 0")
	case l.pitch.Row < l.region[0] || l.pitch.Slice/l.pitch.Row < l.region[1] || l.pitch.Slice%l.pitch.Row != 0:
		return errors.New("the pitches do not suit the region")
	case l.end() > room:
		return errors.New("it is out of bounds")
	}
	return nil
}

func (l layout) row(i int) int {
	return l.at[0] + (l.at[1]+i%l.region[1])*l.pitch.Row + (l.at[2]+i/l.region[1])*l.pitch.Slice
}

// apart reports whether two rectangles of one size and pitch are disjoint in a way that the
// specification's own test for overlap sees.
func (l layout) apart(other layout) bool {
	if l.end() <= other.row(0) || other.end() <= l.row(0) {
		return true
	}
	return l.upright() && other.upright() && !boxesMeet(l.at, other.at, l.region)
}

// upright reports whether no row runs on into the next one, nor any slice.
func (l layout) upright() bool {
	return l.at[0]+l.region[0] <= l.pitch.Row && l.at[1]+l.region[1] <= l.pitch.Slice/l.pitch.Row
}

func boxesMeet(a, b, size cl.Vec) bool {
	return intersect(a[0], size[0], b[0], size[0]) && intersect(a[1], size[1], b[1], size[1]) && intersect(a[2], size[2], b[2], size[2])
}

func copyRows(dst []byte, to layout, src []byte, from layout) {
	for i := range to.region[1] * to.region[2] {
		copy(dst[to.row(i):][:to.region[0]], src[from.row(i):])
	}
}
