package model

import "iter"

// View is a region of some memory.
type View struct {
	Region
	Memory []byte
}

// Of returns all of some memory.
func Of(memory []byte) View { return Range(0, len(memory)).In(memory) }

// In places the region in memory.
func (r Region) In(memory []byte) View { return View{r, memory} }

// Part returns a box within the view.
func (v View) Part(origin, size Vec) View { return v.Region.Part(origin, size).In(v.Memory) }

// Bytes returns the memory from the first element to the last.
func (v View) Bytes() []byte { return v.Memory[v.Offset:v.End()] }

// Element returns the bytes of one element.
func (v View) Element(at Vec) []byte { return v.Memory[v.At(at):][:v.Step[0]] }

// Row returns the bytes of as many elements as a row has, from a position on.
func (v View) Row(at Vec) []byte { return v.Memory[v.At(at):][:v.Size[0]*v.Step[0]] }

// Rows yields the position and the bytes of each row.
func (v View) Rows() iter.Seq2[Vec, []byte] {
	return func(yield func(Vec, []byte) bool) {
		for at := range Points(Vec{1, v.Size[1], v.Size[2]}) {
			if !yield(at, v.Row(at)) {
				return
			}
		}
	}
}

// Like returns a plain range as the packed elements of a region, and any other view as it is.
func (v View) Like(other Region) View {
	if v.Region == Range(v.Offset, other.Len()) {
		v.Size, v.Step = other.Size, Packed(other.Size, other.Step[0]).Step
	}
	return v
}

// Clone returns a packed copy.
func (v View) Clone() View {
	clone := Packed(v.Size, v.Step[0]).In(make([]byte, v.Len()))
	Copy(clone, v)
	return clone
}

// Effect is what a command does to the bytes of its destination.
type Effect func(dst, src View)

// RowByRow makes an effect of what happens to each row. The views have one size, or one of them is a plain range.
func RowByRow(change func(dst, src []byte)) Effect {
	return func(dst, src View) {
		dst = dst.Like(src.Region)
		src = src.Like(dst.Region)
		for at, row := range dst.Rows() {
			change(row, src.Row(at))
		}
	}
}

// Copy is the effect of a transfer.
var Copy = RowByRow(func(dst, src []byte) { copy(dst, src) })

// Fill is the effect of repeating a pattern from the start of each row.
func Fill(dst, pattern View) {
	for _, row := range dst.Rows() {
		for done := copy(row, pattern.Bytes()); done < len(row); {
			done += copy(row[done:], row[:done])
		}
	}
}
