package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/past"
)

var (
	_ = add(past.Tests(past.Subject{Memories: past.Buffers, Operations: past.BufferOperations})...)
	_ = add(past.SameHostMemory(), past.FromHostMemory(command.Buffer), inFamily("parent_changed", 1, 0), inFamily("sub_buffer_changed", 0, 1), inFamily("sibling_changed", 1, 2))
)

// inFamily is the test of two members of a family: 0 is the parent, and 1 and 2 are sub-buffers that mostly overlap.
func inFamily(name string, used, changed int) harness.Test {
	return past.Aliases{
		Name: name, Used: past.BufferOperations, Changed: past.BufferOperations, WithSubBuffers: true,
		New: func(t *harness.T, flags cl.MemFlags) (_, _ command.Place) {
			unit := max(t.Device.Align, 128)
			parent := t.Buffer(flags, 16*unit)
			family := []*harness.Buffer{parent, t.SubBuffer(parent, 0, unit, 14*unit), t.SubBuffer(parent, 0, 0, 14*unit)}
			return command.OfBuffer(family[used]), command.OfBuffer(family[changed])
		},
	}.Test()
}

var changedArgument = harness.NewAxis("set", harness.V("src", 0), harness.V("src_offset", 1), harness.V("dst", 2), harness.V("dst_offset", 3))

var _ = add(harness.Test{
	Name:  "past_argument",
	Rule:  harness.Rule{Call: "clSetKernelArg", Text: "changes one argument of a kernel that has been launched, and leaves the others"},
	Needs: kernelNeeds,
	Axes:  harness.Axes{changedArgument, ownOrSub},
	Run: func(t *harness.T) {
		const size, argumentsPerSide = 100, 2
		fresh := func() command.Place { return command.OfBuffer(ownOrSub.Of(t)(t, cl.MemCopyHostPtr, 4*size)) }
		sides, index := [2]command.Place{fresh(), fresh()}, changedArgument.Of(t)
		var offsets [2]int
		for round := range 3 {
			s := command.NDRangeKernel.On(t, sides[0].Range(offsets[0], size), sides[1].Range(offsets[1], size))
			if round > 0 {
				t.Must(s.Launch.Kernel.SetArg(index, s.Launch.Values[index]))
				s.Launch.Values = nil
			}
			axes.Submit(t, t.Queue(), s)
			t.Check(sides[1])
			if side := index / argumentsPerSide; index%argumentsPerSide == 0 {
				sides[side] = fresh()
			} else {
				offsets[side] += size
			}
		}
	},
})
