package commandbuffers

import (
	"errors"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/negative"
)

// request is the arguments of clUpdateMutableCommandsKHR.
type request struct {
	*batch
	passed   cl.CommandBuffer
	recorded *dispatch
	changes  []cl.Dispatch
	// spoil changes the lists that are made of the changes.
	spoil func(count *int, types *[]cl.UpdateType, configs *[]*cl.DispatchConfig)
}

// newRequest changes nothing.
func newRequest(b *batch, properties []cl.CommandProperty) *request {
	d := b.addDispatch(properties)
	return &request{batch: b, passed: b.CommandBuffer, recorded: d, changes: []cl.Dispatch{{Command: d.handle, Dimensions: d.dimensions}}}
}

func validRequest(t *harness.T) *request {
	r := newRequest(mutableBatch(t, 0), nil)
	r.finalize()
	return r
}

func (r *request) last() *cl.Dispatch { return &r.changes[len(r.changes)-1] }

func (r *request) invoke() error {
	types, configs := configsOf(r.changes...)
	count := len(configs)
	if r.spoil != nil {
		r.spoil(&count, &types, &configs)
	}
	return extension(r.t, cl.MutableDispatch).UpdateMutableCommands(r.passed, count, types, configs)
}

// unapplied puts an edit into a change, and keeps it out of the model.
func (r *request) unapplied(change *cl.Dispatch, e edit) { e(r.batch, new(*r.recorded.survey), change) }

type spoiler = func(*int, *[]cl.UpdateType, *[]*cl.DispatchConfig)

func badLists(name, when string, spoil spoiler) negative.Mistake[request] {
	return negative.BadValue(name, when, func(_ *harness.T, r *request) { r.spoil = spoil })
}

func unknownType(count *int, types *[]cl.UpdateType, _ *[]*cl.DispatchConfig) {
	(*types)[*count-1] = 0x7fff
}
func nullConfig(count *int, _ *[]cl.UpdateType, configs *[]*cl.DispatchConfig) {
	(*configs)[*count-1] = nil
}
func indivisible(r *request) { r.last().Local = &cl.Vec{3, 1, 1} }

func fixedField(name string, field cl.DispatchFields, need harness.Requirement, e edit) negative.Mistake[request] {
	return negative.If("fixed_"+name, "the command was recorded without "+field.String(), cl.ErrInvalidOperation, func(t *harness.T, r *request) {
		*r = *newRequest(mutableBatch(t, 0), commandProperty(cl.MutableDispatchUpdatableFieldsKHR, updatable(t)&^field))
		r.finalize()
		r.unapplied(r.last(), e)
	}).Needs(need)
}

func miscounted(name string, list int, need harness.Requirement) negative.Mistake[request] {
	return negative.BadValue("count_without_"+name, name+" is NULL and its length is not 0", func(_ *harness.T, r *request) { r.last().Miscount[list] = 1 }).Needs(need)
}

func badArgument(name, when string, code cl.Error, setting cl.Setting) negative.Mistake[request] {
	return negative.If(name, when, code, func(_ *harness.T, r *request) { r.last().Args = []cl.Setting{setting} }).Needs(updatesArguments)
}

