package commandbuffers

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/queries"
)

var (
	mutable = append(command.KnownExtension(cl.MutableDispatch), updates("fields of a recorded kernel", ^cl.DispatchFields(0)))

	updatesOffset     = updates("the offset of a recorded kernel", cl.MutableDispatchGlobalOffsetKHR)
	updatesGlobal     = updates("the global size of a recorded kernel", cl.MutableDispatchGlobalSizeKHR)
	updatesLocal      = updates("the local size of a recorded kernel", cl.MutableDispatchLocalSizeKHR)
	updatesArguments  = updates("the arguments of a recorded kernel", cl.MutableDispatchArgumentsKHR)
	updatesExecInfo   = updates("the execution information of a recorded kernel", cl.MutableDispatchExecInfoKHR)
	deferredArguments = harness.Requirement{What: "arguments that are set after the recording", Met: func(d *harness.Device) bool {
		return command.FromDraft(cl.MutableDispatch, 5).Met(d) && updatesArguments.Met(d)
	}}
	dispatches = slices.Concat(mutable, surveys)
)

func updates(what string, fields cl.DispatchFields) harness.Requirement {
	return command.Feature("updates of "+what, command.KnownExtension(cl.MutableDispatch)[1:], cl.InfoDeviceMutableDispatchCapabilitiesKHR, fields)
}

// dispatch is a recorded survey that can be updated.
type dispatch struct {
	*survey
	handle cl.MutableCommand
}

func mutableBatch(t *harness.T, flags cl.CommandBufferFlags) *batch {
	return newBatch(t, newQueue(t, 0), flags|cl.CommandBufferMutableKHR)
}

func (b *batch) addDispatch(properties []cl.CommandProperty) *dispatch {
	d := &dispatch{survey: newSurvey(b.t)}
	b.addSurvey(d.survey, cl.Recording{Handle: &d.handle, Properties: properties})
	harness.NotEqual(b.t, "the mutable handle", d.handle, 0)
	return d
}

func configsOf(changes ...cl.Dispatch) (types []cl.UpdateType, configs []*cl.DispatchConfig) {
	for _, change := range changes {
		types, configs = append(types, cl.StructureTypeMutableDispatchConfigKHR), append(configs, change.Config())
	}
	return types, configs
}

func (b *batch) update(changes ...cl.Dispatch) {
	types, configs := configsOf(changes...)
	b.t.Must(extension(b.t, cl.MutableDispatch).UpdateMutableCommands(b.CommandBuffer, len(configs), types, configs))
	for _, config := range configs {
		if b.overwrites {
			config.Overwrite()
		}
	}
}

// edit gives a survey other values each time, and puts them into an update.
type edit func(b *batch, s *survey, update *cl.Dispatch)

func toggle(vec **cl.Vec, one, other cl.Vec) *cl.Vec {
	if *vec != nil && **vec == one {
		one = other
	}
	*vec = &one
	return clone(*vec)
}

func editOffset(_ *batch, s *survey, u *cl.Dispatch) {
	u.Offset = toggle(&s.offset, cl.Vec{2, 4, 1}, cl.Vec{})
}

func editGlobal(_ *batch, s *survey, u *cl.Dispatch) {
	u.Global = toggle(&s.global, cl.Vec{6, 4, 4}, cl.Vec{2, 2, 2})
}

func editLocal(_ *batch, s *survey, u *cl.Dispatch) {
	u.Local = toggle(&s.local, cl.Vec{2, 2, 2}, cl.Vec{1, 1, 1})
}

func editSizes(b *batch, s *survey, u *cl.Dispatch) {
	editOffset(b, s, u)
	editGlobal(b, s, u)
	editLocal(b, s, u)
}

func editArgument(change argumentChange) edit {
	return func(b *batch, s *survey, u *cl.Dispatch) {
		u.Args = append(u.Args, s.changed(change))
		b.watch(command.OfBuffer(s.cells))
	}
}

