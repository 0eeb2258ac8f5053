package commandbuffers

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/pixel"
	"github.com/clconform/clconform/suites/internal/negative"
)

// attempt is the arguments of a call that records a command, after a barrier.
type attempt struct {
	*command.Recorded
	into      *batch
	passed    cl.CommandBuffer
	recording cl.Recording
	point     cl.SyncPoint // the only one that exists
	finalized bool
	survey    *survey // in place of Recorded
}

type mistake = negative.Mistake[attempt]

func recordErrors(c *command.Command, mistakes ...[]mistake) harness.Test {
	needs := c.Replayed().Needs
	if c.Kernel != nil {
		needs = slices.Concat(needs, surveys)
	}
	return negative.Call[attempt]{
		Name: c.Name + "_errors", Func: c.Replayed().Call, Needs: needs,
		Valid: func(t *harness.T) *attempt {
			b := plainBatch(t)
			a := &attempt{into: b, passed: b.CommandBuffer, point: b.barrier(), recording: cl.Recording{Out: new(cl.SyncPoint)}}
			if c.Kernel != nil {
				a.survey = newSurvey(t)
				a.survey.set(a.survey.settings()...)
				b.watch(command.OfBuffer(a.survey.cells))
			} else {
				a.Recorded = newSample(t, c).forRecording(t)
				b.watch(a.Src, a.Dst)
			}
			return a
		},
		Invoke: func(a *attempt) error {
			if a.survey != nil {
				return a.survey.into(a.passed, a.recording)
			}
			return a.Into(a.passed, a.recording)
		},
		Unharmed: func(_ *harness.T, a *attempt) {
			if !a.finalized {
				a.into.addSample(command.FillBuffer)
				a.into.finalize()
			}
			a.into.replay()
		},
		Mistakes: slices.Concat(commonMistakes(c), objectMistakes(c), slices.Concat(mistakes...)),
	}.Test()
}

func badPoints(name, when string, apply func(*attempt)) mistake {
	return negative.If(name, when, cl.ErrInvalidSyncPointWaitListKHR, func(_ *harness.T, a *attempt) { apply(a) })
}

func commonMistakes(c *command.Command) []mistake {
	handle := negative.BadValue("mutable_handle", "mutable_handle is not NULL", func(_ *harness.T, a *attempt) { a.recording.Handle = new(cl.MutableCommand) })
	property := negative.BadValue("unknown_property", "a property is unknown", func(_ *harness.T, a *attempt) { a.recording.Properties = []cl.CommandProperty{0x7fff, 1, 0} })
	if c.Kernel != nil {
		handle = handle.Needs(without(cl.MutableDispatch))
	} else {
		property = property.Needs(from(5))
	}
	return []mistake{
		nullBuffer(func(a *attempt) *cl.CommandBuffer { return &a.passed }), handle, property,
		negative.If("finalized", "the command buffer is finalized", cl.ErrInvalidOperation, func(_ *harness.T, a *attempt) {
			a.into.finalize()
			a.finalized = true
		}),
		negative.If("own_queue", "a queue is given, and there is no extension for that", cl.ErrInvalidCommandQueue, func(_ *harness.T, a *attempt) {
			a.recording.Queue = a.into.queue
		}).Needs(without(cl.MultiDevice)),
		negative.If("other_queue", "the queue is not one of the command buffer's", cl.ErrInvalidCommandQueue, func(t *harness.T, a *attempt) { a.recording.Queue = newQueue(t, 0) }),
		badPoints("count_without_list", "the list of sync points is NULL and its length is not 0", func(a *attempt) { a.recording.Miscount = 1 }),
		badPoints("list_without_count", "the list of sync points is not NULL and its length is 0", func(a *attempt) {
			a.recording.Wait, a.recording.Miscount = []cl.SyncPoint{a.point}, -1
		}),
		badPoints("next_point", "a sync point has yet to be given out", func(a *attempt) { a.recording.Wait = []cl.SyncPoint{a.point + 1} }),
		badPoints("bad_second_point", "the second sync point of the list does not exist", func(a *attempt) { a.recording.Wait = []cl.SyncPoint{a.point, a.point - 1} }),
	}
}