var _ = add(negative.Call[request]{
	Name: "update_errors", Func: updateCall, Needs: dispatches, Valid: validRequest, Invoke: (*request).invoke,
	Unharmed: func(_ *harness.T, r *request) { r.replay() },
	Mistakes: []negative.Mistake[request]{
		nullBuffer(func(r *request) *cl.CommandBuffer { return &r.passed }),
		negative.If("not_finalized", "the command buffer is not finalized", cl.ErrInvalidOperation, func(t *harness.T, r *request) {
			other := newRequest(mutableBatch(t, 0), nil)
			r.passed, r.changes = other.passed, other.changes
		}),
		negative.If("not_mutable", "the command buffer is not mutable", cl.ErrInvalidOperation, func(t *harness.T, r *request) {
			r.passed, r.changes = counter(t, r.queue, 0).CommandBuffer, nil
		}),
		badLists("null_types", "config_types is NULL and num_configs is not 0", func(_ *int, types *[]cl.UpdateType, _ *[]*cl.DispatchConfig) { *types = nil }),
		badLists("null_configs", "configs is NULL and num_configs is not 0", func(_ *int, _ *[]cl.UpdateType, configs *[]*cl.DispatchConfig) { *configs = nil }),
		badLists("lists_without_count", "the lists are not NULL and num_configs is 0", func(count *int, _ *[]cl.UpdateType, _ *[]*cl.DispatchConfig) { *count = 0 }),
		badLists("unknown_type", "a type is unknown", unknownType),
		badLists("null_config", "a configuration is NULL", nullConfig),
		negative.If("null_command", "a command is NULL", cl.ErrInvalidMutableCommandKHR, func(_ *harness.T, r *request) { r.last().Command = 0 }),
		negative.If("foreign_command", "a command belongs to another command buffer", cl.ErrInvalidMutableCommandKHR, func(t *harness.T, r *request) {
			r.changes = validRequest(t).changes
		}),
		negative.If("other_dimensions", "work_dim is not that of the recording", cl.ErrInvalidOperation, func(_ *harness.T, r *request) { r.last().Dimensions = 2 }),
		negative.If("indivisible", "the work-groups are no longer uniform", cl.ErrInvalidOperation, func(_ *harness.T, r *request) {
			indivisible(r)
		}).Or(cl.ErrInvalidWorkGroupSize).Needs(updatesLocal),
		fixedField("offset", cl.MutableDispatchGlobalOffsetKHR, updatesOffset, editOffset),
		fixedField("global_size", cl.MutableDispatchGlobalSizeKHR, updatesGlobal, editGlobal),
		fixedField("local_size", cl.MutableDispatchLocalSizeKHR, updatesLocal, editLocal),
		fixedField("arguments", cl.MutableDispatchArgumentsKHR, mutable[1], editArgument(argumentChanges[1].change)),
		miscounted("arg_list", 0, updatesArguments),
		miscounted("arg_svm_list", 1, updatesArguments),
		miscounted("exec_info_list", 2, updatesExecInfo),
		negative.BadValue("arg_list_without_count", "arg_list is not NULL and its length is 0", func(_ *harness.T, r *request) {
			r.last().Args, r.last().Miscount[0] = r.recorded.settings()[:1], -1
		}).Needs(updatesArguments),
		badArgument("argument_index", "the index of an argument is too large", cl.ErrInvalidArgIndex, cl.ArgumentOf(optionalArg+1, uint8(0))),
		badArgument("argument_size", "the size of an argument is wrong", cl.ErrInvalidArgSize, cl.ArgumentOf(stepArg, uint64(0))),
	},
}.Test())

var spoiltBy = harness.NewAxis("second",
	harness.V("indivisible", indivisible, updatesLocal),
	harness.V("unknown_type", func(r *request) { r.spoil = unknownType }),
	harness.V("null", func(r *request) { r.spoil = nullConfig }),
	harness.V("argument_index", func(r *request) { r.last().Args = []cl.Setting{cl.ArgumentOf(optionalArg+1, uint8(0))} }),
)

var _ = add(harness.Test{
	Name:  "update_all_or_nothing",
	Rule:  harness.Rule{Call: updateCall, Text: "keeps none of its updates if one of them is refused"},
	Needs: dispatches,
	Axes:  harness.Axes{edits, spoiltBy},
	Where: func(c harness.Case) bool {
		return edits.NameOf(c) == "global_offset" || edits.NameOf(c) == "scalar_argument"
	},
	Run: func(t *harness.T) {
		r := newRequest(mutableBatch(t, 0), nil)
		r.changes = append(r.changes, newRequest(r.batch, nil).changes...)
		r.finalize()
		r.unapplied(&r.changes[0], edits.Of(t))
		spoiltBy.Of(t)(r)
		err, code := t.Invalid(r.invoke), cl.ErrInvalidValue
		_ = errors.As(err, &code) // the code has a test of its own
		t.Refused(err, code)
		r.replay()
	},
})
