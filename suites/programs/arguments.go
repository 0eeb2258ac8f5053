package programs

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
)

const setArg = "clSetKernelArg"

var probeAxis = harness.NewAxis("types",
	harness.V("mixed", mixed),
	harness.V("images", pictured, harness.Images),
	harness.V("chars", narrowVectors, fullProfile),
	harness.V("shorts", shortVectors, fullProfile),
	harness.V("words", wordVectors, fullProfile),
	harness.V("longs", longVectors, fullProfile),
	harness.V("doubles", doubleVectors, fullProfile, harness.FP64).Thorough(),
	harness.V("structs", structs, fullProfile),
)

var settingOrder = harness.Plain("order", "forwards", "backwards", "shuffled")

var _ = add(harness.Test{
	Name:  "argument_types",
	Rule:  harness.Rule{Call: setArg, Text: "copies an argument of each type, wherever it is in memory and in whatever order the arguments are set"},
	Axes:  harness.Axes{probeAxis},
	Pairs: harness.Axes{settingOrder, axes.HostPointer},
	Where: func(c harness.Case) bool { // a compiler that crashes at the wide ones costs a worker for each case
		p := probeAxis.Of(c)
		return p != longVectors && p != doubleVectors || settingOrder.Of(c) == "forwards" && axes.HostPointer.Of(c) == 0
	},
	Run: func(t *harness.T) {
		b := unbound(t, programOf(probeAxis.Of(t)), probeAxis.Of(t))
		order := make([]int, len(b.parameters))
		for i := range order {
			at := map[string]int{"forwards": i, "backwards": 0, "shuffled": t.Fixed.Intn(i + 1)}[settingOrder.Of(t)]
			copy(order[at+1:], order[at:])
			order[at] = i
		}
		for _, parameter := range order {
			b.change(t, parameter)
		}
		b.changeOutput(t)
		b.run(t)
	},
})

// behindLatch makes launches that cannot start before all of them are enqueued.
func behindLatch(t *harness.T, queue cl.Queue, launches func()) {
	latch := t.Latch()
	axes.Hold(t, queue, latch)
	latch.Guard(launches)
	latch.Flush(queue)
	latch.Open()
}

// prepared makes arguments ahead of a latch, as making one may wait for the queue.
func (s subject) prepared(t *harness.T, count int) (setters []func(subject)) {
	for range count {
		s.turns[s.kind.parameter]++
		a := s.kind.draw(t, s.turns[s.kind.parameter])
		setters = append(setters, func(s subject) { s.set(t, s.kind.parameter, a) })
	}
	return setters
}

func pendingLaunches(count int) func(*harness.T, subject) {
	return func(t *harness.T, s subject) {
		setters := s.prepared(t, count)
		behindLatch(t, s.queue, func() {
			for _, set := range setters {
				s.launch(t)
				set(s)
			}
		})
	}
}

// Each history starts with the argument set, and is followed by a launch.
var argumentHistory = harness.NewAxis("history",
	of("none", func(*harness.T, subject) {}),
	of("set_again", func(t *harness.T, s subject) { s.next(t) }),
	of("launched", func(t *harness.T, s subject) { s.run(t) }),
	of("launched_and_set", func(t *harness.T, s subject) {
		for range 3 {
			s.run(t)
			s.next(t)
		}
	}),
	of("set_back", func(t *harness.T, s subject) {
		first := s.arguments[s.kind.parameter]
		s.run(t)
		s.next(t)
		s.run(t)
		s.set(t, s.kind.parameter, first)
	}),
	of("set_to_the_same", func(t *harness.T, s subject) {
		s.run(t)
		s.next(t)
		s.set(t, s.kind.parameter, s.arguments[s.kind.parameter])
	}),
	of("others_set", func(t *harness.T, s subject) {
		s.run(t)
		s.changeAllBut(t, s.kind.parameter)
	}),
	of("set_while_waiting", func(t *harness.T, s subject) {
		set, latch := s.prepared(t, 1)[0], t.Latch()
		latch.Guard(func() { s.launch(t, cl.Events{Wait: []cl.Event{latch.Event}}) })
		set(s)
		latch.Open()
		s.check()
	}),
	of("set_while_queued", pendingLaunches(2)),
	of("many_queued", pendingLaunches(40)),
	of("set_while_busy", func(t *harness.T, s subject) {
		set := s.prepared(t, 1)[0]
		axes.Occupy(t, s.queue, 4, 1<<18)
		s.launch(t)
		t.Must(s.queue.Flush())
		set(s)
	}),
	of("twin_set", func(t *harness.T, s subject) {
		twin := newSubject(t, s.kind)
		twin.next(t)
		twin.next(t)
		twin.run(t)
		s.run(t)
		twin.run(t)
		t.Must(twin.kernel.Release())
	}),
	of("other_queue", func(t *harness.T, s subject) {
		s.run(t)
		s.next(t)
		s.queue = t.NewQueue(0)
		s.run(t)
		s.queue = t.Queue()
	}),
	of("queried", func(t *harness.T, s subject) {
		t.Must(s.kernel.Retain())
		for _, q := range kernelQueries {
			if q.needs == nil || q.needs[0].Met(t.Device) {
				t.Must(q.of(t, s.kernel).Raw(0, nil, new(int)))
			}
		}
		t.Must(s.kernel.Release())
	}),
	of("launch_refused", func(t *harness.T, s subject) {
		t.Refused(t.Invalid(func() error { return s.queue.NDRangeKernel(s.kernel, 0, nil, &cl.Vec{1, 1, 1}, nil) }), cl.ErrInvalidWorkDimension)
	}),
)