var edits = func() *harness.Axis[edit] {
	values := []harness.Value[edit]{
		harness.V("global_offset", edit(editOffset), updatesOffset),
		harness.V("global_size", edit(editGlobal), updatesGlobal),
		harness.V("local_size", edit(editLocal), updatesLocal),
		harness.V("all_sizes", edit(editSizes), updatesOffset, updatesGlobal, updatesLocal),
		harness.V("nothing", edit(func(*batch, *survey, *cl.Dispatch) {})),
	}
	for _, c := range argumentChanges {
		values = append(values, harness.V(c.name+"_argument", editArgument(c.change), updatesArguments))
	}
	return harness.NewAxis("field", values...)
}()

func (d *dispatch) edited(b *batch, change edit) cl.Dispatch {
	update := cl.Dispatch{Command: d.handle}
	if statesDimensions.OrFirst(b.t) {
		update.Dimensions = d.dimensions
	}
	change(b, d.survey, &update)
	return update
}

var (
	statesDimensions = harness.NewAxis("work_dim", harness.V("same", true), harness.V("zero", false))
	updateHistory    = harness.NewAxis("history",
		harness.V("between_replays", func(b *batch, update func()) {
			b.replay()
			update()
			b.replay()
			b.replay()
			update()
		}),
		harness.V("before_first_replay", func(_ *batch, update func()) { update() }),
		harness.V("memory_reused", func(b *batch, update func()) {
			b.overwrites = true
			update()
		}),
		harness.V("superseded", func(_ *batch, update func()) {
			update()
			update()
			update()
		}),
	)
	updatedCommand = harness.Plain("command", 0, 1)
)

var _ = add(harness.Test{
	Name:  "update",
	Rule:  harness.Rule{Call: updateCall, Text: "changes the given fields of the given command for all later replays, and nothing else"},
	Needs: dispatches,
	Axes:  harness.Axes{edits},
	Pairs: harness.Axes{updateHistory, statesDimensions, updatedCommand},
	Run: func(t *harness.T) {
		b := mutableBatch(t, 0)
		both := []*dispatch{b.addDispatch(nil), b.addDispatch(nil)}
		unchanged := *both[1].survey
		updateHistory.Of(t)(b.finalize(), func() { b.update(both[updatedCommand.Of(t)].edited(b, edits.Of(t))) })
		b.replay()
		t.Must(t.Queue().NDRangeKernel(unchanged.kernel, unchanged.dimensions, unchanged.offset, unchanged.global, unchanged.local))
		unchanged.apply()
		b.check()
	},
})

var grouping = harness.Plain("configs", "two_commands", "one_command_twice", "two_calls")

var _ = add(harness.Test{
	Name:  "update_several",
	Rule:  harness.Rule{Call: updateCall, Text: "applies every configuration of its list, and keeps the fields that an earlier update changed"},
	Needs: append(slices.Clip(dispatches), updatesOffset),
	Axes:  harness.Axes{edits, grouping},
	Where: func(c harness.Case) bool { // the order within a list is not specified
		return grouping.Of(c) != "one_command_twice" || edits.NameOf(c) != "global_offset" && edits.NameOf(c) != "all_sizes"
	},
	Run: func(t *harness.T) {
		b := mutableBatch(t, 0)
		first, second := b.addDispatch(nil), b.addDispatch(nil)
		switch b.finalize(); grouping.Of(t) {
		case "two_commands":
			b.update(second.edited(b, editOffset), first.edited(b, edits.Of(t)))
		case "one_command_twice":
			b.update(first.edited(b, edits.Of(t)), first.edited(b, editOffset))
		default:
			b.update(first.edited(b, edits.Of(t)))
			b.update(first.edited(b, editOffset))
		}
		first.set(newSurvey(t).settings()...)
		b.replay()
	},
})

