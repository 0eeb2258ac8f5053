package command

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/model"
)

// Map plans a map of a place in any memory of the device. The model changes only at [Step.End].
func Map(t *harness.T, p Place, flags cl.MapFlags) *Step {
	return accessTo[p.Kind].mapping.Plan(t, Args{Dst: p, MapFlags: flags})
}

// Unmapping plans the unmap of a map that has been issued.
func (s *Step) Unmapping() *Step { return accessTo[s.Dst.Kind].unmap.Plan(s.t, s.Args) }

// unset is in a pitch that the driver has to overwrite.
const unset = 0x5a5a5a5a

// MustBeStored checks that a map has stored a pitch.
func MustBeStored(t *harness.T, what string, pitch int) {
	const plausible = 1 << 30 // less than unset, and more than any pitch of the images that are mapped
	harness.AtMost(t, what+", which the call had to store,", pitch, plausible)
}

// Mapping returns the memory that a map gave. It judges only the pitches that it needs.
func (s *Step) Mapping() model.View {
	r := model.Region{Size: s.Dst.Want.Size, Step: cl.Vec{s.Dst.Want.Step[0], *s.RowPitch, *s.SlicePitch}}
	names := [...]string{1: "the row pitch", 2: "the slice pitch"}
	if image := s.Dst.Image(); image != nil && image.Type == cl.MemObjectImage1DArray {
		r.Step[1], names[1] = r.Step[2], names[2]
	}
	extent := r.Size[0] * r.Step[0]
	for axis := 1; axis < len(names); axis++ {
		if r.Size[axis] > 1 {
			MustBeStored(s.t, names[axis], r.Step[axis])
			harness.AtLeast(s.t, names[axis], r.Step[axis], extent)
			extent += (r.Size[axis] - 1) * r.Step[axis]
		}
	}
	return r.In(s.Mapped.Bytes(extent))
}

// CheckMapping compares a mapping with the model, if the flags promise its contents.
func (s *Step) CheckMapping() {
	switch image := s.Dst.Image(); {
	case s.MapFlags == cl.MapWriteInvalidateRegion || s.Dst.Flags&noHostRead != 0:
	case image != nil:
		image.Compare(s.t, "the mapping", s.Mapping(), s.Dst.Want, *s.Dst.Origin)
	default:
		s.t.Compare("the mapping", s.Mapping().Bytes(), s.Dst.Want.Bytes())
	}
}

// changeMapping writes what the flags allow. It leaves the middle of each row alone where that must be kept.
func (s *Step) changeMapping() {
	if width := s.Dst.Want.Size[0]; s.MapFlags&cl.MapWrite != 0 {
		third := (width + 2) / 3
		s.randomize(0, third)
		s.randomize(width-third, third)
	} else if s.MapFlags == cl.MapWriteInvalidateRegion {
		s.Overwrite()
	}
}

// Overwrite stores random data in all of a mapping.
func (s *Step) Overwrite() *Step {
	s.randomize(0, s.Dst.Want.Size[0])
	return s
}

func (s *Step) randomize(column, columns int) {
	origin, size := cl.Vec{column}, s.Dst.Want.Size
	size[0] = columns
	store := model.RowByRow(func(want, mapped []byte) { copy(want, s.t.Randomize(mapped)) })
	store(s.Dst.Want.Part(origin, size), s.Mapping().Part(origin, size))
}

// UnawaitedMap is why it is advisory that an unmap takes the pointer of a map that has yet to run.
const UnawaitedMap = "the pointer of a map cannot be used until the map has completed, which may include its use in an unmap"
