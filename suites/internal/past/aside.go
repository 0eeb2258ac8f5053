package past

import (
	"bytes"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
	"github.com/clconform/clconform/suites/internal/queries"
)

// aside is calls that must change nothing.
type aside struct {
	calls string
	suits func(Memory) bool
	do    func(scene, Memory, Subject)
}

var (
	asking    = aside{"clGetMemObjectInfo", isObject, func(s scene, _ Memory, _ Subject) { s.Ask(s.t) }}
	asideAxis = harness.NewAxis("calls",
		harness.V("queries", asking),
		harness.V("references", aside{"clRetainMemObject, clReleaseMemObject, clSetMemObjectDestructorCallback", isObject, references}),
		harness.V("sub_buffers", aside{"clCreateSubBuffer", func(m Memory) bool { return m.Kind == command.Buffer }, subBuffers}),
		harness.V("argument", aside{"clSetKernelArg", func(m Memory) bool { return isObject(m) && (m.Suits == nil || m.Suits(loading[m.Kind])) }, argument}, harness.Compiler),
		harness.V("bystanders", aside{"clGetCommandQueueInfo, clGetContextInfo, clGetEventInfo, clSetEventCallback, clFlush", nil, bystanders}),
		harness.V("neighbours", aside{"clCreateBuffer, clReleaseMemObject", canBeFreed, neighbours}),
		harness.V("refused_commands", aside{"", nil, refusedCommands}),
		harness.V("refused_calls", aside{"clGetMemObjectInfo, clGetImageInfo, clCreateSubBuffer, clEnqueueMapBuffer", isObject,
			func(s scene, _ Memory, _ Subject) { s.Provoke(s.t) }}),
	)
)

func (a aside) allows(m Memory) bool { return a.suits == nil || a.suits(m) }

func references(s scene, _ Memory, _ Subject) {
	harness.WatchDestruction(s.t, s.Mem)
	for _, count := range []func() error{s.Mem.Retain, s.Mem.Retain, s.Mem.Release, s.Mem.Release} {
		s.t.Must(count())
	}
}

// subBuffers makes and releases one of the whole buffer or its parent, and one of a part.
func subBuffers(s scene, _ Memory, _ Subject) {
	root := s.Whole.(*harness.Buffer)
	if root.Parent != nil {
		root = root.Parent
	}
	for _, size := range []int{len(root.Want), len(root.Want) / 4} {
		s.t.Must(harness.Must(root.Mem.CreateSubBuffer(0, cl.BufferCreateTypeRegion, &cl.Region{Size: size})).Release())
	}
}

var loading = map[command.Kind]operation.Operation{
	command.Buffer: operation.From(command.NDRangeKernel, ""),
	command.Image:  operation.From(command.KernelFromImage, ""),
}

func argument(s scene, _ Memory, _ Subject) {
	s.t.Must(loading[s.Kind].Kernel.Build(s.t).SetArg(0, s.Mem))
}

func bystanders(s scene, _ Memory, _ Subject) {
	t := s.t
	queue, context := t.Queue(), t.Context()
	event := command.Mark(t, queue)
	harness.WatchEvent(t, event, cl.Complete)
	for _, query := range []cl.Query{
		queue.Info(cl.InfoQueueContext), queue.Info(cl.InfoQueueDevice), queue.Info(cl.InfoQueueReferenceCount), queue.Info(cl.InfoQueueProperties),
		context.Info(cl.InfoContextReferenceCount), context.Info(cl.InfoContextNumDevices), context.Info(cl.InfoContextDevices), context.Info(cl.InfoContextProperties),
		event.Info(cl.InfoEventCommandQueue), event.Info(cl.InfoEventContext), event.Info(cl.InfoEventCommandType),
		event.Info(cl.InfoEventCommandExecutionStatus), event.Info(cl.InfoEventReferenceCount),
	} {
		harness.Must(cl.List[byte](query))
	}
	for _, call := range []func() error{
		queue.Retain, context.Retain, event.Retain, queue.Release, context.Release, event.Release, event.Release, queue.Flush, t.NewQueue(0).Release,
	} {
		t.Must(call())
	}
}

func neighbours(s scene, m Memory, _ Subject) {
	first, second := m.New(s.t, s.Len()), m.New(s.t, s.Len())
	m.free(s.t, first)
	s.t.Check(second)
	m.free(s.t, second)
}

// refusedCommands has each command whose other side is on the host refused for its wait list.
func refusedCommands(s scene, m Memory, subject Subject) {
	s.Want.Memory = bytes.Clone(s.Want.Memory)
	for _, op := range subject.Operations {
		lacks := func(need harness.Requirement) bool { return !need.Met(s.t.Device) }
		if whole(op) && op.Other()&command.Device == 0 && op.Kernel == nil && op.MapFlags != cl.MapWriteInvalidateRegion &&
			subject.allows(m, op) && !slices.ContainsFunc(op.Needs, lacks) {
			s.refuse(op)
		}
	}
}

