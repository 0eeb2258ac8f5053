package images

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/imagemodel"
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

// bufferSide returns a buffer, and the offset and the model of the region's pixels in it.
func bufferSide(t *harness.T, p place) (*harness.Buffer, int, imagemodel.Grid) {
	m, steps := bufferOffset.OrFirst(t), imagemodel.Packed(p.Format.Size, p.region)
	buffer := bufferKind.OrFirst(t)(t, m.before+imagemodel.Span(steps, p.region)+m.after)
	return buffer, m.before, imagemodel.Grid{Bytes: buffer.Want[m.before:], Step: steps}
}

var toBuffer = operation{
	name: "to_buffer", call: "clEnqueueCopyImageToBuffer", command: cl.CommandCopyImageToBuffer, axes: harness.Axes{bufferKind, bufferOffset},
	promise: "packs the region's pixels into the buffer at dst_offset, and changes nothing else",
	plan: func(t *harness.T, p place) step {
		buffer, offset, want := bufferSide(t, p)
		return step{
			command(func(queue cl.Queue, events cl.Events) error {
				return queue.CopyImageToBuffer(p.Mem, buffer.Mem, &p.origin, &p.region, offset, events)
			}),
			func() {
				got := imagemodel.Grid{Bytes: buffer.Read(t)[offset:], Step: want.Step}
				p.Compare(t, "the copy in the buffer", got, p.origin, p.region)
				want.Copy(got, p.region)
				t.Check(buffer)
			},
		}
	},
}

var fromBuffer = operation{
	name: "from_buffer", call: "clEnqueueCopyBufferToImage", command: cl.CommandCopyBufferToImage, axes: harness.Axes{bufferKind, bufferOffset},
	promise: "unpacks the buffer's bytes at src_offset into the region, and changes nothing else",
	plan: func(t *harness.T, p place) step {
		buffer, offset, source := bufferSide(t, p)
		p.want().Copy(source, p.region)
		return step{
			command(func(queue cl.Queue, events cl.Events) error {
				return queue.CopyBufferToImage(buffer.Mem, p.Mem, offset, &p.origin, &p.region, events)
			}),
			func() { t.Check(buffer) },
		}
	},
}
