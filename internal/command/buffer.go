package command

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/internal/model"
)

// The commands on ranges of buffers.
var (
	ReadBuffer = add(Command{
		Name: "read_buffer", Call: "clEnqueueReadBuffer", Promise: "copies [offset, offset+size) to the host, and changes nothing else",
		Event: cl.CommandReadBuffer, From: Buffer, To: Host, CanBlock: true, Effect: model.Copy,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			return q.ReadBuffer(a.Src.Mem, a.Blocking, a.Src.Offset, a.Size, a.Dst.Pointer(), e)
		},
	})
	WriteBuffer = add(Command{
		Name: "write_buffer", Call: "clEnqueueWriteBuffer", Promise: "copies host memory to [offset, offset+size), and changes nothing else",
		Event: cl.CommandWriteBuffer, From: Host, To: Buffer, CanBlock: true, Effect: model.Copy,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			return q.WriteBuffer(a.Dst.Mem, a.Blocking, a.Dst.Offset, a.Size, a.Src.Pointer(), e)
		},
	})
	CopyBuffer = add(Command{
		Name: "copy_buffer", Call: "clEnqueueCopyBuffer", Promise: "copies the source range to the destination range, and changes nothing else",
		Event: cl.CommandCopyBuffer, From: Buffer, To: Buffer, Effect: model.Copy,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			return q.CopyBuffer(a.Src.Mem, a.Dst.Mem, a.Src.Offset, a.Dst.Offset, a.Size, e)
		},
	})
	FillBuffer = add(Command{
		Name: "fill_buffer", Call: "clEnqueueFillBuffer", Promise: "writes the pattern to [offset, offset+size), and nowhere else",
		Event: cl.CommandFillBuffer, Needs: since12, From: Pattern, To: Buffer, Effect: model.Fill,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			return q.FillBuffer(a.Dst.Mem, a.Src.Bytes, a.PatternSize, a.Dst.Offset, a.Size, e)
		},
	})
	MapBuffer = add(Command{
		Name: "map_buffer", Call: "clEnqueueMapBuffer", Promise: "gives a pointer to the current bytes of [offset, offset+size), and what is stored there reaches the buffer",
		Event: cl.CommandMapBuffer, To: Buffer, Role: Maps, CanBlock: true,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) (err error) {
			a.Mapped, err = q.MapBuffer(a.Dst.Mem, a.Blocking, a.MapFlags, a.Dst.Offset, a.Size, e)
			return err
		},
	})
)

// The commands on rectangles in buffers.
var (
	ReadBufferRect = add(Command{
		Name: "read_buffer_rect", Call: "clEnqueueReadBufferRect", Promise: "copies the region to the host, and changes nothing else",
		Event: cl.CommandReadBufferRect, From: Buffer, To: Host, Rectangular: true, CanBlock: true, Effect: model.Copy,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			return q.ReadBufferRect(a.Src.Mem, a.Blocking, a.Src.Origin, a.Dst.Origin, a.Region, a.Src.Pitch, a.Dst.Pitch, a.Dst.Bytes, e)
		},
	})
	WriteBufferRect = add(Command{
		Name: "write_buffer_rect", Call: "clEnqueueWriteBufferRect", Promise: "copies host memory to the region, and changes nothing else",
		Event: cl.CommandWriteBufferRect, From: Host, To: Buffer, Rectangular: true, CanBlock: true, Effect: model.Copy,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			return q.WriteBufferRect(a.Dst.Mem, a.Blocking, a.Dst.Origin, a.Src.Origin, a.Region, a.Dst.Pitch, a.Src.Pitch, a.Src.Bytes, e)
		},
	})
	CopyBufferRect = add(Command{
		Name: "copy_buffer_rect", Call: "clEnqueueCopyBufferRect", Promise: "copies the source region to the destination region, and changes nothing else",
		Event: cl.CommandCopyBufferRect, From: Buffer, To: Buffer, Rectangular: true, Effect: model.Copy,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			return q.CopyBufferRect(a.Src.Mem, a.Dst.Mem, a.Src.Origin, a.Dst.Origin, a.Region, a.Src.Pitch, a.Dst.Pitch, e)
		},
	})
)

// The commands on any memory object.
var (
	Unmap = add(Command{
		Name: "unmap", Call: "clEnqueueUnmapMemObject", Promise: "puts what the host wrote through the mapping into the buffer, and changes nothing else",
		Event: cl.CommandUnmapMemObject, To: Object, Role: Unmaps,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error { return q.Unmap(a.Dst.Mem, a.Mapped, e) },
	})
	Migrate = add(Command{
		Name: "migrate", Call: "clEnqueueMigrateMemObjects", Promise: "keeps the contents of the object",
		Event: cl.CommandMigrateMemObjects, Needs: since12, To: Object, Role: Migrates,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			return q.Migrate(a.ObjectCount, a.Objects, a.MigrationFlags, e)
		},
	})
)
