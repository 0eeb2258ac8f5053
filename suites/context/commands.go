package context

import (
	"bytes"
	"slices"
	"sync/atomic"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/spec"
)

// command is one enqueue call.
type command struct {
	name, call string
	kind       cl.CommandType
	traits     traits
	needs      harness.Needs
	prepare    func(*harness.T) job
}

type traits int

const (
	canBlock     traits = 1 << iota
	noWaitList          // the call has no wait list
	noObjects           // it takes no object but the queue and events
	oneDevice           // its objects may not suit a second device
	profiledIn30        // earlier versions do not promise profiling times for it
)

func (c command) has(t traits) bool { return c.traits&t != 0 }

var (
	images     = harness.Needs{harness.Images}
	rectRegion = &cl.Vec{jobSize / 4, 4, 1}
)

var (
	readCommand = command{"read_buffer", "clEnqueueReadBuffer", cl.CommandReadBuffer, canBlock, nil, func(t *harness.T) job {
		from, to := newBuffer(t), newHost(t)
		return moves(t, from, to, func(q cl.Queue, e cl.Events) error { return q.ReadBuffer(from.mem, blocks(t), 0, jobSize, to.host, e) })
	}}
	copyCommand = command{"copy_buffer", "clEnqueueCopyBuffer", cl.CommandCopyBuffer, 0, nil, func(t *harness.T) job {
		from, to := newBuffer(t), newBuffer(t)
		return moves(t, from, to, func(q cl.Queue, e cl.Events) error { return q.CopyBuffer(from.mem, to.mem, 0, 0, jobSize, e) })
	}}
)

var bufferCommands = []command{
	readCommand,
	{"write_buffer", "clEnqueueWriteBuffer", cl.CommandWriteBuffer, canBlock, nil, func(t *harness.T) job {
		from, to := t.Host(jobSize), newBuffer(t)
		return overwrites(t, to, from.Want, func(q cl.Queue, e cl.Events) error {
			return q.WriteBuffer(to.mem, blocks(t), 0, jobSize, from.Bytes, e)
		})
	}},
	copyCommand,
	{"fill_buffer", "clEnqueueFillBuffer", cl.CommandFillBuffer, 0, cl12, func(t *harness.T) job {
		pattern, to := t.Host(4), newBuffer(t)
		return overwrites(t, to, bytes.Repeat(pattern.Want, jobSize/4), func(q cl.Queue, e cl.Events) error {
			return q.FillBuffer(to.mem, pattern.Bytes, 4, 0, jobSize, e)
		})
	}},
	{"read_buffer_rect", "clEnqueueReadBufferRect", cl.CommandReadBufferRect, canBlock, nil, func(t *harness.T) job {
		from, to := newBuffer(t), newHost(t)
		return moves(t, from, to, func(q cl.Queue, e cl.Events) error {
			return q.ReadBufferRect(from.mem, blocks(t), zeroOrigin, zeroOrigin, rectRegion, cl.Pitch{}, cl.Pitch{}, to.host, e)
		})
	}},
	{"write_buffer_rect", "clEnqueueWriteBufferRect", cl.CommandWriteBufferRect, canBlock, nil, func(t *harness.T) job {
		from, to := t.Host(jobSize), newBuffer(t)
		return overwrites(t, to, from.Want, func(q cl.Queue, e cl.Events) error {
			return q.WriteBufferRect(to.mem, blocks(t), zeroOrigin, zeroOrigin, rectRegion, cl.Pitch{}, cl.Pitch{}, from.Bytes, e)
		})
	}},
	{"copy_buffer_rect", "clEnqueueCopyBufferRect", cl.CommandCopyBufferRect, 0, nil, func(t *harness.T) job {
		from, to := newBuffer(t), newBuffer(t)
		return moves(t, from, to, func(q cl.Queue, e cl.Events) error {
			return q.CopyBufferRect(from.mem, to.mem, zeroOrigin, zeroOrigin, rectRegion, cl.Pitch{}, cl.Pitch{}, e)
		})
	}},
	{"map_buffer", "clEnqueueMapBuffer", cl.CommandMapBuffer, canBlock, nil, func(t *harness.T) job {
		from := newBuffer(t)
		return maps(t, from, func(q cl.Queue, e cl.Events) (cl.Pointer, error) {
			return q.MapBuffer(from.mem, blocks(t), cl.MapRead, 0, jobSize, e)
		})
	}},
	{"unmap", "clEnqueueUnmapMemObject", cl.CommandUnmapMemObject, 0, nil, func(t *harness.T) job {
		to := newBuffer(t)
		mapped := harness.Must(t.Queue().MapBuffer(to.mem, true, cl.MapWrite, 0, jobSize))
		want := t.Randomize(mapped.Bytes(jobSize))
		return movesNothing(t, func(q cl.Queue, e cl.Events) error { return q.Unmap(to.mem, mapped, e) }).
			then(func() { t.Compare("the unmapped buffer", to.contents(), want) })
	}},
	{"migrate", "clEnqueueMigrateMemObjects", cl.CommandMigrateMemObjects, profiledIn30, cl12, func(t *harness.T) job {
		buffer := newBuffer(t)
		return moves(t, buffer, buffer, func(q cl.Queue, e cl.Events) error { return q.Migrate(1, []cl.Mem{buffer.mem}, 0, e) })
	}},
}

