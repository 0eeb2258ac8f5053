package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/axes"
)

// box is one side of a rectangular transfer, as the call is given it.
type box struct {
	origin, region cl.Vec
	pitch          cl.Pitch
}

// offset returns where a row of a slice starts.
func (b box) offset(row, slice int) int {
	pitch := b.pitch
	if pitch.Row == 0 {
		pitch.Row = b.region[0]
	}
	if pitch.Slice == 0 {
		pitch.Slice = pitch.Row * b.region[1]
	}
	return b.origin[0] + (b.origin[1]+row)*pitch.Row + (b.origin[2]+slice)*pitch.Slice
}

// end is the least size of memory that holds the box.
func (b box) end() int { return b.offset(b.region[1]-1, b.region[2]-1) + b.region[0] }

func copyBox(dst []byte, to box, src []byte, from box) {
	for slice := range from.region[2] {
		for row := range from.region[1] {
			copy(dst[to.offset(row, slice):], src[from.offset(row, slice):][:from.region[0]])
		}
	}
}

// oneRow is a place as a box. A far one gets there by rows and slices, whose products may overflow.
func oneRow(p place) box {
	const row, slice = 1 << 16, 1 << 24
	b := box{origin: cl.Vec{p.offset}, region: cl.Vec{len(p.want), 1, 1}}
	if p.offset >= slice {
		b.origin, b.pitch = cl.Vec{p.offset % row, p.offset / row}, cl.Pitch{Row: row}
	}
	return b
}

func readRectCommand(t *harness.T, mem cl.Mem, from box, host *harness.Host, to box) axes.Command {
	return axes.Command{
		CanBlock: true, Delivers: true,
		Enqueue: func(queue cl.Queue, blocking bool, events cl.Events) error {
			return queue.ReadBufferRect(mem, blocking, &from.origin, &to.origin, &from.region, from.pitch, to.pitch, host.Bytes, events)
		},
		Completed: func() { t.Check(host) },
	}
}

func writeRectCommand(t *harness.T, mem cl.Mem, to box, host *harness.Host, from box) axes.Command {
	return axes.Command{
		CanBlock: true,
		Enqueue: func(queue cl.Queue, blocking bool, events cl.Events) error {
			return queue.WriteBufferRect(mem, blocking, &to.origin, &from.origin, &from.region, to.pitch, from.pitch, host.Bytes, events)
		},
		Completed: func() { reuse(t, host) },
	}
}

func copyRectCommand(src cl.Mem, from box, dst cl.Mem, to box) axes.Command {
	return axes.Command{Enqueue: func(queue cl.Queue, _ bool, events cl.Events) error {
		return queue.CopyBufferRect(src, dst, &from.origin, &to.origin, &from.region, from.pitch, to.pitch, events)
	}}
}

var readRect = operation{
	name: "read_rect", call: "clEnqueueReadBufferRect", hostReads: true, axes: read.axes,
	promise: "copies the region to the host, and changes nothing else",
	plan: func(t *harness.T, p place) step {
		host := axes.Host(t, len(p.want))
		copy(host.Want, p.want)
		return step{Command: readRectCommand(t, p.mem, oneRow(p), host, box{region: oneRow(p).region})}
	},
}

var writeRect = operation{
	name: "write_rect", call: "clEnqueueWriteBufferRect", hostWrites: true, changes: true, axes: write.axes,
	promise: "copies host memory to the region, and changes nothing else",
	plan: func(t *harness.T, p place) step {
		host := axes.Host(t, len(p.want))
		copy(p.want, host.Want)
		return step{Command: writeRectCommand(t, p.mem, oneRow(p), host, box{region: oneRow(p).region})}
	},
}

var (
	copyRectFrom = copying("copy_rect", "clEnqueueCopyBufferRect", false, enqueueRowCopy)
	copyRectTo   = copying("copy_rect", "clEnqueueCopyBufferRect", true, enqueueRowCopy)
)

func enqueueRowCopy(queue cl.Queue, src, dst place, events cl.Events) error {
	return copyRectCommand(src.mem, oneRow(src), dst.mem, oneRow(dst)).Enqueue(queue, false, events)
}
