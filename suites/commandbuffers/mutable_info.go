package commandbuffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/queries"
)

const commandInfoCall = "clGetMutableCommandInfoKHR"

// commandQuestion is a query of a dispatch.
type commandQuestion struct {
	name  cl.MutableCommandInfo
	size  int
	check func(b *batch, d *dispatch, q cl.Query)
}

func sizesQuestion(name cl.MutableCommandInfo, of func(*survey) cl.Vec) commandQuestion {
	return commandQuestion{name, 3 * queries.Word, func(b *batch, d *dispatch, q cl.Query) {
		want := of(d.survey)
		queries.ExpectList(b.t, q, want[:d.dimensions]...)
	}}
}

var commandQuestions = harness.NewAxis("query",
	harness.V("queue", commandQuestion{cl.InfoMutableCommandCommandQueueKHR, queries.Word, func(b *batch, _ *dispatch, q cl.Query) { queries.Expect(b.t, q, b.queue) }}),
	harness.V("buffer", commandQuestion{cl.InfoMutableCommandCommandBufferKHR, queries.Word, func(b *batch, _ *dispatch, q cl.Query) {
		queries.Expect(b.t, q, cl.Pointer(b.Handle))
	}}),
	harness.V("type", commandQuestion{cl.InfoMutableCommandCommandTypeKHR, 4, func(b *batch, _ *dispatch, q cl.Query) { queries.Expect(b.t, q, cl.CommandNdrangeKernel) }}),
	harness.V("kernel", commandQuestion{cl.InfoMutableDispatchKernelKHR, queries.Word, func(b *batch, d *dispatch, q cl.Query) { queries.Expect(b.t, q, d.kernel) }}),
	harness.V("dimensions", commandQuestion{cl.InfoMutableDispatchDimensionsKHR, 4, func(b *batch, d *dispatch, q cl.Query) { queries.Expect(b.t, q, uint32(d.dimensions)) }}),
	harness.V("global_work_offset", sizesQuestion(cl.InfoMutableDispatchGlobalWorkOffsetKHR, func(s *survey) cl.Vec { return s.seen(s.offset, 0) })),
	harness.V("global_work_size", sizesQuestion(cl.InfoMutableDispatchGlobalWorkSizeKHR, func(s *survey) cl.Vec { return *s.global })),
	harness.V("local_work_size", sizesQuestion(cl.InfoMutableDispatchLocalWorkSizeKHR, func(s *survey) cl.Vec { return s.seen(s.local, 0) })),
)

func (d *dispatch) info(name cl.MutableCommandInfo) cl.Query {
	return extension(d.t, cl.MutableDispatch).MutableCommandInfo(d.handle, name)
}

var described = harness.NewAxis("launch",
	harness.V("3d", func(*survey) {}),
	harness.V("2d", func(s *survey) { s.dimensions = 2 }),
	harness.V("defaults", func(s *survey) { s.offset, s.local = nil, nil }),
	harness.V("updated", func(*survey) {}, updatesOffset, updatesGlobal, updatesLocal),
)

var _ = add(harness.Test{
	Name:  "mutable_info",
	Rule:  harness.Rule{Call: commandInfoCall, Text: "describes a recorded kernel as it was recorded or last updated"},
	Needs: dispatches,
	Axes:  harness.Axes{commandQuestions, described},
	Run: func(t *harness.T) {
		b, d, q := mutableBatch(t, 0), &dispatch{survey: newSurvey(t)}, commandQuestions.Of(t)
		described.Of(t)(d.survey)
		b.addSurvey(d.survey, cl.Recording{Handle: &d.handle})
		b.addDispatch(nil)
		if b.finalize(); described.NameOf(t) == "updated" {
			b.update(d.edited(b, editSizes))
		}
		q.check(b, d, d.info(q.name))
	},
})

var _ = add(harness.Test{
	Name:  "mutable_info_size",
	Rule:  queries.SizeRule(commandInfoCall),
	Needs: dispatches,
	Axes:  harness.Axes{commandQuestions, queries.Form},
	Run: func(t *harness.T) {
		queries.CheckSize(t, mutableBatch(t, 0).addDispatch(nil).info(commandQuestions.Of(t).name), commandQuestions.Of(t).size)
	},
})

func updatable(t *harness.T) cl.DispatchFields {
	return harness.Must(cl.Value[cl.DispatchFields](t.Device.ID.Info(cl.InfoDeviceMutableDispatchCapabilitiesKHR)))
}

var withProperties = harness.NewAxis("properties", harness.V("null", false), harness.V("given", true))

var _ = add(harness.Test{
	Name:  "mutable_properties",
	Rule:  harness.Rule{Call: commandInfoCall, Text: "gives back the properties that a kernel was recorded with, or nothing if there were none"},
	Needs: dispatches,
	Axes:  harness.Axes{withProperties},
	Run: func(t *harness.T) {
		var want []cl.CommandProperty
		if withProperties.Of(t) {
			want = commandProperty(cl.MutableDispatchUpdatableFieldsKHR, updatable(t))
		}
		queries.ExpectList(t, mutableBatch(t, 0).addDispatch(want).info(cl.InfoMutableCommandPropertiesArrayKHR), want...)
	},
})

var _ = add(negative.Call[commandQuery]{
	Name: "mutable_info_errors", Func: commandInfoCall, Needs: dispatches,
	Valid: func(t *harness.T) *commandQuery {
		return &commandQuery{mutableBatch(t, 0).addDispatch(nil), cl.InfoMutableDispatchDimensionsKHR}
	},
	Invoke: func(a *commandQuery) error { return negative.ErrorOf(cl.Value[uint64](a.info(a.name))) },
	Mistakes: []negative.Mistake[commandQuery]{
		negative.If("null_command", "the command is NULL", cl.ErrInvalidMutableCommandKHR, func(_ *harness.T, a *commandQuery) { a.handle = 0 }),
		negative.BadValue("unknown_name", "param_name is unknown", func(_ *harness.T, a *commandQuery) { a.name = 0x7fff }),
	},
}.Test())

type commandQuery struct {
	*dispatch
	name cl.MutableCommandInfo
}
