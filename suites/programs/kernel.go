package programs

import (
	"errors"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/kernels"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/queries"
)

const (
	createKernel  = "clCreateKernel"
	createKernels = "clCreateKernelsInProgram"
)

// allKernels makes each kernel of a program, into an array with room to spare.
func allKernels(t *harness.T, program cl.Program, names []string) map[string]cl.Kernel {
	array, count := make([]cl.Kernel, len(names)+2), uint32(noName)
	t.Must(program.CreateKernels(len(array), array, &count))
	harness.Equal(t, "the number of kernels", count, uint32(len(names)))
	return byName(t, array[:count], names)
}

func byName(t *harness.T, made []cl.Kernel, names []string) map[string]cl.Kernel {
	found := map[string]cl.Kernel{}
	for _, kernel := range made {
		harness.NotEqual(t, "a kernel", kernel, 0)
		answer := harness.Must(cl.List[byte](kernel.Info(cl.InfoKernelFunctionName)))
		name := strings.TrimSuffix(string(answer), "\x00")
		if !slices.Contains(names, name) || found[name] != 0 {
			t.Reject(answer, "a kernel has a name that is repeated, or not the program's\nit is %.100q", name)
		}
		found[name] = kernel
	}
	return found
}

var arrayAxis = harness.Plain("array", "spare_room", "exact", "exact_without_count", "neither")

var _ = add(harness.Test{
	Name: "all_kernels",
	Rule: harness.Rule{Call: createKernels, Text: "makes a new kernel object for each kernel function, or only counts them"},
	Axes: harness.Axes{arrayAxis},
	Run: func(t *harness.T) {
		program, names := widerStamp.shared(t), widerStamp.kernels
		array, count := make([]cl.Kernel, len(names)), new(uint32)
		var made map[string]cl.Kernel
		switch arrayAxis.Of(t) {
		case "neither":
			t.Must(program.CreateKernels(0, nil, nil))
			fallthrough
		case "spare_room":
			made = allKernels(t, program, names)
		case "exact_without_count":
			count = nil
			fallthrough
		default:
			t.Must(program.CreateKernels(len(array), array, count))
			made = byName(t, array, names)
		}
		harness.NotEqual(t, "a kernel of a second call", allKernels(t, program, names)["stamp"], made["stamp"])
		queries.Expect(t, made["stamp_other"].Info(cl.InfoKernelNumArgs), uint32(2))
		expectStampOf(t, t.Queue(), made["stamp"], widerStamp.value)
	},
})

var _ = add(harness.Test{
	Name: "no_kernels",
	Rule: harness.Rule{Call: createKernels + ", " + programInfo, Text: "finds no kernel in a program that has only other functions"},
	Run: func(t *harness.T) {
		program := built(t, fromSource(t, callee), cl.Build{})
		if err := program.CreateKernels(0, nil, new(uint32)); errors.Is(err, cl.ErrInvalidProgramExecutable) {
			t.Advisory("the specification does not say that a build without kernels makes an executable", func() { t.Must(err) })
			return
		}
		allKernels(t, program, nil)
		if t.Device.AtLeast(1, 2) {
			queries.Expect(t, program.Info(cl.InfoProgramNumKernels), 0)
			if names := harness.Must(cl.List[byte](program.Info(cl.InfoProgramKernelNames))); len(names) > 0 {
				expectList(t, program.Info(cl.InfoProgramKernelNames), ';')
			}
		}
	},
})

var _ = add(harness.Test{
	Name: "long_kernel_name",
	Rule: harness.Rule{Call: createKernel, Text: "takes a name of more than 255 characters"},
	Run: func(t *harness.T) {
		name := strings.Repeat("long_name_", 32)
		kernel := harness.Must(t.Build(harness.Program{Source: strings.Replace(kernels.Stamp, "stamp(", name+"(", 1)}).CreateKernel(name))
		expectText(t, kernel.Info(cl.InfoKernelFunctionName), name)
		expectStampOf(t, t.Queue(), kernel, 1)
	},
})

type creating struct {
	program cl.Program
	name    cl.CString
	array   []cl.Kernel
	room    int
}

func validCreation(t *harness.T) *creating {
	return &creating{plainStamp.shared(t), cl.CText("stamp"), make([]cl.Kernel, 2), 2}
}

func noExecutable(name, when string, program func(*harness.T) cl.Program) negative.Mistake[creating] {
	return negative.If(name, when, cl.ErrInvalidProgramExecutable, func(t *harness.T, a *creating) { a.program = program(t) })
}

func failed(t *harness.T) cl.Program {
	program := unbuilt(t)
	failToBuild(t, program)
	return program
}

var executableMistakes = []negative.Mistake[creating]{
	negative.If("null_program", "the program is NULL", cl.ErrInvalidProgram, func(_ *harness.T, a *creating) { a.program = 0 }),
	noExecutable("not_built", "the program has not been built", unbuilt),
	noExecutable("build_failed", "the program's only build has failed", failed),
	noExecutable("only_compiled", "the program has only been compiled", func(t *harness.T) cl.Program { return compiled(t, unbuilt(t), otherStamp.on()) }).Needs(linker),
	noExecutable("binary_not_built", "the program's binary has not been built", func(t *harness.T) cl.Program { return reloaded(t, plainStamp.shared(t)) }),
}

func wrongName(name, when, kernel string) negative.Mistake[creating] {
	return negative.If(name, when, cl.ErrInvalidKernelName, func(_ *harness.T, a *creating) { a.name = cl.CText(kernel) })
}

var _ = add(negative.Call[creating]{
	Name: "create_kernel_errors", Func: createKernel, HasErrcode: true, Valid: validCreation,
	Invoke: func(a *creating) error { return negative.ErrorOf(a.program.CreateKernelNamed(a.name)) },
	Mistakes: slices.Concat(executableMistakes, []negative.Mistake[creating]{
		negative.BadValue("null_name", "the name is NULL", func(_ *harness.T, a *creating) { a.name = nil }),
		wrongName("empty_name", "the name is empty", ""),
		wrongName("shorter_name", "the name is only the start of a kernel's", "stam"),
		wrongName("longer_name", "the name only starts with a kernel's", "stamp_others"),
		wrongName("other_case", "the name has other letter case", "STAMP"),
		negative.If("not_a_kernel", "the function is not a kernel", cl.ErrInvalidKernelName, func(t *harness.T, a *creating) {
			a.program, a.name = sharedProgram(t, workItems, "locate"), cl.CText("record")
		}),
	}),
}.Test())

var _ = add(negative.Call[creating]{
	Name: "all_kernels_errors", Func: createKernels, Valid: validCreation,
	Invoke: func(a *creating) error { return a.program.CreateKernels(a.room, a.array, nil) },
	Mistakes: slices.Concat(executableMistakes, []negative.Mistake[creating]{
		negative.BadValue("too_little_room", "the array is shorter than the number of kernels", func(_ *harness.T, a *creating) { a.room-- }),
		negative.BadValue("no_room", "there is an array and its length is 0", func(_ *harness.T, a *creating) { a.room = 0 }),
	}),
}.Test())
