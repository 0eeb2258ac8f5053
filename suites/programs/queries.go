package programs

import (
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/queries"
)

const (
	kernelInfo    = "clGetKernelInfo"
	workGroupInfo = "clGetKernelWorkGroupInfo"
	subGroupInfo  = "clGetKernelSubGroupInfo"
	argInfo       = "clGetKernelArgInfo"
)

// question is a query about an object of the type O, with the size of its answer.
type question[O any] struct {
	name, call string
	size       int
	of         func(*harness.T, O) cl.Query
	needs      harness.Needs
}

// asker makes the questions of one call.
func asker[O any, Name interface{ String() string }](call string, of func(*harness.T, O, Name) cl.Query) func(Name, int, ...harness.Requirement) question[O] {
	return func(name Name, size int, needs ...harness.Requirement) question[O] {
		short := strings.NewReplacer("cl_program_", "", "cl_kernel_", "").Replace(strings.ToLower(name.String()))
		return question[O]{short, call, size, func(t *harness.T, object O) cl.Query { return of(t, object, name) }, needs}
	}
}

const anySize, wordSize = queries.AnySize, queries.Word

var (
	ofProgram = asker(programInfo, func(_ *harness.T, p cl.Program, name cl.ProgramInfo) cl.Query { return p.Info(name) })
	ofBuild   = asker(buildInfo, func(t *harness.T, p cl.Program, name cl.BuildInfo) cl.Query { return p.BuildInfo(t.Device.ID, name) })
	ofKernel  = asker(kernelInfo, func(_ *harness.T, k cl.Kernel, name cl.KernelInfo) cl.Query { return k.Info(name) })
	ofGroups  = asker(workGroupInfo, func(t *harness.T, k cl.Kernel, name cl.WorkGroupInfo) cl.Query {
		return k.WorkGroupInfo(t.Device.ID, name)
	})
	ofArg  = asker(argInfo, func(_ *harness.T, k cl.Kernel, name cl.ArgInfo) cl.Query { return k.ArgInfo(1, name) })
	ofSubs = asker(subGroupInfo, func(t *harness.T, k cl.Kernel, name cl.SubGroupInfo) cl.Query {
		return k.SubGroupInfo(t.Device.ID, name, wordSize, only(1))
	})

	programQueries = []question[cl.Program]{
		ofProgram(cl.InfoProgramReferenceCount, 4), ofProgram(cl.InfoProgramContext, wordSize), ofProgram(cl.InfoProgramNumDevices, 4),
		ofProgram(cl.InfoProgramDevices, wordSize), ofProgram(cl.InfoProgramSource, anySize), ofProgram(cl.InfoProgramBinarySizes, wordSize),
		ofProgram(cl.InfoProgramNumKernels, wordSize, cl12), ofProgram(cl.InfoProgramKernelNames, anySize, cl12),
		ofProgram(cl.InfoProgramScopeGlobalCtorsPresent, 4, cl22), ofProgram(cl.InfoProgramScopeGlobalDtorsPresent, 4, cl22),
		ofBuild(cl.InfoProgramBuildStatus, 4), ofBuild(cl.InfoProgramBuildOptions, anySize), ofBuild(cl.InfoProgramBuildLog, anySize),
		ofBuild(cl.InfoProgramBinaryType, 4, cl12), ofBuild(cl.InfoProgramBuildGlobalVariableTotalSize, wordSize, cl20),
	}
	kernelQueries = []question[cl.Kernel]{
		ofKernel(cl.InfoKernelFunctionName, anySize), ofKernel(cl.InfoKernelNumArgs, 4), ofKernel(cl.InfoKernelReferenceCount, 4),
		ofKernel(cl.InfoKernelContext, wordSize), ofKernel(cl.InfoKernelProgram, wordSize), ofKernel(cl.InfoKernelAttributes, anySize, cl12),
		ofGroups(cl.InfoKernelWorkGroupSize, wordSize), ofGroups(cl.InfoKernelCompileWorkGroupSize, 3*wordSize), ofGroups(cl.InfoKernelLocalMemSize, 8),
		ofGroups(cl.InfoKernelPreferredWorkGroupSizeMultiple, wordSize), ofGroups(cl.InfoKernelPrivateMemSize, 8),
	}
	signatureQueries = []question[cl.Kernel]{
		ofArg(cl.InfoKernelArgAddressQualifier, 4, cl12), ofArg(cl.InfoKernelArgAccessQualifier, 4, cl12), ofArg(cl.InfoKernelArgTypeName, anySize, cl12),
		ofArg(cl.InfoKernelArgTypeQualifier, 8, cl12), ofArg(cl.InfoKernelArgName, anySize, cl12),
		ofSubs(cl.InfoKernelMaxSubGroupSizeForNdrange, wordSize, subGroups), ofSubs(cl.InfoKernelSubGroupCountForNdrange, wordSize, subGroups),
		ofSubs(cl.InfoKernelMaxNumSubGroups, wordSize, subGroups), ofSubs(cl.InfoKernelCompileNumSubGroups, wordSize, subGroups),
	}
)

