package programs

import (
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/negative"
)

const (
	withBuiltIns    = "clCreateProgramWithBuiltInKernels"
	releaseCallback = "clSetProgramReleaseCallback"
)

var subGroups = command.Feature("sub-groups", harness.Needs{cl21}, cl.InfoDeviceMaxNumSubGroups, ^uint32(0))

// absence is a call that a device of OpenCL 3.0 refuses if it lacks a feature.
type absence struct {
	name, call string
	feature    harness.Requirement
	prepare    func(*harness.T) func() error
	// also is an error that applies as well.
	also cl.Error
}

var absences = []absence{
	{"il", withIL, anyIL, func(t *harness.T) func() error {
		module := moduleOf(t).Bytes
		return func() error { return negative.ErrorOf(t.Context().CreateProgramWithIL(module, len(module))) }
	}, cl.ErrInvalidValue},
	{"specialization", specialize, anyIL, func(t *harness.T) func() error {
		program, value := unbuilt(t), t.Host(4).Bytes
		return func() error { return program.SetSpecializationConstant(firstID, 4, value) }
	}, cl.ErrInvalidProgram},
	{"sub_groups", subGroupInfo, subGroups, func(t *harness.T) func() error {
		query := newKernel(t, workItems, "locate").SubGroupInfo(t.Device.ID, cl.InfoKernelMaxNumSubGroups, 0, nil)
		return func() error { return negative.ErrorOf(cl.Value[int](query)) }
	}, 0},
}

var absenceAxis = axes.Of("feature", absences, func(a absence) harness.Value[absence] { return harness.V(a.name, a) })

var _ = add(harness.Test{
	Name: "unsupported",
	Rule: harness.Rule{Call: spec.CallsOf(absences, func(a absence) string { return a.call }), Text: "gives CL_INVALID_OPERATION on a device without the feature"},
	Clause: func(c harness.Case) harness.Rule {
		return harness.Rule{Call: absenceAxis.Of(c).call, Text: "gives CL_INVALID_OPERATION on a device without " + absenceAxis.Of(c).feature.What}
	},
	Needs: harness.Needs{cl30},
	Axes:  harness.Axes{absenceAxis},
	Run: func(t *harness.T) {
		a, codes := absenceAxis.Of(t), only(cl.ErrInvalidOperation)
		if onlyWithout(t, a.feature); a.also != 0 {
			codes = append(codes, a.also)
		}
		negative.Refuse(t, a.prepare(t), codes...)
	},
})

var _ = add(harness.Test{
	Name:  "release_callback",
	Rule:  harness.Rule{Call: releaseCallback, Text: "has its callback called once the program is deleted, or gives CL_INVALID_OPERATION from OpenCL 3.0"},
	Needs: harness.Needs{cl22},
	Run: func(t *harness.T) {
		program := unbuilt(t)
		callback, err := harness.WatchBuild(t, program.SetDestructorCallback)
		if err != nil && t.Device.AtLeast(3, 0) {
			t.Refused(err, cl.ErrInvalidOperation)
			return
		}
		t.Must(err)
		t.Pause()
		t.As(wrongData, func() {
			harness.Equal(t, "before the release, the number of calls of the callback", callback.Calls(), 0)
		})
		t.Must(program.Release())
		expectOneCall(t, callback, program)
	},
})

func builtInKernels(d *harness.Device) []string {
	if !d.AtLeast(1, 2) {
		return nil
	}
	return strings.FieldsFunc(harness.Must(cl.Text(d.ID.Info(cl.InfoDeviceBuiltInKernels))), func(r rune) bool { return r == ';' || r == ' ' })
}

var builtIns = harness.Requirement{What: "built-in kernels", Met: func(d *harness.Device) bool { return len(builtInKernels(d)) > 0 }}

// fromBuiltIns makes a program of the device's first kernels.
func fromBuiltIns(t *harness.T) (cl.Program, []string) {
	names := builtInKernels(t.Device)
	names = names[:min(2, len(names))]
	return harness.Must(t.Context().CreateProgramWithBuiltInKernels(1, only(t.Device.ID), cl.CText(strings.Join(names, ";")))), names
}

var builtInAxis = harness.NewAxis("check",
	of("owners", func(t *harness.T, _ struct{}) {
		program, _ := fromBuiltIns(t)
		expectOwners(t, program, t.Device.ID)
	}),
	of("kernels", func(t *harness.T, _ struct{}) {
		program, names := fromBuiltIns(t)
		for _, name := range names {
			kernel := harness.Must(program.CreateKernel(name))
			expectText(t, kernel.Info(cl.InfoKernelFunctionName), name)
			harness.Must(cl.Value[cl.Vec](kernel.WorkGroupInfo(t.Device.ID, cl.InfoKernelGlobalWorkSize)))
		}
	}),
	of("not_buildable", func(t *harness.T, _ struct{}) {
		program, _ := fromBuiltIns(t)
		negative.Refuse(t, func() error { return program.Build("") }, cl.ErrInvalidOperation)
	}),
)

var _ = add(harness.Test{
	Name:  "built_in_kernels",
	Rule:  harness.Rule{Call: withBuiltIns, Text: "makes a program that has the named kernels, and that needs and takes no build"},
	Needs: harness.Needs{builtIns},
	Axes:  harness.Axes{builtInAxis},
	Run:   func(t *harness.T) { builtInAxis.Of(t)(t, struct{}{}) },
})

type choosing struct {
	context cl.Context
	count   int
	devices []cl.Device
	names   cl.CString
}

var _ = add(negative.Call[choosing]{
	Name: "built_in_errors", Func: withBuiltIns, Needs: harness.Needs{builtIns},
	Valid: func(t *harness.T) *choosing {
		return &choosing{t.Context(), 1, only(t.Device.ID), cl.CText(builtInKernels(t.Device)[0])}
	},
	Invoke: func(a *choosing) error {
		return negative.ErrorOf(a.context.CreateProgramWithBuiltInKernels(a.count, a.devices, a.names))
	},
	Mistakes: []negative.Mistake[choosing]{
		negative.If("null_context", "the context is NULL", cl.ErrInvalidContext, func(_ *harness.T, a *choosing) { a.context = 0 }),
		negative.BadValue("no_devices", "the number of devices is 0", func(_ *harness.T, a *choosing) { a.count = 0 }),
		negative.BadValue("null_devices", "the list of devices is NULL", func(_ *harness.T, a *choosing) { a.devices = nil }),
		negative.If("foreign_device", "a device is not the context's", cl.ErrInvalidDevice,
			func(t *harness.T, a *choosing) { a.devices[0] = t.Device.Peer.ID }).Or(cl.ErrInvalidValue).Needs(harness.TwoDevices),
		negative.BadValue("null_names", "the names are NULL", func(_ *harness.T, a *choosing) { a.names = nil }),
		negative.BadValue("second_unknown", "the second name is unknown", func(t *harness.T, a *choosing) {
			a.names = cl.CText(builtInKernels(t.Device)[0] + ";no.such.kernel")
		}),
	},
}.Test())

var _ = add(harness.Test{
	Name:  "built_in_unknown",
	Rule:  harness.Rule{Call: withBuiltIns, Text: "gives CL_INVALID_VALUE for a kernel that the device lacks"},
	Needs: harness.Needs{cl12},
	Run: func(t *harness.T) {
		negative.Refuse(t, func() error {
			return negative.ErrorOf(t.Context().CreateProgramWithBuiltInKernels(1, only(t.Device.ID), cl.CText("no.such.kernel")))
		}, cl.ErrInvalidValue)
	},
})
