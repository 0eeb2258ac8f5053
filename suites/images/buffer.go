package images

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/operation"
)

// margins are the bytes of a buffer before and after those that a copy uses.
type margins struct{ before, after int }

var bufferOffset = harness.NewAxis("offset",
	harness.V("start", margins{0, 37}),
	harness.V("pixels", margins{48, 37}),
	harness.V("exact_fit", margins{}),
	harness.V("to_end", margins{4112, 0}),
	harness.V("odd", margins{7, 2}),
)

// bufferMaker makes a buffer or sub-buffer of a size.
type bufferMaker func(t *harness.T, size int) *harness.Buffer

func bufferWith(flags cl.MemFlags) bufferMaker {
	return func(t *harness.T, size int) *harness.Buffer { return t.Buffer(flags, size) }
}

var bufferKind = harness.NewAxis("buffer",
	harness.V("plain", bufferWith(0)),
	harness.V("use_host_ptr", bufferWith(cl.MemUseHostPtr)),
	harness.V("restricted", bufferWith(cl.MemCopyHostPtr|cl.MemReadOnly|cl.MemHostNoAccess), openCL12),
	harness.V[bufferMaker]("sub", func(t *harness.T, size int) *harness.Buffer {
		return t.SubBuffer(t.Buffer(0, 2*t.Device.Align+size+99), 0, 2*t.Device.Align, size)
	}),
)

// planWithBuffer plans a copy between a region and a new buffer.
func planWithBuffer(t *harness.T, op operation.Operation, p place) *command.Step {
	m, size := bufferOffset.OrFirst(t), p.arg().Len()
	buffer := bufferKind.OrFirst(t)(t, m.before+size+m.after)
	s := op.Between(t, p.arg(), command.OfBuffer(buffer).Range(m.before, size), command.Args{})
	if op.Source {
		s.Other = harness.CheckerFunc(func() {
			s.AcceptPixels("the copy in the buffer", buffer.Read(t)[m.before:])
			t.Check(buffer)
		})
	}
	return s
}