var (
	outputAxis = harness.NewAxis("output", harness.V("same", false), harness.V("new", true))
	launchAxis = harness.NewAxis("launch", harness.V("nd_range", false), harness.V("task", true)).Implicit()
)

func runHistory(history *harness.Axis[scenario[subject]]) func(*harness.T) {
	return func(t *harness.T) {
		s := newSubject(t, kindAxis.Of(t))
		s.newOutput, s.asTask = outputAxis.Of(t), launchAxis.OrFirst(t)
		s.next(t)
		history.Of(t)(t, s)
		s.run(t)
	}
}

var _ = add(harness.Test{
	Name: "argument_history",
	Rule: harness.Rule{Call: setArg, Text: "sets the argument for each later launch of that kernel object until it is set again, and for no earlier one"},
	Axes: harness.Axes{kindAxis, argumentHistory, outputAxis, launchAxis},
	Where: func(c harness.Case) bool {
		return !launchAxis.Of(c) || !outputAxis.Of(c) && argumentHistory.NameOf(c) != "many_queued"
	},
	Run: runHistory(argumentHistory),
})

var (
	firstPointer = harness.NewAxis("first",
		harness.V("buffer", aBuffer(cl.MemCopyHostPtr)),
		harness.V("host_buffer", aBuffer(cl.MemUseHostPtr)),
		harness.V("sub_buffer", drawing(aSubBuffer)),
		harness.V("null", nullValue),
		harness.V("null_handle", nullHandle),
		harness.V("svm", drawing(sharedMemory), command.CoarseGrained.Needs...),
	)
	thenPointer  = firstPointer.Named("then")
	addressSpace = harness.Plain("space", "global", "constant")
	besideAxis   = harness.NewAxis("beside", harness.V("numbers", mixed), harness.V("struct", withStruct))
	launchedOnce = harness.NewAxis("between", harness.V("nothing", false), harness.V("launch", true))
)

// repointed returns a kernel whose pointer argument has been set twice.
func repointed(t *harness.T) *bound {
	b, parameter := bind(t, besideAxis.Of(t)), besideAxis.Of(t).find(addressSpace.Of(t))
	b.changeTo(t, parameter, firstPointer.Of(t))
	if launchedOnce.Of(t) {
		b.run(t)
	}
	b.changeTo(t, parameter, thenPointer.Of(t))
	return b
}

var _ = add(harness.Test{
	Name: "pointer_argument",
	Rule: harness.Rule{Call: setArg, Text: "gives a pointer argument the buffer or the NULL that it was last set to, whatever it was before"},
	Axes: harness.Axes{besideAxis, addressSpace, firstPointer, thenPointer, launchedOnce},
	Run:  func(t *harness.T) { repointed(t).run(t) },
})

var memoryChange = harness.NewAxis("change",
	of("written", func(t *harness.T, s subject) {
		buffer, data := s.arguments[s.kind.parameter].memory, t.Host(pointed)
		t.Must(t.Queue().WriteBuffer(buffer.Mem, false, 0, pointed, data.Bytes))
		copy(buffer.Want, data.Want)
	}),
	of("replaced", func(t *harness.T, s subject) { // the new buffer may well get the handle of the old
		for range 4 {
			old := s.arguments[s.kind.parameter].memory
			t.Must(old.Mem.Release())
			s.next(t)
		}
	}),
	of("also_in_another_argument", func(t *harness.T, s subject) {
		for _, what := range []string{"global", "second global"} {
			s.set(t, mixed.find(what), s.arguments[s.kind.parameter])
		}
	}),
)