// sizeTests returns the tests of the sizes and of the optional out-parameters of some queries.
func sizeTests[O any](prefix, calls string, questions []question[O], object func(*harness.T, question[O]) O) []harness.Test {
	axis := axes.Of("query", questions, func(q question[O]) harness.Value[question[O]] { return harness.V(q.name, q, q.needs...) })
	query := func(t *harness.T) cl.Query { return axis.Of(t).of(t, object(t, axis.Of(t))) }
	return []harness.Test{{
		Name: prefix + "_info_size", Rule: queries.SizeRule(calls), Axes: harness.Axes{axis, queries.Form},
		Clause: func(c harness.Case) harness.Rule { return queries.SizeRule(axis.Of(c).call) },
		Run:    func(t *harness.T) { queries.CheckSize(t, query(t), axis.Of(t).size) },
	}, {
		Name: prefix + "_info_forms", Rule: harness.Rule{Call: calls, Text: queries.OptionalText}, Axes: harness.Axes{axis},
		Clause: func(c harness.Case) harness.Rule {
			return harness.Rule{Call: axis.Of(c).call, Text: queries.OptionalText}
		},
		Run: func(t *harness.T) { queries.CheckForms(t, query(t)) },
	}}
}

var _ = add(sizeTests("program", programInfo+", "+buildInfo, programQueries, func(t *harness.T, _ question[cl.Program]) cl.Program { return otherStamp.shared(t) })...)

var _ = add(sizeTests("kernel", kernelInfo+", "+workGroupInfo+", "+argInfo+", "+subGroupInfo, slices.Concat(kernelQueries, signatureQueries),
	func(t *harness.T, q question[cl.Kernel]) cl.Kernel {
		switch q.call {
		case argInfo:
			return newKernel(t, signatures, "pointers")
		case subGroupInfo:
			return newKernel(t, workItems, "locate")
		}
		return newKernel(t, workItems, "locate_fixed")
	})...)

var binariesAxis = harness.NewAxis("form", named("size_only"), named("exact"), named("spare_room"), named("too_small"), named("unbuilt"), named("skipped").Thorough())

func named(name string) harness.Value[string] { return harness.V(name, name) }

var _ = add(harness.Test{
	Name: "binaries_size",
	Rule: harness.Rule{Call: programInfo, Text: "takes CL_PROGRAM_BINARIES as an array with a pointer for each device, and has no binary before a build"},
	Axes: harness.Axes{binariesAxis},
	Run: func(t *harness.T) {
		program, size := plainStamp.shared(t), noName
		switch taken := binariesOf(t, program); binariesAxis.Of(t) {
		case "size_only":
			t.Must(program.Info(cl.InfoProgramBinaries).Raw(0, nil, &size))
		case "exact":
			t.Must(program.Binaries(taken.places, &size))
		case "spare_room":
			t.Must(program.Binaries(append(taken.places, 0, 0), &size))
		case "skipped":
			t.AdvisoryFromHere("the latest revisions of the specification do not say that a NULL pointer is skipped")
			t.Must(program.Binaries(only(cl.Pointer(0)), &size))
		case "too_small":
			room := holding(t, append(word(uint32(taken.places[0])), word(uint32(uint64(taken.places[0])>>32))...)).Bytes
			negative.Refuse(t, func() error { return program.Info(cl.InfoProgramBinaries).Raw(wordSize-1, room, nil) }, cl.ErrInvalidValue)
			return
		case "unbuilt":
			queries.ExpectList(t, unbuilt(t).Info(cl.InfoProgramBinarySizes), 0)
			return
		}
		harness.Equal(t, "the size of CL_PROGRAM_BINARIES", size, wordSize)
	},
})

