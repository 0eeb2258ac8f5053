package buffers

import (
	"encoding/binary"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/kernels"
	"github.com/clconform/clconform/suites/internal/destruction"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/queries"
)

const createPipe, pipeInfo = "clCreatePipe", "clGetPipeInfo"

var pipes = command.Feature("pipes", harness.Needs{harness.OpenCL(2, 0)}, cl.InfoDeviceMaxPipeArgs, ^uint32(0))

var (
	pipeFlags = harness.NewAxis("flags",
		harness.V("none", cl.MemFlags(0)), harness.V("read_write", cl.MemReadWrite), harness.V("both", cl.MemReadWrite|cl.MemHostNoAccess))
	pipeShape = harness.NewAxis("shape", harness.V("1x1", [2]int{1, 1}), harness.V("12x1000", [2]int{12, 1000}), harness.V("1024x3", [2]int{1024, 3}))
)

func newPipe(t *harness.T, packets int) cl.Mem {
	return harness.Must(t.Context().CreatePipe(0, 4, packets, nil))
}

var _ = add(harness.Test{
	Name:  "pipe_create",
	Rule:  harness.Rule{Call: createPipe + ", " + pipeInfo, Text: "makes a memory object that is a pipe, with the size and number of packets that were asked for"},
	Needs: harness.Needs{pipes},
	Axes:  harness.Axes{pipeFlags, pipeShape},
	Run: func(t *harness.T) {
		shape, flags := pipeShape.Of(t), pipeFlags.Of(t)
		pipe := harness.Must(t.Context().CreatePipe(flags, shape[0], shape[1], nil))
		queries.Expect(t, pipe.PipeInfo(cl.InfoPipePacketSize), uint32(shape[0]))
		queries.Expect(t, pipe.PipeInfo(cl.InfoPipeMaxPackets), uint32(shape[1]))
		queries.Expect(t, pipe.Info(cl.InfoMemType), cl.MemObjectPipe)
		queries.Expect(t, pipe.Info(cl.InfoMemContext), t.Context())
		harness.HasBits(t, "CL_MEM_FLAGS", harness.Must(cl.Value[cl.MemFlags](pipe.Info(cl.InfoMemFlags))), flags)
		if t.Device.AtLeast(3, 0) {
			queries.ExpectList[cl.PipeProperty](t, pipe.PipeInfo(cl.InfoPipeProperties))
		}
	},
})

var pipeQuery = harness.NewAxis("query", harness.V("packet_size", cl.InfoPipePacketSize), harness.V("max_packets", cl.InfoPipeMaxPackets))

var _ = add(harness.Test{
	Name:  "pipe_info_size",
	Rule:  queries.SizeRule(pipeInfo),
	Needs: harness.Needs{pipes},
	Axes:  harness.Axes{pipeQuery, queries.Form},
	Run:   func(t *harness.T) { queries.CheckSize(t, newPipe(t, 8).PipeInfo(pipeQuery.Of(t)), 4) },
})

// pump moves some words into a pipe or out of it, and plans that it moves them all.
func pump(t *harness.T, name string, pipe cl.Mem, words *harness.Buffer) (moved *harness.Buffer) {
	program := harness.Program{Source: kernels.Pipes, Options: kernels.NewestLanguage(t.Device.AtLeast(3, 0))}
	moved, count := t.Buffer(cl.MemCopyHostPtr, 4), uint32(len(words.Want)/4)
	t.Must(t.Launch(t.Queue(), t.Kernel(program, name), 1, []any{pipe, words.Mem, count, moved.Mem}))
	binary.LittleEndian.PutUint32(moved.Want, count)
	return moved
}

// Each step puts that many words into a pipe for ten, or takes that many out if it is negative.
var pipeTraffic = harness.NewAxis("traffic",
	harness.V("once", []int{7, -7}), harness.V("full", []int{10, -10}), harness.V("in_parts", []int{3, 4, -2, -5}),
	harness.V("around", []int{8, -6, 7, -5, 6, -10}),
)

var pipeReleased = harness.NewAxis("released", harness.V("later", false), harness.V("in_flight", true))

var _ = add(harness.Test{
	Name:  "pipe_round_trip",
	Rule:  harness.Rule{Call: createPipe, Text: "makes a pipe that keeps its packets in their order from one kernel to the next, for as long as a kernel needs it"},
	Needs: harness.Needs{pipes, harness.Compiler, harness.LittleEndian},
	Axes:  harness.Axes{pipeTraffic, pipeReleased},
	Run: func(t *harness.T) {
		pipe := newPipe(t, 10)
		var held []byte
		var results []harness.Checker
		for _, step := range pipeTraffic.Of(t) {
			words := t.Buffer(cl.MemCopyHostPtr, 4*max(step, -step))
			if step > 0 {
				results, held = append(results, pump(t, "produce", pipe, words)), slices.Concat(held, words.Want)
			} else {
				results, held = append(results, pump(t, "consume", pipe, words), words), held[copy(words.Want, held):]
			}
		}
		if pipeReleased.Of(t) {
			t.Must(pipe.Release())
		}
		t.Check(results...)
	},
})