var _ = add(harness.Test{
	Name: "buffer_argument",
	Rule: harness.Rule{Call: setArg, Text: "passes a buffer itself, so that each launch sees what it holds by then"},
	Axes: harness.Axes{kindAxis, memoryChange, launchedOnce},
	Where: func(c harness.Case) bool {
		k := kindAxis.Of(c)
		return k.probe.parameters[k.parameter].size == 1+pointed
	},
	Run: func(t *harness.T) {
		s := newSubject(t, kindAxis.Of(t))
		if s.next(t); launchedOnce.Of(t) {
			s.run(t)
		}
		memoryChange.Of(t)(t, s)
		s.run(t)
	},
})

var lookAlike = harness.Plain("value", "zeros", "ones", "buffer_handle", "sampler_handle")

var _ = add(harness.Test{
	Name: "value_like_a_handle",
	Rule: harness.Rule{Call: setArg, Text: "passes a value of the size of a handle as it is, even if it is that of NULL or of an object"},
	Axes: harness.Axes{lookAlike},
	Run: func(t *harness.T) {
		var bits uint64
		switch lookAlike.Of(t) {
		case "ones":
			bits = ^bits
		case "buffer_handle":
			bits = uint64(t.Buffer(0, 64).Mem)
		case "sampler_handle":
			if !harness.Images.Met(t.Device) {
				t.Skip("the device lacks images")
			}
			bits = uint64(newSampler(t, false))
		}
		b, data := bind(t, mixed), holding(t, append(word(uint32(bits)), word(uint32(bits>>32))...))
		b.set(t, mixed.find("uint2"), argument{report: constant(data.Want), set: func(t *harness.T, kernel cl.Kernel, index int) {
			t.Must(kernel.SetArgAt(index, len(data.Bytes), data.Bytes))
		}})
		b.run(t)
	},
})

var _ = add(harness.Test{
	Name: "local_size_zero",
	Rule: harness.Rule{Call: setArg, Text: "takes a size of 0 for local memory from OpenCL 3.1, and gives CL_INVALID_ARG_SIZE before"},
	Run: func(t *harness.T) {
		b, parameter := bind(t, mixed), mixed.find("local")
		if t.Device.AtLeast(3, 1) {
			b.set(t, parameter, localWords(0))
		} else {
			if platform := harness.Must(cl.Text(t.Device.PlatformID.Info(cl.InfoPlatformVersion))); platform >= "OpenCL 3.1" {
				t.Skip("the platform has OpenCL 3.1, and the device does not")
			}
			t.Refused(t.Invalid(func() error { return b.kernel.SetArgAt(mixed.index(parameter), 0, nil) }), cl.ErrInvalidArgSize)
		}
		b.run(t)
	},
})

var _ = add(harness.Test{
	Name:  "argument_two_devices",
	Rule:  harness.Rule{Call: setArg, Text: "sets the argument for every device of the kernel"},
	Needs: harness.Needs{peerBuilds},
	Axes:  harness.Axes{kindAxis},
	Run: func(t *harness.T) {
		own, peer := t.UseTwoDevices()
		if k := kindAxis.Of(t); k.probe == pictured && !harness.Images.Met(t.Device.Peer) || t.Device.Peer.Embedded != t.Device.Embedded {
			t.Skip("the second device lacks the kernel")
		}
		s := newSubject(t, kindAxis.Of(t))
		for _, queues := range [][]cl.Queue{{peer, own}, {own, peer}, {peer}, {own}} {
			s.next(t)
			for _, s.queue = range queues {
				s.run(t)
			}
		}
	},
})

var _ = add(harness.Test{
	Name: "argument_threads",
	Rule: harness.Rule{Call: setArg, Text: "may be called from several threads at once, each with a kernel object of its own"},
	Run: func(t *harness.T) {
		const threads, rounds = 4, 25
		var kernels []*bound
		for range threads {
			b := bind(t, mixed)
			b.queue, kernels = t.NewQueue(0), append(kernels, b)
		}
		kernels[0].run(t)
		t.Parallel(threads, func(t *harness.T, thread int) {
			b := kernels[thread]
			for range rounds {
				b.change(t, mixed.find("uint16"))
				b.change(t, mixed.find("int"))
				b.launch(t)
			}
			b.check()
		})
	},
})