var _ = add(harness.Test{
	Name: "program_info",
	Rule: harness.Rule{Call: programInfo, Text: "gives a program's context and devices before any build, and a reference count that follows its references"},
	Run: func(t *harness.T) {
		program := unbuilt(t)
		expectOwners(t, program, t.Device.ID)
		expectCounted(t, program.Info(cl.InfoProgramReferenceCount), program.Retain, program.Release)
	},
})

func expectCounted(t *harness.T, count cl.Query, retain, release func() error) {
	first := harness.Must(cl.Value[uint32](count))
	harness.AtLeast(t, count.String(), first, 1)
	t.Must(retain())
	t.Advisory("a reference count is stale at once, and only for finding leaks", func() { queries.Expect(t, count, first+1) })
	t.Must(release())
}

var _ = add(harness.Test{
	Name:  "no_constructors",
	Rule:  harness.Rule{Call: programInfo, Text: "finds no constructors and no destructors in OpenCL C"},
	Needs: harness.Needs{cl22},
	Run: func(t *harness.T) {
		queries.Expect(t, plainStamp.shared(t).Info(cl.InfoProgramScopeGlobalCtorsPresent), uint32(0))
		queries.Expect(t, plainStamp.shared(t).Info(cl.InfoProgramScopeGlobalDtorsPresent), uint32(0))
	},
})

// asking is a query, and the objects that a mistake may ask about instead.
type asking struct {
	query   cl.Query
	program cl.Program
	kernel  cl.Kernel
}

// queryErrors describes a query call, whose valid form is one of its questions.
func queryErrors(name, call string, needs harness.Needs, valid func(*harness.T) asking, mistakes ...negative.Mistake[asking]) harness.Test {
	return negative.Call[asking]{
		Name: name, Func: call, Needs: needs, Mistakes: mistakes,
		Valid:  func(t *harness.T) *asking { return new(valid(t)) },
		Invoke: func(a *asking) error { return negative.ErrorOf(cl.Value[[32]uint64](a.query)) },
	}.Test()
}

func instead(name, when string, code cl.Error, query func(*harness.T, *asking) cl.Query) negative.Mistake[asking] {
	return negative.If(name, when, code, func(t *harness.T, a *asking) { a.query = query(t, a) })
}

func unknown(query func(*harness.T, *asking) cl.Query) negative.Mistake[asking] {
	return instead("no_such_name", "the name is not one of its queries", cl.ErrInvalidValue, query)
}

func tooEarly(name string, info cl.ProgramInfo, program func(*harness.T) cl.Program) negative.Mistake[asking] {
	return instead(name, "it is asked for "+info.String()+" of a program without an executable", cl.ErrInvalidProgramExecutable,
		func(t *harness.T, _ *asking) cl.Query { return program(t).Info(info) }).Needs(cl12)
}

var _ = add(queryErrors("program_info_errors", programInfo, nil,
	func(t *harness.T) asking {
		p := plainStamp.shared(t)
		return asking{query: p.Info(cl.InfoProgramContext), program: p}
	},
	instead("null_program", "the program is NULL", cl.ErrInvalidProgram, func(*harness.T, *asking) cl.Query { return cl.Program(0).Info(cl.InfoProgramContext) }),
	unknown(func(_ *harness.T, a *asking) cl.Query { return a.program.Info(noName) }),
	tooEarly("count_not_built", cl.InfoProgramNumKernels, unbuilt), tooEarly("names_not_built", cl.InfoProgramKernelNames, unbuilt),
	tooEarly("count_build_failed", cl.InfoProgramNumKernels, failed), tooEarly("names_build_failed", cl.InfoProgramKernelNames, failed),
	tooEarly("count_only_compiled", cl.InfoProgramNumKernels, callerObject).Needs(linker),
))

var _ = add(queryErrors("build_info_errors", buildInfo, nil,
	func(t *harness.T) asking {
		p := plainStamp.shared(t)
		return asking{query: p.BuildInfo(t.Device.ID, cl.InfoProgramBuildStatus), program: p}
	},
	instead("null_program", "the program is NULL", cl.ErrInvalidProgram,
		func(t *harness.T, _ *asking) cl.Query {
			return cl.Program(0).BuildInfo(t.Device.ID, cl.InfoProgramBuildStatus)
		}),
	unknown(func(t *harness.T, a *asking) cl.Query { return a.program.BuildInfo(t.Device.ID, noName) }),
	instead("null_device", "the device is NULL", cl.ErrInvalidDevice, func(_ *harness.T, a *asking) cl.Query { return a.program.BuildInfo(0, cl.InfoProgramBuildStatus) }),
	instead("foreign_device", "the device is not the program's", cl.ErrInvalidDevice,
		func(t *harness.T, a *asking) cl.Query {
			return a.program.BuildInfo(t.Device.Peer.ID, cl.InfoProgramBuildStatus)
		}).Needs(harness.TwoDevices),
))

