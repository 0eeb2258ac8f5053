package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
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