// objectMistakes are those that each side has by its kind of memory.
func objectMistakes(c *command.Command) (mistakes []mistake) {
	for _, side := range []struct {
		name  string
		kind  command.Kind
		place func(*attempt) *command.Place
	}{{"source", c.From, func(a *attempt) *command.Place { return &a.Src }}, {"destination", c.To, func(a *attempt) *command.Place { return &a.Dst }}} {
		if side.kind&command.Object == 0 || c.Kernel != nil {
			continue
		}
		mistakes = append(mistakes,
			negative.If("null_"+side.name, "the "+side.name+" is NULL", cl.ErrInvalidMemObject, func(_ *harness.T, a *attempt) { side.place(a).Mem = 0 }),
			negative.If("foreign_"+side.name, "the "+side.name+" belongs to another context", cl.ErrInvalidContext, func(t *harness.T, a *attempt) {
				t.InForeignContext(func() { side.place(a).Mem = sampleMemory(t, side.kind).Mem })
			}),
			negative.BadValue(side.name+"_past_end", "the "+side.name+" ends past its object", func(_ *harness.T, a *attempt) {
				switch p := side.place(a); {
				case side.kind == command.Image:
					p.Origin = &cl.Vec{0, 5}
				case c.Rectangular:
					p.Origin = &cl.Vec{0, 0, 4}
				default:
					p.Offset = sampleSize - a.Size + 4
				}
			}).OutOfBounds(),
		)
	}
	if c.To&command.Object != 0 && c.Kernel == nil {
		mistakes = append(mistakes, negative.If("immutable", "the destination is immutable", cl.ErrInvalidOperation, func(t *harness.T, a *attempt) {
			if c.To == command.Image {
				a.Dst.Mem = newImage(t, cl.MemObjectImage2D, cl.Vec{8, 8}, command.PlainFormat, cl.MemImmutableEXT).Mem
			} else {
				a.Dst.Mem = t.Buffer(cl.MemImmutableEXT|cl.MemCopyHostPtr, sampleSize).Mem
			}
		}).Needs(harness.Extension("cl_ext_immutable_memory_objects")))
	}
	if c.Rectangular || c.Takes(command.Image) {
		mistakes = append(mistakes, negative.BadValue("empty_region", "the region has a 0", func(_ *harness.T, a *attempt) { a.Region[1] = 0 }))
	}
	return mistakes
}

var overlap = []mistake{negative.If("overlap", "the source and the destination overlap", cl.ErrMemCopyOverlap, func(_ *harness.T, a *attempt) {
	a.Dst = a.Src
	a.Dst.Offset, a.Dst.Origin = a.Src.Offset+4, &cl.Vec{}
	if a.Src.Origin != nil {
		a.Dst.Origin = &cl.Vec{a.Src.Origin[0] + 1, a.Src.Origin[1], a.Src.Origin[2]}
	}
})}

var patternMistakes = []mistake{
	negative.BadValue("null_pattern", "the pattern is NULL", func(_ *harness.T, a *attempt) { a.Src.Bytes = nil }),
	negative.BadValue("empty_pattern", "pattern_size is 0", func(_ *harness.T, a *attempt) { a.PatternSize = 0 }),
	negative.BadValue("odd_pattern", "pattern_size is no power of two", func(_ *harness.T, a *attempt) { a.PatternSize, a.Size = 3, 48 }),
	negative.BadValue("unaligned_start", "the start is no multiple of pattern_size", func(_ *harness.T, a *attempt) { a.Dst.Offset++ }),
	negative.BadValue("unaligned_size", "the size is no multiple of pattern_size", func(_ *harness.T, a *attempt) { a.Size++ }),
}

func badLaunch(name, when string, code cl.Error, apply func(*survey)) mistake {
	return negative.If(name, when, code, func(_ *harness.T, a *attempt) { apply(a.survey) })
}

func commandProperty[V ~uint64](name cl.CommandPropertyName, value V) []cl.CommandProperty {
	return []cl.CommandProperty{cl.CommandProperty(name), cl.CommandProperty(value), 0}
}

