package programs

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/kernels"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/queries"
)

const (
	buildProgram   = "clBuildProgram"
	compileProgram = "clCompileProgram"
	linkProgram    = "clLinkProgram"
	withBinary     = "clCreateProgramWithBinary"
	withIL         = "clCreateProgramWithIL"
	programInfo    = "clGetProgramInfo"
	buildInfo      = "clGetProgramBuildInfo"
)

// origin is a way in which an executable comes to be.
type origin struct {
	name, call string
	variant
	make  func(*harness.T) cl.Program
	needs harness.Needs
}

var (
	linking      = harness.Needs{linker}
	includedOnce = variant{value: 0x510, kernels: plainStamp.kernels}
)

var origins = []origin{
	{"source", buildProgram, plainStamp, func(t *harness.T) cl.Program { return built(t, unbuilt(t), cl.Build{}) }, nil},
	{"options", buildProgram, widerStamp, func(t *harness.T) cl.Program { return built(t, unbuilt(t), widerStamp.on(t.Device.ID)) }, nil},
	{"binary", withBinary, plainStamp, func(t *harness.T) cl.Program { return built(t, reloaded(t, plainStamp.shared(t)), cl.Build{}) }, nil},
	{"binary_with_options", withBinary, otherStamp, func(t *harness.T) cl.Program {
		original := built(t, unbuilt(t), otherStamp.on())
		taken := binariesOf(t, original)
		t.Must(original.Release())
		return built(t, taken.load(t), otherStamp.on(t.Device.ID))
	}, nil},
	{"binary_of_binary", withBinary, otherStamp, func(t *harness.T) cl.Program {
		return built(t, reloaded(t, built(t, reloaded(t, otherStamp.shared(t)), cl.Build{})), cl.Build{})
	}, nil},
	{"one_object", linkProgram, otherStamp, func(t *harness.T) cl.Program {
		return linked(t, cl.Build{Devices: []cl.Device{t.Device.ID}}, compiled(t, unbuilt(t), otherStamp.on(t.Device.ID)))
	}, linking},
	{"two_objects", linkProgram, linkedStamp, func(t *harness.T) (program cl.Program) {
		inputs := []cl.Program{calleeObject(t), callerObject(t)}
		program = linked(t, cl.Build{}, inputs...)
		t.PoisonFreedMemory(func() {
			for _, input := range inputs {
				t.Must(input.Release())
			}
		})
		return program
	}, linking},
	{"library", linkProgram, linkedStamp, func(t *harness.T) cl.Program { return linked(t, cl.Build{}, callerObject(t), calleeLibrary(t)) }, linking},
	{"object_binary", withBinary, linkedStamp, func(t *harness.T) cl.Program {
		return linked(t, cl.Build{}, reloaded(t, callerObject(t)), calleeObject(t))
	}, linking},
	{"library_binary", withBinary, linkedStamp, func(t *harness.T) cl.Program {
		return linked(t, cl.Build{}, callerObject(t), reloaded(t, calleeLibrary(t)))
	}, linking},
	{"linked_binary", withBinary, linkedStamp, func(t *harness.T) cl.Program {
		return built(t, reloaded(t, linked(t, cl.Build{}, callerObject(t), calleeObject(t))), cl.Build{})
	}, linking},
	{"headers", compileProgram, includedOnce, func(t *harness.T) cl.Program {
		return withHeaders(t, "a.h", "#define A 0x10\n", "unused.h", "#error\n", "folder/b.h", "#define VALUE (A + 0x500)\n")
	}, linking},
	{"il", withIL, variant{value: defaultConstants, kernels: []string{"stamp"}}, func(t *harness.T) cl.Program { return built(t, fromIL(t), cl.Build{}) }, harness.Needs{spirv}},
}

// withHeaders takes the name and the text of each header.
func withHeaders(t *harness.T, namesAndTexts ...string) cl.Program {
	var names []string
	var headers []cl.Program
	for i := 0; i < len(namesAndTexts); i += 2 {
		names, headers = append(names, namesAndTexts[i]), append(headers, fromSource(t, namesAndTexts[i+1]))
	}
	program := fromSource(t, "#include \"a.h\"\n#include <folder/b.h>\n"+kernels.Stamp)
	t.Must(program.Compile(cl.Build{}, len(headers), headers, cl.TextsOf(names...)))
	return linked(t, cl.Build{}, program)
}

var originAxis = axes.Of("from", origins, func(o origin) harness.Value[origin] { return harness.V(o.name, o, o.needs...) })

const runsText = "leads to an executable that has the kernels of its source, and runs them as its options say"

var _ = add(harness.Test{
	Name:   "executable",
	Rule:   harness.Rule{Call: spec.CallsOf(origins, func(o origin) string { return o.call }), Text: runsText},
	Clause: func(c harness.Case) harness.Rule { return harness.Rule{Call: originAxis.Of(c).call, Text: runsText} },
	Axes:   harness.Axes{originAxis},
	Run: func(t *harness.T) {
		o := originAxis.Of(t)
		program := o.make(t)
		expectStamp(t, t.Queue(), program, o.value)
		expectKernels(t, program, o.kernels...)
	},
})

var _ = add(harness.Test{
	Name: "executable_info",
	Rule: harness.Rule{Call: buildInfo + ", " + programInfo, Text: "describes an executable as one, however it was made"},
	Axes: harness.Axes{originAxis},
	Where: func(c harness.Case) bool {
		return slices.Contains([]string{"source", "binary", "one_object", "library", "linked_binary", "il"}, originAxis.NameOf(c))
	},
	Run: func(t *harness.T) {
		program := originAxis.Of(t).make(t)
		expectOwners(t, program, t.Device.ID)
		expectBuild(t, program, t.Device.ID, cl.BuildSuccess, cl.ProgramBinaryTypeExecutable)
	},
})

func expectOwners(t *harness.T, program cl.Program, devices ...cl.Device) {
	queries.Expect(t, program.Info(cl.InfoProgramContext), t.Context())
	queries.Expect(t, program.Info(cl.InfoProgramNumDevices), uint32(len(devices)))
	listed := harness.Must(cl.List[cl.Device](program.Info(cl.InfoProgramDevices)))
	harness.Equal(t, "the length of CL_PROGRAM_DEVICES", len(listed), len(devices))
	for i, device := range listed {
		if harness.OneOf(t, "an element of CL_PROGRAM_DEVICES", device, devices...); i > 0 {
			harness.NotEqual(t, "an element of CL_PROGRAM_DEVICES", device, listed[0])
		}
	}
}

func expectBuild(t *harness.T, program cl.Program, device cl.Device, status cl.BuildStatus, types ...cl.BinaryType) {
	queries.Expect(t, program.BuildInfo(device, cl.InfoProgramBuildStatus), status)
	if t.Device.AtLeast(1, 2) && types != nil {
		queries.Expect(t, program.BuildInfo(device, cl.InfoProgramBinaryType), types...)
	}
}