var _ = add(harness.Test{
	Name:  "pipe_lifetime",
	Rule:  harness.Rule{Call: "clReleaseMemObject, " + createPipe, Text: "deletes a pipe with its last reference, and not before"},
	Needs: harness.Needs{pipes},
	Run: func(t *harness.T) {
		pipe := newPipe(t, 8)
		watch := destruction.Of(t, "the pipe", pipe)
		t.Must(pipe.Retain())
		t.Must(pipe.Release())
		watch.MustWait("a reference was left")
		t.Must(pipe.Release())
		watch.MustCome()
	},
})

type piping struct {
	context       cl.Context
	flags         cl.MemFlags
	size, packets int
	properties    []cl.PipeProperty
}

func badPipeFlags(name string, flags cl.MemFlags) negative.Mistake[piping] {
	return negative.BadValue(name, "the flags have "+flags.String(), func(_ *harness.T, a *piping) { a.flags = flags })
}

var _ = add(negative.Call[piping]{
	Name: "pipe_errors", Func: createPipe, Needs: harness.Needs{pipes}, HasErrcode: true,
	Valid: func(t *harness.T) *piping { return &piping{context: t.Context(), size: 4, packets: 8} },
	Invoke: func(a *piping) error {
		return negative.ErrorOf(a.context.CreatePipe(a.flags, a.size, a.packets, a.properties))
	},
	Mistakes: []negative.Mistake[piping]{
		negative.If("null_context", "the context is NULL", cl.ErrInvalidContext, func(_ *harness.T, a *piping) { a.context = 0 }),
		badPipeFlags("read_only", cl.MemReadOnly).ListedFrom(2, 1), badPipeFlags("alloc_host_ptr", cl.MemAllocHostPtr), badPipeFlags("host_read_only", cl.MemHostReadOnly),
		negative.BadValue("properties", "it is given a property", func(_ *harness.T, a *piping) { a.properties = []cl.PipeProperty{0x7fff, 1, 0} }),
		negative.If("empty_packets", "the size of a packet is 0", cl.ErrInvalidPipeSize, func(_ *harness.T, a *piping) { a.size = 0 }),
		negative.If("no_packets", "the number of packets is 0", cl.ErrInvalidPipeSize, func(_ *harness.T, a *piping) { a.packets = 0 }),
		negative.If("large_packets", "a packet is larger than the device's limit", cl.ErrInvalidPipeSize, func(t *harness.T, a *piping) {
			a.size = int(harness.Must(cl.Value[uint32](t.Device.ID.Info(cl.InfoDevicePipeMaxPacketSize))) + 1)
		}),
	},
}.Test())

var _ = add(negative.Call[cl.Query]{
	Name: "pipe_info_errors", Func: pipeInfo, Needs: harness.Needs{pipes},
	Valid:  func(t *harness.T) *cl.Query { return new(newPipe(t, 8).PipeInfo(cl.InfoPipePacketSize)) },
	Invoke: func(q *cl.Query) error { return negative.ErrorOf(cl.Value[uint64](*q)) },
	Mistakes: []negative.Mistake[cl.Query]{
		negative.If("null_pipe", "the pipe is NULL", cl.ErrInvalidMemObject, func(_ *harness.T, q *cl.Query) { *q = cl.Mem(0).PipeInfo(cl.InfoPipePacketSize) }),
		negative.BadValue("no_such_name", "the name is not one of its queries", func(t *harness.T, q *cl.Query) { *q = newPipe(t, 8).PipeInfo(0x7fff) }),
	},
}.Test())

var _ = add(harness.Test{
	Name:  "pipe_info_of_buffer",
	Rule:  harness.Rule{Call: pipeInfo, Text: "gives CL_INVALID_MEM_OBJECT for a memory object that is no pipe"},
	Needs: harness.Needs{harness.OpenCL(2, 0)},
	Run: func(t *harness.T) {
		if pipes.Met(t.Device) {
			t.AdvisoryFromHere(`the glossary's "valid object" obliges a driver to check a handle only for NULL`)
		}
		query := t.Buffer(0, 64).Mem.PipeInfo(cl.InfoPipePacketSize)
		negative.Refuse(t, func() error { return negative.ErrorOf(cl.Value[uint32](query)) }, cl.ErrInvalidMemObject)
	},
})

var _ = add(harness.Test{
	Name:  "pipe_unsupported",
	Rule:  harness.Rule{Call: createPipe, Text: "gives CL_INVALID_OPERATION if no device of the context has pipes"},
	Needs: harness.Needs{harness.OpenCL(3, 0)},
	Run: func(t *harness.T) {
		if pipes.Met(t.Device) {
			t.Skip("the rule is for devices without pipes")
		}
		negative.Refuse(t, func() error { return negative.ErrorOf(t.Context().CreatePipe(0, 4, 8, nil)) }, cl.ErrInvalidOperation)
	},
})