// refuse changes the model, which must therefore be a copy.
func (s scene) refuse(op operation.Operation) {
	step := s.plan(op, sliver)
	if op.Kernel != nil { // several drivers crash on its wait list, which has a test of its own
		command.MustRefuse(s.t, s.t.Invalid(func() error { return s.t.Queue().NDRangeKernel(step.Launch.Kernel, 0, nil, &cl.Vec{1, 1, 1}, nil) }), cl.ErrInvalidWorkDimension)
		return
	}
	err := s.t.Invalid(func() error { return step.Issue(s.t.Queue(), cl.Events{Miscount: 1}) })
	command.MustRefuse(s.t, err, cl.ErrInvalidEventWaitList)
}

// moment is when the calls are made.
var moment = harness.NewAxis("when",
	harness.V("new", func(_ scene, calls func()) { calls() }),
	harness.V("written", func(s scene, calls func()) {
		axes.Submit(s.t, s.t.Queue(), command.Feed(s.t, s.part(plain, front)))
		calls()
	}),
	harness.V("write_pending", func(s scene, calls func()) {
		feed := command.Feed(s.t, s.part(plain, front))
		done := feed.Begin(s.t.Queue())
		calls()
		s.t.Must(cl.Wait(done))
		feed.End()
	}),
	harness.V("mapped", func(s scene, calls func()) {
		mapping := command.Map(s.t, s.part(plain, front), cl.MapRead|cl.MapWrite).Block(s.t.Queue())
		mapping.End()
		calls()
		mapping.Finish(s.t.Queue())
	}),
)

// plain stands for any operation that takes a range or a region.
var plain = operation.To(command.WriteBuffer, "")

func (s Subject) asideRule(a aside) harness.Rule {
	if a.calls == "" {
		a.calls = s.Operations.Calls()
	}
	return harness.Rule{Call: a.calls, Spec: spec.ExecutionModel, Text: "leaves the bytes of all memory as they are, and a mapping as it is, unless it enqueues a command"}
}

func (s Subject) asideTest(name string, memory *harness.Axis[Memory], of func(harness.Picker) aside) harness.Test {
	return harness.Test{
		Name:   name,
		Rule:   s.asideRule(asking),
		Clause: func(c harness.Case) harness.Rule { return s.asideRule(of(c)) },
		Where: func(c harness.Case) bool {
			return of(c).allows(memory.Of(c)) && (memory.Of(c).Kind != command.Unified || moment.NameOf(c) != "mapped")
		},
		Run: func(t *harness.T) {
			scene := sceneOf(t, memory.Of(t).New(t, modestSize.Of(t)))
			moment.Of(t)(scene, func() { of(t).do(scene, memory.Of(t), s) })
			scene.check()
		},
	}
}

// asides and questions are about the memory alone, which a subject with Others has from another suite.
func asides(s Subject) *harness.Test {
	memory := s.memories(func(m Memory) bool { return common(m) && s.Others == nil })
	test := s.asideTest("aside", memory, asideAxis.Of)
	test.Axes, test.Pairs = harness.Axes{asideAxis}, harness.Axes{memory, moment, modestSize}
	return ifAny(test)
}

func questions(s Subject) *harness.Test {
	memory := s.memories(func(m Memory) bool { return isObject(m) && s.Others == nil })
	test := s.asideTest("queries", memory, func(harness.Picker) aside { return asking })
	test.Axes = harness.Axes{memory, moment, modestSize}
	return ifAny(test)
}

func aroundAsides(s Subject) *harness.Test {
	op, memory := s.own("op", whole), s.memories(common)
	return ifAny(op.Test("does the same after calls that change nothing, such as queries, retains and its own refusal", harness.Test{
		Name:  "after_aside",
		Rule:  harness.Rule{Spec: spec.ExecutionModel},
		Pairs: harness.Axes{op, asideAxis, memory, modestSize},
		Where: func(c harness.Case) bool {
			return asideAxis.Of(c).allows(memory.Of(c)) && s.allows(memory.Of(c), op.Of(c))
		},
		Run: func(t *harness.T) {
			scene := sceneOf(t, memory.Of(t).New(t, modestSize.Of(t)), op.Of(t))
			for _, at := range []span{front, back} {
				if asideAxis.NameOf(t) == "refused_commands" {
					copied := scene
					copied.Want.Memory = bytes.Clone(scene.Want.Memory)
					copied.refuse(op.Of(t))
				} else {
					asideAxis.Of(t).do(scene, memory.Of(t), s)
				}
				scene.perform(t.Queue(), op.Of(t), at)
			}
			scene.check()
		},
	}))
}

func answers(s Subject) *harness.Test {
	memory := s.memories(func(m Memory) bool { return isObject(m) && s.Others == nil })
	return ifAny(harness.Test{
		Name: "out_parameters",
		Rule: harness.Rule{Call: "clGetMemObjectInfo, clGetImageInfo, clEnqueueMapBuffer, clEnqueueMapImage", Text: queries.OptionalText},
		Axes: harness.Axes{memory, axes.Errcode, axes.Event, axes.Blocking},
		Run: func(t *harness.T) {
			axes.Errcode.Of(t)(func() {
				scene := sceneOf(t, memory.Of(t).New(t, 4<<10))
				axes.Submit(t, t.Queue(), command.Map(t, scene.part(plain, front), cl.MapRead|cl.MapWrite))
				if scene.check(); !axes.Event.Of(t) && axes.Blocking.Of(t) { // queries have neither
					queries.CheckForms(t, scene.Queries(t)...)
				}
			})
		},
	})
}