var _ = add(harness.Test{
	Name:  "update_pending",
	Rule:  harness.Rule{Call: updateCall, Text: "updates a command buffer for simultaneous use while it is pending, and leaves the pending replay as it was"},
	Needs: append(slices.Clip(dispatches), command.SimultaneousUse),
	Axes:  harness.Axes{edits},
	Where: func(c harness.Case) bool {
		return slices.Contains([]string{"global_offset", "buffer_argument", "scalar_argument"}, edits.NameOf(c))
	},
	Run: func(t *harness.T) {
		b := mutableBatch(t, simultaneous)
		d, latch := b.addDispatch(nil), t.Latch()
		b.finalize().beginBehind(latch)
		latch.Guard(func() {
			b.update(d.edited(b, edits.Of(t)))
			b.start(cl.Events{})
		})
		latch.Open()
		b.settle()
		b.check()
	},
})

var asserted = harness.Plain("by", "command", "command_buffer")

var _ = add(harness.Test{
	Name:  "update_to_fewer_groups",
	Rule:  harness.Rule{Call: updateCall, Text: "lessens the work-groups of a kernel that was promised to get no more"},
	Needs: append(slices.Clip(dispatches), updatesGlobal),
	Axes:  harness.Axes{asserted},
	Run: func(t *harness.T) {
		ofBuffer, ofCommand := flagged(cl.CommandBufferMutableKHR), commandProperty(cl.MutableDispatchAssertsKHR, cl.MutableDispatchAssertNoAdditionalWorkGroupsKHR)
		if asserted.Of(t) == "command_buffer" {
			ofBuffer, ofCommand = slices.Concat(noMoreGroups, ofBuffer), nil
		}
		b := batchWith(t, ofBuffer, newQueue(t, 0))
		d := b.addDispatch(ofCommand)
		b.finalize().replay()
		b.update(d.edited(b, func(_ *batch, s *survey, u *cl.Dispatch) { u.Global = toggle(&s.global, cl.Vec{3, 2, 1}, cl.Vec{}) }))
		b.replay()
	},
})

var replacedCommand = commandsThat(func(c *command.Command) bool { return c.Kernel != nil && !c.Takes(command.Unified|command.Addressed) })

var _ = add(harness.Test{
	Name:  "update_memory",
	Rule:  harness.Rule{Call: updateCall, Text: "gives a kernel other buffers, images and shared virtual memory, after which the former may be released"},
	Needs: append(slices.Clip(mutable), updatesArguments),
	Axes:  harness.Axes{replacedCommand},
	Run: func(t *harness.T) {
		b, c := mutableBatch(t, 0), replacedCommand.Of(t)
		first, update := newSample(t, c), cl.Dispatch{Dimensions: 1}
		b.record(first.forRecording(t), cl.Recording{Handle: &update.Command})
		b.finalize().replay()
		second := newSample(t, c).forRecording(t)
		for i, value := range second.Launch.Values {
			switch value := value.(type) {
			case cl.Mem:
				update.Args = append(update.Args, cl.ArgumentOf(i, value))
			case cl.SVMArgument:
				update.SVMArgs = append(update.SVMArgs, cl.Setting{Index: i, Value: cl.Pointer(value)})
			}
		}
		b.update(update)
		b.effects, b.touched = []func(){second.Apply}, []harness.Checker{second.Src, second.Dst}
		for _, memory := range first.memories {
			if memory.Mem != 0 {
				t.Must(memory.Mem.Release())
			}
		}
		b.replay()
	},
})

var _ = add(harness.Test{
	Name:  "deferred_arguments",
	Rule:  harness.Rule{Call: updateCall, Text: "makes a command buffer executable by setting the arguments that were unset when it was recorded"},
	Needs: append(slices.Clip(dispatches), deferredArguments),
	Run: func(t *harness.T) {
		b, d := mutableBatch(t, 0), &dispatch{survey: newSurvey(t)}
		d.kernel = d.unsetKernel()
		b.addAsSet(d.survey, cl.Recording{Handle: &d.handle, Properties: commandProperty(cl.MutableDispatchUpdatableFieldsKHR, cl.MutableDispatchArgumentsKHR)})
		queries.Expect(t, b.finalize().Info(cl.InfoCommandBufferStateKHR), cl.CommandBufferStateFinalizedKHR)
		b.update(cl.Dispatch{Command: d.handle, Args: d.settings()})
		b.replay()
	},
})
