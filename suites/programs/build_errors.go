package programs

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/negative"
)

const noOption = "-cl-no-such-option"

// building is the arguments of a build, a compilation or a link.
type building struct {
	cl.Build
	context cl.Context
	program cl.Program
	// others are the headers of a compilation, or the inputs of a link.
	others []cl.Program
	count  int
	names  cl.Texts
	// attached, if set, is a kernel that must still run plainStamp.
	attached cl.Kernel
}

func stillStamps(t *harness.T, a *building) {
	if a.attached != 0 {
		expectStampOf(t, t.Queue(), a.attached, plainStamp.value)
	}
}

// buildMistakes are those that all three calls list.
func buildMistakes(badOptions cl.Error) []negative.Mistake[building] {
	return []negative.Mistake[building]{
		negative.BadValue("count_without_devices", "the list of devices is NULL and its length is not 0", func(_ *harness.T, a *building) { a.Miscount = 1 }),
		negative.BadValue("devices_without_count", "the list of devices is not NULL and its length is 0",
			func(t *harness.T, a *building) { a.Devices, a.Miscount = only(t.Device.ID), -1 }),
		negative.BadValue("stray_user_data", "there is user data and no callback", func(_ *harness.T, a *building) { a.StrayUserData = true }),
		negative.If("foreign_device", "a device is not the program's or the context's", cl.ErrInvalidDevice,
			func(t *harness.T, a *building) { a.Devices = []cl.Device{t.Device.ID, t.Device.Peer.ID} }).Needs(harness.TwoDevices),
		negative.If("null_device", "a device is NULL", cl.ErrInvalidDevice, func(_ *harness.T, a *building) { a.Devices = only(cl.Device(0)) }).Thorough(),
		negative.If("bad_options", "an option is not valid", badOptions, func(_ *harness.T, a *building) { a.Options = cl.CText(noOption) }),
	}
}

func withKernel(name string, attach func(*harness.T, cl.Program) cl.Kernel) negative.Mistake[building] {
	return negative.If(name, "the program has a kernel object", cl.ErrInvalidOperation, func(t *harness.T, a *building) {
		a.attached, a.Options = attach(t, built(t, a.program, cl.Build{})), cl.CText(otherStamp.options)
	})
}

var programMistakes = []negative.Mistake[building]{
	negative.If("null_program", "the program is NULL", cl.ErrInvalidProgram, func(_ *harness.T, a *building) { a.program = 0 }),
	withKernel("has_kernel", func(_ *harness.T, p cl.Program) cl.Kernel { return harness.Must(p.CreateKernel("stamp")) }),
}

var _ = add(negative.Call[building]{
	Name: "build_errors", Func: buildProgram, Unharmed: stillStamps,
	Valid:  func(t *harness.T) *building { return &building{program: unbuilt(t)} },
	Invoke: func(a *building) error { return a.program.BuildWith(a.Build) },
	Mistakes: slices.Concat(programMistakes, buildMistakes(cl.ErrInvalidBuildOptions), []negative.Mistake[building]{
		withKernel("has_one_of_all_kernels", func(t *harness.T, p cl.Program) cl.Kernel {
			all := allKernels(t, p, plainStamp.kernels)
			t.Must(all["stamp_other"].Release())
			return all["stamp"]
		}),
		withKernel("has_clone", func(t *harness.T, p cl.Program) cl.Kernel {
			source := harness.Must(p.CreateKernel("stamp"))
			clone := harness.Must(source.Clone())
			t.Must(source.Release())
			return clone
		}).Needs(cl21),
		negative.If("linked", "the program was made by a link", cl.ErrInvalidOperation, func(t *harness.T, a *building) {
			a.program = linked(t, cl.Build{}, compiled(t, a.program, otherStamp.on()))
		}).Needs(linker).Thorough(),
	}),
}.Test())

func withHeader(t *harness.T, a *building) {
	a.count, a.others, a.names = 1, only(fromSource(t, "\n")), cl.TextsOf("a.h")
}

var _ = add(negative.Call[building]{
	Name: "compile_errors", Func: compileProgram, Needs: linking, Unharmed: stillStamps,
	Valid:  func(t *harness.T) *building { return &building{program: unbuilt(t), Build: otherStamp.on()} },
	Invoke: func(a *building) error { return a.program.Compile(a.Build, a.count, a.others, a.names) },
	Mistakes: slices.Concat(programMistakes, buildMistakes(cl.ErrInvalidCompilerOptions), []negative.Mistake[building]{
		negative.BadValue("headers_without_count", "there are headers and their number is 0", func(t *harness.T, a *building) { withHeader(t, a); a.count = 0 }),
		negative.BadValue("null_headers", "the headers are NULL and their number is not 0", func(t *harness.T, a *building) { withHeader(t, a); a.others = nil }),
		negative.BadValue("null_names", "the names of the headers are NULL", func(t *harness.T, a *building) { withHeader(t, a); a.names = nil }).Thorough(),
		negative.If("bad_source", "the source does not compile", cl.ErrCompileProgramFailure, func(_ *harness.T, a *building) { a.Build = brokenStamp.on() }),
		negative.If("no_source", "the program was made of a binary", cl.ErrInvalidOperation,
			func(t *harness.T, a *building) { a.program = reloaded(t, otherStamp.shared(t)) }),
	}),
}.Test())

