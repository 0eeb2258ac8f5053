package past

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
)

var backing = harness.NewAxis("host",
	harness.V("read_only", harness.Backing{ReadOnly: true}),
	harness.V("file", harness.Backing{File: true}),
	harness.V("shared_file", harness.Backing{File: true, Shared: true}),
	harness.V("read_only_file", harness.Backing{File: true, Shared: true, ReadOnly: true}),
	harness.V("shared", harness.Backing{Shared: true}),
	harness.V("split", harness.Backing{Split: true, Shared: true}),
	harness.V("half_read_only", harness.Backing{Split: true, ReadOnly: true}),
	harness.V("before_a_hole", harness.Backing{Fenced: true}),
)

var (
	hostSpan   = harness.NewAxis("extent", harness.V("all", all), harness.V("part", front))
	pageOffset = harness.NewAxis("ptr", harness.V("page", 0), harness.V("inside", 4*33))
)

func hostMemory(s Subject) *harness.Test {
	op := s.own("op", func(op operation.Operation) bool {
		kind := op.Other() & -op.Other()
		return kind == command.Host || kind == command.Pattern
	})
	memory := s.memories(nil)
	return ifAny(op.Test("takes any host memory that it may access: read-only, backed by a file, shared, or across two mappings", harness.Test{
		Name:  "host_memory",
		Rule:  harness.Rule{Spec: spec.ExecutionModel},
		Needs: s.Memories[0].Needs,
		Axes:  harness.Axes{op, backing},
		Pairs: harness.Axes{modestSize, hostSpan, axes.Blocking, pageOffset},
		Where: func(c harness.Case) bool {
			return s.allows(memory.OrFirst(c), op.Of(c)) && (!backing.Of(c).ReadOnly || !op.Of(c).Source) &&
				(op.Of(c).CanBlock || axes.Blocking.Of(c) && modestSize.Of(c) == 256)
		},
		Run: func(t *harness.T) {
			scene := sceneOf(t, memory.OrFirst(t).New(t, modestSize.Of(t)))
			scene.backing, scene.pageOffset = backing.Of(t), pageOffset.Of(t)
			scene.perform(t.Queue(), op.Of(t), hostSpan.Of(t))
			scene.check()
		},
	}))
}

// FromHostMemory is the test of buffers or images that are made from each kind of host memory.
func FromHostMemory(kind command.Kind) harness.Test {
	call, writing, mapping := "clCreateBuffer", operation.To(command.WriteBuffer, ""), operation.To(command.MapBuffer, "")
	if kind == command.Image {
		call, writing, mapping = "clCreateImage", operation.To(command.WriteImage, ""), operation.To(command.MapImage, "")
	}
	return harness.Test{
		Name: "past_made_from",
		Rule: harness.Rule{Call: call, Text: "takes any host memory that it may access: read-only, backed by a file, shared, or across two mappings"},
		Axes: harness.Axes{backing, hostFlags, modestSize},
		// A driver may store to the memory behind any CL_MEM_USE_HOST_PTR object.
		Where: func(c harness.Case) bool { return !backing.Of(c).ReadOnly || hostFlags.Of(c) == cl.MemCopyHostPtr },
		Run: func(t *harness.T) {
			var made command.Place
			if kind == command.Image {
				shape := shapeOf(cl.MemObjectImage2D, modestSize.Of(t))
				made = command.OfImage(imagemodel.New(t, imagemodel.Spec{Shape: shape, Format: command.PlainFormat, Flags: hostFlags.Of(t), Backing: backing.Of(t)}))
			} else {
				made = command.OfBuffer(t.BufferFrom(t.HostIn(backing.Of(t), modestSize.Of(t), 0), hostFlags.Of(t)))
			}
			scene := sceneOf(t, made)
			scene.perform(t.Queue(), writing, front)
			scene.perform(t.Queue(), mapping, all)
			scene.check()
		},
	}
}