// kernelQueryErrors has the mistakes that every query of a kernel lists. Ask takes the name of a query.
func kernelQueryErrors(name, call string, needs harness.Needs, p harness.Program, kernel string, valid uint32,
	ask func(*harness.T, cl.Kernel, uint32) cl.Query, mistakes ...negative.Mistake[asking],
) harness.Test {
	return queryErrors(name, call, needs,
		func(t *harness.T) asking {
			k := newKernel(t, p, kernel)
			return asking{query: ask(t, k, valid), kernel: k}
		},
		append(mistakes,
			instead("null_kernel", "the kernel is NULL", cl.ErrInvalidKernel, func(t *harness.T, _ *asking) cl.Query { return ask(t, 0, valid) }),
			unknown(func(t *harness.T, a *asking) cl.Query { return ask(t, a.kernel, noName) }))...)
}

var _ = add(kernelQueryErrors("kernel_info_errors", kernelInfo, nil, workItems, "locate", uint32(cl.InfoKernelNumArgs),
	func(_ *harness.T, k cl.Kernel, name uint32) cl.Query { return k.Info(cl.KernelInfo(name)) }))

var _ = add(kernelQueryErrors("work_group_info_errors", workGroupInfo, nil, workItems, "locate", uint32(cl.InfoKernelWorkGroupSize),
	func(t *harness.T, k cl.Kernel, name uint32) cl.Query {
		return k.WorkGroupInfo(t.Device.ID, cl.WorkGroupInfo(name))
	},
	instead("foreign_device", "the device is not the kernel's", cl.ErrInvalidDevice,
		func(t *harness.T, a *asking) cl.Query {
			return a.kernel.WorkGroupInfo(t.Device.Peer.ID, cl.InfoKernelWorkGroupSize)
		}).Needs(harness.TwoDevices),
	instead("global_work_size", "it is asked for CL_KERNEL_GLOBAL_WORK_SIZE of a kernel that is not built in", cl.ErrInvalidValue,
		func(t *harness.T, a *asking) cl.Query {
			return a.kernel.WorkGroupInfo(t.Device.ID, cl.InfoKernelGlobalWorkSize)
		}).
		Needs(cl12).AdvisoryOn(func(d *harness.Device) bool { return d.Type&cl.DeviceTypeCustom != 0 }, "older revisions allow the query on a custom device"),
))

var _ = add(kernelQueryErrors("arg_info_errors", argInfo, harness.Needs{cl12}, signatures, "values", uint32(cl.InfoKernelArgName),
	func(_ *harness.T, k cl.Kernel, name uint32) cl.Query { return k.ArgInfo(0, cl.ArgInfo(name)) },
	instead("index_past_last", "the index is the number of arguments", cl.ErrInvalidArgIndex,
		func(_ *harness.T, a *asking) cl.Query { return a.kernel.ArgInfo(6, cl.InfoKernelArgName) }),
))

func badInput(name, when string, size int, input []int) negative.Mistake[asking] {
	return instead(name, when, cl.ErrInvalidValue, func(t *harness.T, a *asking) cl.Query {
		return a.kernel.SubGroupInfo(t.Device.ID, cl.InfoKernelSubGroupCountForNdrange, size, input)
	})
}

var _ = add(kernelQueryErrors("sub_group_info_errors", subGroupInfo, harness.Needs{subGroups}, workItems, "locate", uint32(cl.InfoKernelSubGroupCountForNdrange),
	func(t *harness.T, k cl.Kernel, name uint32) cl.Query {
		return k.SubGroupInfo(t.Device.ID, cl.SubGroupInfo(name), wordSize, only(1))
	},
	badInput("null_input", "the input is NULL", wordSize, nil), badInput("empty_input", "the size of the input is 0", 0, only(1)),
	badInput("ragged_input", "the size of the input is no multiple of that of a size_t", wordSize+1, []int{1, 1}),
	instead("foreign_device", "the device is not the kernel's", cl.ErrInvalidDevice,
		func(t *harness.T, a *asking) cl.Query {
			return a.kernel.SubGroupInfo(t.Device.Peer.ID, cl.InfoKernelMaxNumSubGroups, 0, nil)
		}).
		Or(cl.ErrInvalidOperation).Needs(harness.TwoDevices),
))