// unsetKernel returns a kernel like the survey's, without arguments.
func (s *survey) unsetKernel() cl.Kernel {
	return harness.Must(harness.Must(cl.Value[cl.Program](s.kernel.Info(cl.InfoKernelProgram))).CreateKernel("survey"))
}

var launchMistakes = []mistake{
	badLaunch("null_kernel", "the kernel is NULL", cl.ErrInvalidKernel, func(s *survey) { s.kernel = 0 }),
	badLaunch("foreign_kernel", "the kernel belongs to another context", cl.ErrInvalidContext, func(s *survey) {
		s.t.InForeignContext(func() {
			*s = *newSurvey(s.t)
			s.set(s.settings()...)
		})
	}),
	badLaunch("unset_argument", "an argument has not been set, and cannot be later", cl.ErrInvalidKernelArgs, func(s *survey) {
		s.kernel = s.unsetKernel()
		s.set(s.settings()[:optionalArg]...)
	}).Needs(lacking(deferredArguments)),
	badLaunch("no_dimensions", "work_dim is 0", cl.ErrInvalidWorkDimension, func(s *survey) { s.dimensions = 0 }),
	badLaunch("indivisible", "the local size does not divide the global size of a kernel that needs uniform work-groups", cl.ErrInvalidWorkGroupSize, func(s *survey) {
		s.global, s.local = &cl.Vec{3, 2, 2}, &cl.Vec{2, 2, 2}
	}),
	negative.BadValue("assert_without_local", "it asserts that there will be no more work-groups, and has no local size", func(_ *harness.T, a *attempt) {
		a.survey.local, a.recording.Properties = nil, commandProperty(cl.MutableDispatchAssertsKHR, cl.MutableDispatchAssertNoAdditionalWorkGroupsKHR)
	}).Needs(mutable...),
	negative.BadValue("buffer_asserts_without_local", "its command buffer asserts that there will be no more work-groups, and it has no local size", func(t *harness.T, a *attempt) {
		a.survey.local, a.passed = nil, batchWith(t, slices.Concat(noMoreGroups, flagged(cl.CommandBufferMutableKHR)), a.into.queue).CommandBuffer
	}).Needs(mutable...),
	negative.If("unsupported_field", "it asks for an updatable field that the device lacks", cl.ErrInvalidOperation, func(_ *harness.T, a *attempt) {
		a.recording.Properties = commandProperty(cl.MutableDispatchUpdatableFieldsKHR, cl.MutableDispatchExecInfoKHR)
	}).Needs(mutable...).Needs(lacking(updatesExecInfo)),
}

var _ = add(
	recordErrors(command.Barrier),
	recordErrors(command.CopyBuffer, overlap),
	recordErrors(command.CopyBufferRect, overlap, []mistake{
		negative.BadValue("short_row_pitch", "a row pitch is less than the region's width", func(_ *harness.T, a *attempt) { a.Src.Pitch = cl.Pitch{Row: 15} }),
		negative.BadValue("short_slice_pitch", "a slice pitch is less than the region's rows take", func(_ *harness.T, a *attempt) { a.Dst.Pitch.Slice = a.Dst.Pitch.Row }),
	}),
	recordErrors(command.FillBuffer, patternMistakes),
	recordErrors(command.CopyImage, overlap, []mistake{
		negative.If("other_format", "the images have different formats", cl.ErrImageFormatMismatch, func(t *harness.T, a *attempt) {
			a.Dst.Mem = newImage(t, cl.MemObjectImage2D, cl.Vec{8, 8}, pixel.Of(cl.OrderRGBA, cl.ChannelSignedInt8), 0).Mem
		}),
	}),
	recordErrors(command.FillImage, []mistake{
		negative.BadValue("null_color", "the colour is NULL", func(_ *harness.T, a *attempt) { a.Src.Bytes = nil }),
	}),
	recordErrors(command.CopyImageToBuffer),
	recordErrors(command.CopyBufferToImage),
	recordErrors(command.NDRangeKernel, launchMistakes),
	recordErrors(command.SVMCopy, overlap),
	recordErrors(command.SVMMemFill, patternMistakes),
)
