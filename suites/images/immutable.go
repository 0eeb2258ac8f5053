package images

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/operation"
)

var (
	immutability = harness.Needs{harness.Extension("cl_ext_immutable_memory_objects")}
	initialised  = harness.NewAxis("flags", harness.V("copy_host_ptr", cl.MemCopyHostPtr), harness.V("use_host_ptr", cl.MemUseHostPtr))
)

func ownsMemory(c harness.Case) bool { return imageType.Of(c) != image1DBuffer }

// immutablePlace is an inner region of an immutable image of the case's type.
func immutablePlace(t *harness.T) place {
	kind := imageType.OrFirst(t)
	if !slices.Contains(harness.Must(t.Context().ImageFormats(cl.MemImmutableEXT, kind)), rgba8.ImageFormat) {
		t.Skip("the device lacks this format for immutable images of this type")
	}
	spec := imagemodel.Spec{Shape: imagemodel.ShapeOf(kind, usualSize), Format: rgba8, Flags: cl.MemImmutableEXT | initialised.OrFirst(t)}
	return within(t, imagemodel.New(t, spec), inner)
}

var readingOperation = operation.Set{read, mapRegion, copyFrom, toBuffer, loadInKernel}.Axis("op", nil)

var _ = add(readingOperation.Test("reads a CL_MEM_IMMUTABLE_EXT image", harness.Test{
	Name:  "immutable_read",
	Needs: immutability,
	Axes:  harness.Axes{readingOperation, imageType, initialised},
	Where: ownsMemory,
	Run: func(t *harness.T) {
		p := immutablePlace(t)
		perform(t, readingOperation.Of(t), p)
		t.Check(p)
	},
}))

// change is an attempt to change an immutable object. It is the call, with all made that it needs.
type change struct {
	call    string
	code    cl.Error
	prepare func(*harness.T, place) func() error
}

func changeBy(c *command.Command, prepare func(*harness.T, place) *command.Step) change {
	return change{c.Call, cl.ErrInvalidOperation, func(t *harness.T, p place) func() error {
		step := prepare(t, p)
		return func() error { return step.Issue(p.queue, cl.Events{}) }
	}}
}

func changeWith(op operation.Operation) harness.Value[change] {
	return harness.V(op.Name, changeBy(op.Command, func(t *harness.T, p place) *command.Step { return plan(t, op, p) }))
}

func changeByMap(name string, flags cl.MapFlags) harness.Value[change] {
	return harness.V(name, changeBy(command.MapImage, func(t *harness.T, p place) *command.Step { return command.Map(t, p.arg(), flags) }))
}

var changes = harness.NewAxis("by",
	changeWith(write), changeWith(fill), changeWith(copyTo), changeWith(fromBuffer),
	changeByMap("map_write", cl.MapWrite), changeByMap("map_invalidate", cl.MapWriteInvalidateRegion),
	harness.V("to_buffer", changeBy(command.CopyImageToBuffer, func(t *harness.T, p place) *command.Step {
		return command.CopyImageToBuffer.On(t, p.arg(), command.OfBuffer(t.Buffer(cl.MemImmutableEXT|cl.MemCopyHostPtr, p.arg().Len())))
	})),
	harness.V("kernel_argument", change{"clSetKernelArg", cl.ErrInvalidArgValue, func(t *harness.T, p place) func() error {
		kernel := kernelFor(t, "write", p.Image)
		return func() error { return kernel.SetArg(0, p.Mem) }
	}}, kernelNeeds...),
)

var _ = add(harness.Test{
	Name:  "immutable_errors",
	Rule:  harness.Rule{Call: write.Call, Text: "refuses to change a CL_MEM_IMMUTABLE_EXT object"},
	Needs: immutability,
	Axes:  harness.Axes{changes, imageType},
	Where: func(c harness.Case) bool {
		return ownsMemory(c) && (changes.NameOf(c) != "kernel_argument" || imageType.Of(c) == image2D)
	},
	Clause: func(c harness.Case) harness.Rule {
		return harness.Rule{Call: changes.Of(c).call, Text: "gives " + changes.Of(c).code.Error() + " if it could change a CL_MEM_IMMUTABLE_EXT object"}
	},
	Run: func(t *harness.T) {
		negative.Refuse(t, changes.Of(t).prepare(t, immutablePlace(t)), changes.Of(t).code)
	},
})