var imageCommands = []command{
	{"read_image", "clEnqueueReadImage", cl.CommandReadImage, canBlock | oneDevice, images, func(t *harness.T) job {
		from, to := newImage(t), newHost(t)
		return moves(t, from, to, func(q cl.Queue, e cl.Events) error {
			return q.ReadImage(from.mem, blocks(t), zeroOrigin, imageRegion, cl.Pitch{}, to.host, e)
		})
	}},
	{"write_image", "clEnqueueWriteImage", cl.CommandWriteImage, canBlock | oneDevice, images, func(t *harness.T) job {
		from, to := t.Host(jobSize), newImage(t)
		return overwrites(t, to, from.Want, func(q cl.Queue, e cl.Events) error {
			return q.WriteImage(to.mem, blocks(t), zeroOrigin, imageRegion, cl.Pitch{}, from.Bytes, e)
		})
	}},
	{"copy_image", "clEnqueueCopyImage", cl.CommandCopyImage, oneDevice, images, func(t *harness.T) job {
		from, to := newImage(t), newImage(t)
		return moves(t, from, to, func(q cl.Queue, e cl.Events) error {
			return q.CopyImage(from.mem, to.mem, zeroOrigin, zeroOrigin, imageRegion, e)
		})
	}},
	{"fill_image", "clEnqueueFillImage", cl.CommandFillImage, oneDevice, slices.Concat(cl12, images), func(t *harness.T) job {
		color, to := t.Host(16).Bytes, newImage(t)
		t.Store(color, make([]byte, 16))
		return overwrites(t, to, make([]byte, jobSize), func(q cl.Queue, e cl.Events) error {
			return q.FillImage(to.mem, color, zeroOrigin, imageRegion, e)
		})
	}},
	{"copy_image_to_buffer", "clEnqueueCopyImageToBuffer", cl.CommandCopyImageToBuffer, oneDevice, images, func(t *harness.T) job {
		from, to := newImage(t), newBuffer(t)
		return moves(t, from, to, func(q cl.Queue, e cl.Events) error {
			return q.CopyImageToBuffer(from.mem, to.mem, zeroOrigin, imageRegion, 0, e)
		})
	}},
	{"copy_buffer_to_image", "clEnqueueCopyBufferToImage", cl.CommandCopyBufferToImage, 0, images, func(t *harness.T) job {
		from, to := newBuffer(t), newImage(t)
		return moves(t, from, to, func(q cl.Queue, e cl.Events) error {
			return q.CopyBufferToImage(from.mem, to.mem, 0, zeroOrigin, imageRegion, e)
		})
	}},
	{"map_image", "clEnqueueMapImage", cl.CommandMapImage, canBlock | oneDevice, images, func(t *harness.T) job {
		from := newImage(t)
		return maps(t, from, func(q cl.Queue, e cl.Events) (cl.Pointer, error) {
			return q.MapImage(from.mem, blocks(t), cl.MapRead, zeroOrigin, imageRegion, new(int), nil, e)
		})
	}},
}

func maps(t *harness.T, from place, mapIt func(cl.Queue, cl.Events) (cl.Pointer, error)) job {
	var mapped cl.Pointer
	mapping := place{contents: func() []byte { return mapped.Bytes(jobSize) }}
	return moves(t, from, mapping, func(q cl.Queue, e cl.Events) (err error) {
		mapped, err = mapIt(q, e)
		return err
	}).then(func() {
		t.Must(t.Queue().Unmap(from.mem, mapped))
		t.Must(t.Queue().Finish())
	})
}

