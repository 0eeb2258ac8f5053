package command

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/model"
	"github.com/clconform/clconform/kernels"
)

// Kernel is OpenCL C that has a command's effect. Its images are 2D, and have the [PlainFormat].
type Kernel struct {
	Program harness.Program
	Name    string
	// Bind returns the number of work-items, and the kernel's arguments.
	Bind func(*Args) (items int, values []any)
}

// Launch is a kernel with its arguments. [Command.Plan] keeps a Kernel that is set, and makes the rest.
type Launch struct {
	Kernel cl.Kernel
	Items  int
	Values []any
}

// Build returns the kernel, which is built once per worker.
func (k *Kernel) Build(t *harness.T) cl.Kernel { return t.Kernel(k.Program, k.Name) }

func (k *Kernel) launch(t *harness.T, a *Args) Launch {
	l := a.Launch
	if l.Items, l.Values = k.Bind(a); l.Kernel == 0 {
		l.Kernel = k.Build(t)
	}
	return l
}

// Plan is for a launch of any other kernel, whose effect the caller gives the model.
func (l Launch) Plan(t *harness.T) *Step {
	return &Step{Command: NDRangeKernel, Args: Args{Launch: l, t: t}}
}

// bound returns the kernel with its arguments set.
func (l Launch) bound() cl.Kernel {
	for i, value := range l.Values {
		harness.Must(i, l.Kernel.SetArg(i, value))
	}
	return l.Kernel
}

// enqueueNDRange has work-groups of one item, which every device allows, and which spares a compilation for each new size.
func enqueueNDRange(q cl.Queue, a *Args, e cl.Events) error {
	return q.NDRangeKernel(a.Launch.bound(), 1, nil, &cl.Vec{a.Launch.Items, 1, 1}, &cl.Vec{1, 1, 1}, e)
}

// AddOne copies a range of bytes and adds 1 to each, with any number of work-items.
var AddOne = &Kernel{harness.Program{Source: kernels.AddOne}, "add_one", func(a *Args) (int, []any) {
	const mostItems = 4096
	return min(a.Size, mostItems), []any{a.Src.Mem, uint32(a.Src.Offset), a.Dst.Mem, uint32(a.Dst.Offset), uint32(a.Size)}
}}

var addOne = model.RowByRow(func(dst, src []byte) {
	for i, b := range src {
		dst[i] = b + 1
	}
})

func movePixels(name string, sides func(*Args) (image, buffer Place)) *Kernel {
	return &Kernel{harness.Program{Source: kernels.MovePixels}, name, func(a *Args) (int, []any) {
		image, buffer := sides(a)
		return image.Want.Count(), []any{image.Mem, int32(image.Origin[0]), int32(image.Origin[1]), int32(a.Region[0]), buffer.Mem, uint32(buffer.Offset)}
	}}
}

// The commands that run a kernel.
var (
	NDRangeKernel = add(Command{
		Name: "ndrange_kernel", Call: "clEnqueueNDRangeKernel", Promise: "loads from and stores to the buffers that are its arguments, and changes nothing else",
		Event: cl.CommandNdrangeKernel, From: Buffer, To: Buffer, Kernel: AddOne, Effect: addOne, Enqueue: enqueueNDRange,
	})
	KernelFromImage = add(Command{
		Name: "kernel_from_image", Call: NDRangeKernel.Call, Promise: "runs a kernel whose read_image calls get the image's current pixels",
		Event: cl.CommandNdrangeKernel, Needs: harness.Needs{harness.LittleEndian}, From: Image, To: Buffer, Effect: model.Copy, Enqueue: enqueueNDRange,
		Kernel: movePixels("from_image", func(a *Args) (_, _ Place) { return a.Src, a.Dst }),
	})
	KernelToImage = add(Command{
		Name: "kernel_to_image", Call: NDRangeKernel.Call, Promise: "runs a kernel whose write_image calls change their pixels, and no others",
		Event: cl.CommandNdrangeKernel, Needs: harness.Needs{harness.LittleEndian}, From: Buffer, To: Image, Effect: model.Copy, Enqueue: enqueueNDRange,
		Kernel: movePixels("to_image", func(a *Args) (_, _ Place) { return a.Dst, a.Src }),
	})
	NativeKernel = add(Command{
		Name: "native_kernel", Call: "clEnqueueNativeKernel", Promise: "calls the function once",
		Event: cl.CommandNativeKernel, Needs: harness.Needs{Feature("native kernels", nil, cl.InfoDeviceExecutionCapabilities, cl.ExecNativeKernel)}, To: Host,
		Effect: func(dst, _ model.View) { addOne(dst, dst) },
		Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
			return q.NativeKernel(func() { addOne(model.Of(a.Dst.Bytes), model.Of(a.Dst.Bytes)) }, e)
		},
	})
)