var _ = add(negative.Call[building]{
	Name: "link_errors", Func: linkProgram, Needs: linking,
	Valid: func(t *harness.T) *building {
		plainStamp.shared(t) // keeps the context for the next case, as the first link in one is slow
		return &building{context: t.Context(), count: 1, others: only(calleeObject(t)), Build: asLibrary}
	},
	Invoke: func(a *building) error { return negative.ErrorOf(a.context.Link(a.Build, a.count, a.others)) },
	Mistakes: slices.Concat(buildMistakes(cl.ErrInvalidLinkerOptions), []negative.Mistake[building]{
		negative.If("null_context", "the context is NULL", cl.ErrInvalidContext, func(_ *harness.T, a *building) { a.context = 0 }),
		negative.BadValue("no_inputs", "the number of inputs is 0", func(_ *harness.T, a *building) { a.count = 0 }),
		negative.BadValue("null_inputs", "the inputs are NULL", func(_ *harness.T, a *building) { a.others = nil }),
		negative.If("input_not_compiled", "only some inputs have been compiled", cl.ErrInvalidOperation,
			func(t *harness.T, a *building) { a.count, a.others = 2, append(a.others, unbuilt(t)) }),
		negative.If("null_input", "an input is NULL", cl.ErrInvalidProgram, func(_ *harness.T, a *building) { a.count, a.others = 2, append(a.others, 0) }),
	}),
}.Test())

type loading struct {
	binaries
	context cl.Context
	count   int
	status  []cl.Error
	// wantStatus is what the status of the binary must be, if the specification says.
	wantStatus cl.Error
}

var _ = add(negative.Call[loading]{
	Name: "binary_errors", Func: withBinary, HasErrcode: true,
	Valid: func(t *harness.T) (a *loading) {
		t.Helper(func() { a = &loading{binaries: binariesOf(t, plainStamp.shared(t)), context: t.Context(), count: 1} })
		return a
	},
	Invoke: func(a *loading) error {
		return negative.ErrorOf(a.context.CreateProgramWithBinary(a.count, a.devices, a.lengths, a.places, a.status))
	},
	Unharmed: func(t *harness.T, a *loading) {
		if a.status != nil {
			t.As(wrongCode, func() { harness.Equal(t, "the status of the binary", a.status[0], a.wantStatus) })
		}
	},
	Mistakes: []negative.Mistake[loading]{
		negative.If("null_context", "the context is NULL", cl.ErrInvalidContext, func(_ *harness.T, a *loading) { a.context = 0 }),
		negative.BadValue("no_devices", "the number of devices is 0", func(_ *harness.T, a *loading) { a.count = 0 }),
		negative.BadValue("null_devices", "the list of devices is NULL", func(_ *harness.T, a *loading) { a.devices = nil }),
		negative.If("foreign_device", "a device is not the context's", cl.ErrInvalidDevice,
			func(t *harness.T, a *loading) { a.devices[0] = t.Device.Peer.ID }).Needs(harness.TwoDevices),
		negative.BadValue("null_lengths", "the lengths are NULL", func(_ *harness.T, a *loading) { a.lengths = nil }),
		negative.BadValue("null_binaries", "the binaries are NULL", func(_ *harness.T, a *loading) { a.places = nil }).Thorough(),
		negative.BadValue("zero_length", "a length is 0", func(_ *harness.T, a *loading) { a.lengths[0] = 0 }),
		negative.BadValue("zero_length_status", "a length is 0, and so does its status", func(_ *harness.T, a *loading) {
			a.lengths[0], a.status, a.wantStatus = 0, only(cl.Success), cl.ErrInvalidValue
		}),
		negative.BadValue("null_binary", "a binary is NULL", func(_ *harness.T, a *loading) { a.places[0] = 0 }),
	},
}.Test())

var _ = add(harness.Test{
	Name: "binary_invalid",
	Rule: harness.Rule{Call: withBinary, Text: "gives CL_INVALID_BINARY, as its error and as the status, for what is no binary, or else the build does"},
	Run: func(t *harness.T) {
		text, status := holding(t, slices.Repeat([]byte("no binary "), 100)).Bytes, only(cl.ErrNotStored)
		var program cl.Program
		err := t.Invalid(func() (err error) {
			program, err = t.Context().CreateProgramWithBinary(1, only(t.Device.ID), only(len(text)), only(cl.PointerTo(text)), status)
			return err
		})
		if err == nil {
			t.Advisory("clBuildProgram lists the error too, so a driver may leave it to the build", func() { t.Refused(err, cl.ErrInvalidBinary) })
			negative.Refuse(t, func() error { return program.Build("") }, cl.ErrInvalidBinary, cl.ErrBuildProgramFailure)
			return
		}
		t.Refused(err, cl.ErrInvalidBinary)
		t.As(wrongCode, func() { harness.Equal(t, "the status of the binary", status[0], cl.ErrInvalidBinary) })
	},
})
