package context

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/negative"
)

type contextArgs struct {
	recipe
	count int
	kind  cl.DeviceType
}

func validContextArgs(t *harness.T) *contextArgs {
	return &contextArgs{recipe{properties: withPlatform(t), devices: []cl.Device{t.Device.ID}}, 1, cl.DeviceTypeAll}
}

func (a *contextArgs) create() error {
	return negative.ErrorOf(cl.CreateContext(a.properties, a.count, a.devices, a.notify))
}

func (a *contextArgs) createFromType() error {
	return negative.ErrorOf(cl.CreateContextFromType(a.properties, a.kind, a.notify))
}

const unknownProperty = 0x7fff0000

func badProperty(name, when string, more func(*harness.T) contextProperties) negative.Mistake[contextArgs] {
	return negative.If(name, when, cl.ErrInvalidProperty, func(t *harness.T, a *contextArgs) { a.properties = withPlatform(t, more(t)...) })
}

// contextMistakes are those that both calls list, and then the call's own.
func contextMistakes(own ...negative.Mistake[contextArgs]) []negative.Mistake[contextArgs] {
	return append([]negative.Mistake[contextArgs]{
		negative.If("null_platform", "CL_CONTEXT_PLATFORM is NULL", cl.ErrInvalidPlatform,
			func(_ *harness.T, a *contextArgs) { a.properties[1] = 0 }).Or(cl.ErrInvalidProperty),
		badProperty("unknown_property", "a property is unknown",
			func(*harness.T) contextProperties { return contextProperties{unknownProperty, 1} }),
		badProperty("repeated_platform", "CL_CONTEXT_PLATFORM is given twice",
			func(t *harness.T) contextProperties { return withPlatform(t)[:2] }),
		negative.If("repeated_user_sync", "CL_CONTEXT_INTEROP_USER_SYNC is given twice, around another property", cl.ErrInvalidProperty, func(t *harness.T, a *contextArgs) {
			sync := contextProperties{cl.ContextInteropUserSync, 0}
			a.properties = slices.Concat(sync, withPlatform(t, sync...))
		}).Needs(cl12...),
		badProperty("invalid_user_sync", "CL_CONTEXT_INTEROP_USER_SYNC is not a cl_bool", func(*harness.T) contextProperties {
			return contextProperties{cl.ContextInteropUserSync, ^cl.ContextProperty(0)}
		}).Needs(cl12...),
		negative.If("stray_user_data", "user_data is given without a callback", cl.ErrInvalidValue,
			func(_ *harness.T, a *contextArgs) { a.notify.StrayUserData = true }),
	}, own...)
}

var _ = add(negative.Call[contextArgs]{
	Name: "create_errors", Func: "clCreateContext",
	Valid:  validContextArgs,
	Invoke: (*contextArgs).create,
	Mistakes: contextMistakes(
		negative.If("null_devices", "the list of devices is NULL", cl.ErrInvalidValue, func(_ *harness.T, a *contextArgs) { a.devices = nil }),
		negative.If("zero_devices", "num_devices is 0", cl.ErrInvalidValue, func(_ *harness.T, a *contextArgs) { a.count = 0 }),
		negative.If("null_in_devices", "a device of the list is NULL", cl.ErrInvalidDevice,
			func(_ *harness.T, a *contextArgs) { a.devices, a.count = append(a.devices, 0), 2 }),
	),
}.Test())

var _ = add(negative.Call[contextArgs]{
	Name: "create_from_type_errors", Func: "clCreateContextFromType",
	Valid:  validContextArgs,
	Invoke: (*contextArgs).createFromType,
	Mistakes: contextMistakes(
		negative.If("zero_type", "device_type is 0", cl.ErrInvalidDeviceType, func(_ *harness.T, a *contextArgs) { a.kind = 0 }).AnyCode(noDeviceMatches),
	),
}.Test())

var contextCall = harness.NewAxis("call", harness.V("create", (*contextArgs).create), harness.V("create_from_type", (*contextArgs).createFromType))

// One call stands for all mistakes, as each case costs a context.
// The call has two, so that a driver that overlooks one still refuses it.
var _ = add(harness.Test{
	Name: "create_without_errcode",
	Rule: harness.Rule{Call: "clCreateContext, clCreateContextFromType", Text: "returns a context, or NULL for an invalid call, when errcode_ret is NULL"},
	Axes: harness.Axes{contextCall},
	Run: func(t *harness.T) {
		create, args := contextCall.Of(t), validContextArgs(t)
		cl.WithoutErrcode(func() {
			t.Must(create(args))
			args.properties, args.notify.StrayUserData = withPlatform(t, unknownProperty, 1), true
			negative.Refuse(t, func() error { return create(args) }, cl.ErrInvalidProperty, cl.ErrInvalidValue)
		})
	},
})

var _ = add(commandAxis.Test("gives CL_INVALID_CONTEXT if its memory objects or kernel belong to another context than the queue", harness.Test{
	Name:  "foreign_queue",
	Axes:  harness.Axes{commandAxis},
	Where: func(c harness.Case) bool { return commandAxis.Of(c).Takes(command.Object) },
	Run: func(t *harness.T) {
		var queue cl.Queue
		t.InForeignContext(func() { queue = t.Queue() })
		newJob(t).run(t, t.Queue())
		j := newJob(t)
		negative.Refuse(t, func() error { return j.Issue(queue, cl.Events{Out: new(cl.Event)}) }, cl.ErrInvalidContext)
	},
}))
