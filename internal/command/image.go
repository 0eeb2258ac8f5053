package command

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/model"
)

// The commands on regions of images.
var (
	ReadImage = add(Command{
		Name: "read_image", Call: "clEnqueueReadImage", Promise: "copies the region to the host with the given pitches, and changes nothing else",
		Event: cl.CommandReadImage, From: Image, To: Host, CanBlock: true, Effect: model.Copy,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			return q.ReadImage(a.Src.Mem, a.Blocking, a.Src.Origin, a.Region, a.Dst.Pitch, a.Dst.Bytes, e)
		},
	})
	WriteImage = add(Command{
		Name: "write_image", Call: "clEnqueueWriteImage", Promise: "copies host memory with the given pitches to the region, and changes nothing else",
		Event: cl.CommandWriteImage, From: Host, To: Image, CanBlock: true, Effect: model.Copy,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			return q.WriteImage(a.Dst.Mem, a.Blocking, a.Dst.Origin, a.Region, a.Src.Pitch, a.Src.Bytes, e)
		},
	})
	CopyImage = add(Command{
		Name: "copy_image", Call: "clEnqueueCopyImage", Promise: "copies the region from src_origin to dst_origin, and changes nothing else",
		Event: cl.CommandCopyImage, From: Image, To: Image, Effect: model.Copy,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			return q.CopyImage(a.Src.Mem, a.Dst.Mem, a.Src.Origin, a.Dst.Origin, a.Region, e)
		},
	})
	FillImage = add(Command{
		Name: "fill_image", Call: "clEnqueueFillImage", Promise: "sets each pixel of the region to the colour, and no other",
		Event: cl.CommandFillImage, Needs: harness.Needs{since12[0], harness.LittleEndian}, From: Color, To: Image, Effect: model.Fill,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			return q.FillImage(a.Dst.Mem, a.Src.Bytes, a.Dst.Origin, a.Region, e)
		},
	})
	CopyImageToBuffer = add(Command{
		Name: "copy_image_to_buffer", Call: "clEnqueueCopyImageToBuffer", Promise: "packs the region's pixels into the buffer at dst_offset, and changes nothing else",
		Event: cl.CommandCopyImageToBuffer, From: Image, To: Buffer, Effect: model.Copy,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			return q.CopyImageToBuffer(a.Src.Mem, a.Dst.Mem, a.Src.Origin, a.Region, a.Dst.Offset, e)
		},
	})
	CopyBufferToImage = add(Command{
		Name: "copy_buffer_to_image", Call: "clEnqueueCopyBufferToImage", Promise: "unpacks the buffer's bytes at src_offset into the region, and changes nothing else",
		Event: cl.CommandCopyBufferToImage, From: Buffer, To: Image, Effect: model.Copy,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			return q.CopyBufferToImage(a.Src.Mem, a.Dst.Mem, a.Src.Offset, a.Dst.Origin, a.Region, e)
		},
	})
	MapImage = add(Command{
		Name: "map_image", Call: "clEnqueueMapImage", Promise: "gives the region's pixels at the pitches that it returns, and what is stored there reaches the image",
		Event: cl.CommandMapImage, To: Image, Role: Maps, CanBlock: true,
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) (err error) {
			a.Mapped, err = q.MapImage(a.Dst.Mem, a.Blocking, a.MapFlags, a.Dst.Origin, a.Region, a.RowPitch, a.SlicePitch, e)
			return err
		},
	})
)