// warmKernel returns the shared kernel after one launch, because some drivers compile only then.
func warmKernel(t *harness.T, from, to place) cl.Kernel {
	kernel := t.Kernel(multiplyProgram, "multiply")
	t.Must(cl.Wait(launchMultiply(t, kernel, from, to).start(t, t.Queue())))
	return kernel
}

var kernelCommands = []command{
	{"ndrange_kernel", "clEnqueueNDRangeKernel", cl.CommandNdrangeKernel, 0, compiler, func(t *harness.T) job {
		from, to := newBuffer(t), newBuffer(t)
		return multiplies(t, from, to, launchMultiply(t, warmKernel(t, from, to), from, to))
	}},
	{"task", "clEnqueueTask", cl.CommandTask, 0, compiler, func(t *harness.T) job {
		from, to := newBuffer(t), newBuffer(t)
		kernel := warmKernel(t, from, to)
		return multiplies(t, from, to, func(q cl.Queue, e cl.Events) error {
			for i, arg := range multiplyArgs(from, to) {
				t.Must(kernel.SetArg(i, arg))
			}
			return q.Task(kernel, e)
		})
	}},
	{"native_kernel", "clEnqueueNativeKernel", cl.CommandNativeKernel, noObjects, harness.Needs{nativeKernels}, func(t *harness.T) job {
		var runs atomic.Int32
		return movesNothing(t, func(q cl.Queue, e cl.Events) error { return q.NativeKernel(func() { runs.Add(1) }, e) }).
			then(func() { harness.Equal(t, "the number of times that the native kernel ran", runs.Load(), 1) })
	}},
}

func enqueueMarker(q cl.Queue, e cl.Events) error  { return q.Marker(e) }
func enqueueBarrier(q cl.Queue, e cl.Events) error { return q.Barrier(e) }

func enqueueMarker11(q cl.Queue, e cl.Events) error {
	if e.Out == nil { // this call must have an event
		e.Out = new(cl.Event)
	}
	return q.Marker11(e.Out)
}

func syncJob(enqueue enqueuer) func(*harness.T) job {
	return func(t *harness.T) job { return movesNothing(t, enqueue) }
}

var syncCommands = []command{
	{"marker", "clEnqueueMarkerWithWaitList", cl.CommandMarker, noObjects | profiledIn30, cl12, syncJob(enqueueMarker)},
	{"barrier", "clEnqueueBarrierWithWaitList", cl.CommandBarrier, noObjects | profiledIn30, cl12, syncJob(enqueueBarrier)},
	{"marker_1.1", "clEnqueueMarker", cl.CommandMarker, noObjects | profiledIn30 | noWaitList, nil, syncJob(enqueueMarker11)},
}

var (
	commands     = slices.Concat(bufferCommands, imageCommands, kernelCommands, syncCommands, svmCommands)
	commandCalls = spec.CallsOf(commands, func(c command) string { return c.call })
	commandAxis  = axisOf("command", commands, func(c command) (string, harness.Needs) { return c.name, c.needs })
	blocking     = harness.NewAxis("blocking", harness.V("no", false), harness.V("yes", true)).Implicit()
)

func blocks(t *harness.T) bool { return blocking.OrFirst(t) }

// canDo is a [harness.Test.Where] that leaves out blocking forms of calls that have none.
func canDo(c harness.Case) bool { return !blocking.OrFirst(c) || commandAxis.Of(c).has(canBlock) }

func hasWaitList(c harness.Case) bool { return !commandAxis.Of(c).has(noWaitList) }

// newJob prepares the case's command.
func newJob(t *harness.T) job { return commandAxis.Of(t).newJob(t) }

func (c command) newJob(t *harness.T) (j job) {
	t.Aside(func() { j = c.prepare(t) })
	return j
}

// aboutCommand is a [harness.Test.Clause] that puts the case's call into the test's rule.
func aboutCommand(c harness.Case) harness.Rule { return about(c, commandAxis.Of(c).call) }

// about narrows the rule of the case's test to one call.
func about(c harness.Case, call string) harness.Rule {
	rule := c.Test().Rule
	rule.Call = call
	return rule
}
