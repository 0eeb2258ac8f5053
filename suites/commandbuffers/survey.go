package commandbuffers

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/model"
	"github.com/clconform/clconform/kernels"
	"github.com/clconform/clconform/suites/internal/axes"
)

var program = harness.Program{Source: kernels.CommandBuffers}

// survey is a launch of the kernel that stores what it sees of its launch. Its global IDs stay below 8.
type survey struct {
	t                     *harness.T
	kernel                cl.Kernel
	dimensions            int
	offset, global, local *cl.Vec

	cells    *harness.Buffer
	step     uint8
	wide     [16]uint8
	optional *harness.Buffer
}

// The arguments of the kernel.
const (
	cellsArg = iota
	stepArg
	localMaskArg
	wideArg
	scratchArg
	optionalArg
)

const (
	cellSize    = 16
	scratchSize = 8
)

var surveys = harness.Needs{harness.Compiler, {What: "work-groups of 2 x 2 x 2 items", Met: func(d *harness.Device) bool {
	const ample = 64 // as a kernel may allow fewer than its device
	return harness.Must(cl.Value[int](d.ID.Info(cl.InfoDeviceMaxWorkGroupSize))) >= ample && slices.Min(harness.Must(cl.List[int](d.ID.Info(cl.InfoDeviceMaxWorkItemSizes)))) >= 2
}}}

// newSurvey has new arguments. Few sizes of work-group are in use, as some drivers compile for each.
func newSurvey(t *harness.T) *survey {
	s := &survey{
		t: t, kernel: t.Kernel(program, "survey"), dimensions: 3, offset: &cl.Vec{1, 2, 3}, global: &cl.Vec{4, 2, 2}, local: &cl.Vec{1, 1, 1},
		cells: t.Buffer(cl.MemCopyHostPtr, 8*8*8*cellSize), optional: t.Buffer(cl.MemCopyHostPtr, 4), step: uint8(t.Random.Between(1, 31)),
	}
	for i := range s.wide {
		s.wide[i] = uint8(t.Random.Intn(256))
	}
	return s
}

// settings returns all of the arguments.
func (s *survey) settings() []cl.Setting {
	mask, optional := uint8(0xff), cl.Mem(0)
	if s.local == nil {
		mask = 0
	}
	if s.optional != nil {
		optional = s.optional.Mem
	}
	return []cl.Setting{
		cl.ArgumentOf(cellsArg, s.cells.Mem), cl.ArgumentOf(stepArg, s.step), cl.ArgumentOf(localMaskArg, mask), cl.ArgumentOf(wideArg, s.wide),
		{Index: scratchArg, Size: scratchSize}, cl.ArgumentOf(optionalArg, optional),
	}
}

func (s *survey) set(settings ...cl.Setting) {
	for _, setting := range settings {
		s.t.Must(s.kernel.SetArgAt(setting.Index, setting.Size, setting.Value))
	}
}

func clone(vec *cl.Vec) *cl.Vec {
	if vec == nil {
		return nil
	}
	return new(*vec)
}

// into records the kernel with the arguments that it has.
func (s *survey) into(b cl.CommandBuffer, r cl.Recording) error {
	return b.NDRangeKernel(s.kernel, s.dimensions, s.offset, s.global, s.local, r)
}

// addSurvey records the launch. A replay does to the model what the survey says then.
func (b *batch) addSurvey(s *survey, r cl.Recording) {
	s.set(s.settings()...)
	b.addAsSet(s, r)
}

func (b *batch) addAsSet(s *survey, r cl.Recording) {
	passed := *s
	passed.offset, passed.global, passed.local = clone(s.offset), clone(s.global), clone(s.local)
	if b.t.Must(passed.into(b.CommandBuffer, r)); b.overwrites {
		overwrite(passed.offset, passed.global, passed.local)
	}
	b.effects = append(b.effects, s.apply)
	b.watch(command.OfBuffer(s.cells))
}

// seen returns some sizes as a kernel sees them.
func (s *survey) seen(vec *cl.Vec, otherwise int) cl.Vec {
	all := cl.Vec{otherwise, otherwise, otherwise}
	if vec != nil {
		copy(all[:s.dimensions], vec[:])
	}
	return all
}

func (s *survey) apply() {
	offset, global, local := s.seen(s.offset, 0), s.seen(s.global, 1), s.seen(s.local, 1)
	if s.local == nil {
		local = cl.Vec{}
	}
	cells := model.Packed(cl.Vec{8, 8, 8}, cellSize).In(s.cells.Want).Part(offset, global)
	for at := range model.Points(global) {
		cell := cells.Element(at)
		cell[0], cell[1], cell[11], cell[12], cell[13] = cell[0]+s.step, byte(s.dimensions), s.wide[0], s.wide[15], 0
		for axis := range 3 {
			cell[2+axis], cell[5+axis], cell[8+axis] = byte(offset[axis]), byte(global[axis]), byte(local[axis])
		}
		if s.optional != nil {
			cell[13] = s.optional.Want[0]
		}
	}
}

// argumentChange gives a survey another value for one argument, and returns its index.
type argumentChange func(s *survey) int

type namedChange struct {
	name   string
	change argumentChange
}

var argumentChanges = []namedChange{
	{"buffer", func(s *survey) int {
		s.cells = s.t.Buffer(cl.MemCopyHostPtr, len(s.cells.Want))
		return cellsArg
	}},
	{"scalar", func(s *survey) int {
		s.step += 32
		return stepArg
	}},
	{"vector", func(s *survey) int {
		s.wide[0]++
		s.wide[15]++
		return wideArg
	}},
	{"to_null", func(s *survey) int {
		if s.optional != nil {
			s.optional = nil
		} else {
			s.optional = s.t.Buffer(cl.MemCopyHostPtr, 4)
		}
		return optionalArg
	}},
	{"local", func(*survey) int { return scratchArg }},
}

var changedArgument = axes.Of("argument", argumentChanges, func(c namedChange) harness.Value[argumentChange] { return harness.V(c.name, c.change) })

// changed returns the setting of an argument after a change.
func (s *survey) changed(change argumentChange) cl.Setting {
	index := change(s)
	setting := s.settings()[index]
	if index == scratchArg {
		setting.Size *= 64
	}
	return setting
}
