package programs

import (
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/kernels"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/queries"
)

const keepArgInfo = "-cl-kernel-arg-info"

var signatures = harness.Program{Source: kernels.Signatures, Options: keepArgInfo}

// maker makes a kernel object of a shared program.
type maker func(t *harness.T, p harness.Program, name string) cl.Kernel

var makerAxis = harness.NewAxis("made",
	harness.V("by_name", maker(newKernel)),
	harness.V("with_all", maker(func(t *harness.T, p harness.Program, name string) cl.Kernel {
		program, count := sharedProgram(t, p, name), uint32(0)
		all := make([]cl.Kernel, 16)
		t.Must(program.CreateKernels(len(all), all, &count))
		for _, kernel := range all[:min(count, 16)] {
			if harness.Must(cl.Text(kernel.Info(cl.InfoKernelFunctionName))) == name {
				return kernel
			}
		}
		t.Failf("no kernel of the program is named %s", name)
		return 0
	})),
	harness.V("as_clone", maker(func(t *harness.T, p harness.Program, name string) (clone cl.Kernel) {
		source := newKernel(t, p, name)
		clone = harness.Must(source.Clone())
		t.PoisonFreedMemory(func() { t.Must(source.Release()) })
		return clone
	}), cl21),
)

// declared is a kernel of workItems.
type declared struct {
	name       string
	arguments  uint32
	required   cl.Vec
	attributes []string
}

var declaredAxis = axes.Of("kernel", []declared{
	{"locate", 3, cl.Vec{}, nil},
	{"locate_fixed", 3, *block.local, []string{"reqd_work_group_size(2,3,2)"}},
	{"hinted", 1, cl.Vec{}, []string{"vec_type_hint(float4)", "work_group_size_hint(4,2,1)"}},
	{"no_arguments", 0, cl.Vec{}, nil},
}, func(d declared) harness.Value[declared] { return harness.V(d.name, d) })

func declaredKernel(t *harness.T) (cl.Kernel, declared) {
	return makerAxis.Of(t)(t, workItems, declaredAxis.Of(t).name), declaredAxis.Of(t)
}

var _ = add(harness.Test{
	Name: "kernel_info",
	Rule: harness.Rule{Call: kernelInfo, Text: "gives a kernel's name, number of arguments, context and program"},
	Axes: harness.Axes{declaredAxis, makerAxis},
	Run: func(t *harness.T) {
		kernel, d := declaredKernel(t)
		expectText(t, kernel.Info(cl.InfoKernelFunctionName), d.name)
		queries.Expect(t, kernel.Info(cl.InfoKernelNumArgs), d.arguments)
		queries.Expect(t, kernel.Info(cl.InfoKernelContext), t.Context())
		queries.Expect(t, kernel.Info(cl.InfoKernelProgram), sharedProgram(t, workItems, d.name))
		expectCounted(t, kernel.Info(cl.InfoKernelReferenceCount), kernel.Retain, kernel.Release)
	},
})

var _ = add(harness.Test{
	Name:  "kernel_attributes",
	Rule:  harness.Rule{Call: kernelInfo, Text: "gives the attributes of a kernel as they were declared"},
	Needs: harness.Needs{cl12},
	Axes:  harness.Axes{declaredAxis, makerAxis},
	Run: func(t *harness.T) {
		kernel, d := declaredKernel(t)
		answer := expectTerminated(t, kernel.Info(cl.InfoKernelAttributes))
		got := strings.ReplaceAll(string(answer), " ", "") // a driver may add attributes of its own
		for _, standard := range []string{"reqd_work_group_size(2,3,2)", "vec_type_hint(float4)", "work_group_size_hint(4,2,1)"} {
			if want := strings.Contains(strings.Join(d.attributes, ""), standard); strings.Contains(got, standard) != want {
				t.As(wrongQuery, func() { t.Reject(answer, "CL_KERNEL_ATTRIBUTES is wrong\nit is %.200q, want %q", answer, d.attributes) })
			}
		}
	},
})

var namedDevice = harness.NewAxis("device", harness.V("given", true), harness.V("null", false))

var _ = add(harness.Test{
	Name: "work_group_info",
	Rule: harness.Rule{Call: workGroupInfo, Text: "gives the size of work-group that the source requires, and limits within the device's, for a NULL device too if there is only one"},
	Axes: harness.Axes{declaredAxis, makerAxis, namedDevice},
	Run: func(t *harness.T) {
		kernel, d := declaredKernel(t)
		device := cl.Device(0)
		if namedDevice.Of(t) {
			device = t.Device.ID
		}
		queries.ExpectList(t, kernel.WorkGroupInfo(device, cl.InfoKernelCompileWorkGroupSize), d.required[:]...)
		most := deviceValue[uint](t.Device, cl.InfoDeviceMaxWorkGroupSize)
		size := harness.Must(cl.Value[uint](kernel.WorkGroupInfo(device, cl.InfoKernelWorkGroupSize)))
		harness.AtLeast(t, "CL_KERNEL_WORK_GROUP_SIZE", size, 1)
		harness.AtMost(t, "CL_KERNEL_WORK_GROUP_SIZE", size, most)
		multiple := harness.Must(cl.Value[uint](kernel.WorkGroupInfo(device, cl.InfoKernelPreferredWorkGroupSizeMultiple)))
		harness.AtLeast(t, "CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE", multiple, 1)
	},
})

func localMemoryOf(t *harness.T, kernel cl.Kernel) uint64 {
	return harness.Must(cl.Value[uint64](kernel.WorkGroupInfo(t.Device.ID, cl.InfoKernelLocalMemSize)))
}

const (
	localMemSize = "CL_KERNEL_LOCAL_MEM_SIZE"
	// ownLocalMemory is what the kernel "exchange" declares, and padding how much a driver may add to an argument.
	ownLocalMemory, padding = 1024, 1024
)

func expectLocalMemory(t *harness.T, kernel cl.Kernel, unset uint64, given int) {
	got := localMemoryOf(t, kernel)
	harness.AtLeast(t, localMemSize, got, uint64(ownLocalMemory+given))
	harness.AtMost(t, localMemSize, got, unset+uint64(given+padding))
}

var localHistory = harness.NewAxis("argument",
	harness.V("unset", []int{}), harness.V("set", []int{4096}), harness.V("grown", []int{16, 6000}), harness.V("shrunk", []int{8192, 16}))

var askedAxis = harness.NewAxis("of", harness.V("itself", "itself"), harness.V("clone", "clone", cl21), harness.V("twin", "twin"))

var _ = add(harness.Test{
	Name:  "local_memory_size",
	Rule:  harness.Rule{Call: workGroupInfo, Text: "counts a kernel's local variables, and the latest size of each local argument of that kernel object"},
	Needs: harness.Needs{fullProfile},
	Axes:  harness.Axes{localHistory, askedAxis},
	Run: func(t *harness.T) {
		kernel, given := newKernel(t, workItems, "exchange"), 0
		unset := localMemoryOf(t, kernel)
		for _, given = range localHistory.Of(t) {
			t.Must(kernel.SetArgAt(1, given, nil))
			localMemoryOf(t, kernel)
		}
		switch askedAxis.Of(t) {
		case "clone":
			kernel = harness.Must(kernel.Clone())
		case "twin":
			kernel, given = newKernel(t, workItems, "exchange"), 0
		}
		expectLocalMemory(t, kernel, unset, given)
	},
})

var _ = add(harness.Test{
	Name: "local_memory_sum",
	Rule: harness.Rule{Call: workGroupInfo, Text: "counts the local memory of every local argument"},
	Run: func(t *harness.T) {
		b := bind(t, mixed)
		b.set(t, mixed.find("local"), localWords(100))
		b.set(t, mixed.find("second local"), localWords(130))
		harness.AtLeast(t, localMemSize, localMemoryOf(t, b.kernel), 4*(100+130))
	},
})

var subGroupAxis = harness.NewAxis("check",
	of("counts", func(t *harness.T, k cl.Kernel) {
		total, each := groupLimits(t, k)
		for _, local := range [][]int{{1}, {4}, {2, 3}, {2, 3, 2}, {min(total, each[0])}} {
			full := *single
			if copy(full[:], local); !fits(t, k, full) {
				continue
			}
			size, count := subGroupValue(t, k, cl.InfoKernelMaxSubGroupSizeForNdrange, local...), 0
			harness.AtLeast(t, "CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE", size, 1)
			count = subGroupValue(t, k, cl.InfoKernelSubGroupCountForNdrange, local...)
			harness.AtLeast(t, "CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE", count, (volume(full)+size-1)/size)
			harness.AtMost(t, "CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE", count, volume(full))
		}
	}),
	of("none_required", func(t *harness.T, k cl.Kernel) {
		harness.Equal(t, "CL_KERNEL_COMPILE_NUM_SUB_GROUPS", subGroupValue(t, k, cl.InfoKernelCompileNumSubGroups), 0)
		harness.AtLeast(t, "CL_KERNEL_MAX_NUM_SUB_GROUPS", subGroupValue(t, k, cl.InfoKernelMaxNumSubGroups), 1)
	}),
	of("local_size_for_one", func(t *harness.T, k cl.Kernel) {
		local := localSizeFor(t, k, 1)
		harness.AtLeast(t, "the first local size", local[0], 1)
		harness.Equal(t, "the second local size", local[1], 1)
		harness.Equal(t, "the third local size", local[2], 1)
		harness.Equal(t, "the count of sub-groups for that local size", subGroupValue(t, k, cl.InfoKernelSubGroupCountForNdrange, local[:]...), 1)
	}),
	of("local_size_for_too_many", func(t *harness.T, k cl.Kernel) {
		total, _ := groupLimits(t, k)
		for _, size := range localSizeFor(t, k, total+1) {
			harness.Equal(t, "a local size", size, 0)
		}
	}),
)

func subGroupValue(t *harness.T, kernel cl.Kernel, name cl.SubGroupInfo, input ...int) int {
	return harness.Must(cl.Value[int](kernel.SubGroupInfo(t.Device.ID, name, wordSize*len(input), input)))
}

func localSizeFor(t *harness.T, kernel cl.Kernel, count int) cl.Vec {
	return harness.Must(cl.Value[cl.Vec](kernel.SubGroupInfo(t.Device.ID, cl.InfoKernelLocalSizeForSubGroupCount, wordSize, only(count))))
}

var _ = add(harness.Test{
	Name:  "sub_group_info",
	Rule:  harness.Rule{Call: subGroupInfo, Text: "gives sizes and counts of sub-groups that agree with each other and with the work-group"},
	Needs: harness.Needs{subGroups},
	Axes:  harness.Axes{subGroupAxis},
	Run:   func(t *harness.T) { subGroupAxis.Of(t)(t, newKernel(t, workItems, "locate")) },
})

// signed is a parameter of a kernel of signatures.
type signed struct {
	name, typeName string
	address        cl.AddressQualifier
	qualifiers     cl.TypeQualifier
	access         cl.AccessQualifier
}

type signature struct {
	kernel     string
	parameters []signed
}

const (
	inGlobal, inPrivate = cl.KernelArgAddressGlobal, cl.KernelArgAddressPrivate
	noAccess            = cl.KernelArgAccessNone
)

var signatureAxis = harness.NewAxis("kernel",
	harness.V("pointers", signature{"pointers", []signed{
		{"plain", "float*", inGlobal, 0, noAccess},
		{"read", "uint4*", inGlobal, cl.KernelArgTypeConst, noAccess},
		{"alone", "int*", inGlobal, cl.KernelArgTypeRestrict, noAccess},
		{"changing", "int*", inGlobal, cl.KernelArgTypeVolatile, noAccess},
		{"table", "short*", cl.KernelArgAddressConstant, cl.KernelArgTypeConst, noAccess},
		{"scratch", "uchar*", cl.KernelArgAddressLocal, 0, noAccess},
		{"fixed", "int*", inGlobal, 0, noAccess},
		{"every", "counter*", inGlobal, cl.KernelArgTypeConst | cl.KernelArgTypeVolatile | cl.KernelArgTypeRestrict, noAccess},
	}}),
	harness.V("values", signature{"values", []signed{
		{"number", "uint", inPrivate, 0, noAccess}, {"fixed", "float3", inPrivate, 0, noAccess}, {"both", "pair", inPrivate, 0, noAccess},
		{"count", "counter", inPrivate, 0, noAccess}, {"small", "ushort", inPrivate, 0, noAccess}, {"letters", "char16", inPrivate, 0, noAccess},
	}}),
	harness.V("images", signature{"with_images", []signed{
		{"source", "image2d_t", inGlobal, 0, cl.KernelArgAccessReadOnly}, {"target", "image2d_t", inGlobal, 0, cl.KernelArgAccessWriteOnly},
		{"plain", "image3d_t", inGlobal, 0, cl.KernelArgAccessReadOnly}, {"how", "sampler_t", inPrivate, 0, noAccess},
	}}, harness.Images),
)

var argQuery = harness.NewAxis("query",
	harness.V("name", cl.InfoKernelArgName), harness.V("type_name", cl.InfoKernelArgTypeName), harness.V("address", cl.InfoKernelArgAddressQualifier),
	harness.V("access", cl.InfoKernelArgAccessQualifier), harness.V("qualifiers", cl.InfoKernelArgTypeQualifier),
)

var _ = add(harness.Test{
	Name:  "arg_info",
	Rule:  harness.Rule{Call: argInfo, Text: "describes each argument as it was declared"},
	Needs: harness.Needs{cl12},
	Axes:  harness.Axes{signatureAxis, argQuery, makerAxis},
	Run: func(t *harness.T) {
		s := signatureAxis.Of(t)
		kernel := makerAxis.Of(t)(t, signatures, s.kernel)
		for i, p := range s.parameters {
			switch query := kernel.ArgInfo(i, argQuery.Of(t)); argQuery.Of(t) {
			case cl.InfoKernelArgName:
				expectText(t, query, p.name)
			case cl.InfoKernelArgTypeName:
				expectText(t, query, p.typeName)
			case cl.InfoKernelArgAccessQualifier:
				queries.Expect(t, query, p.access)
			case cl.InfoKernelArgTypeQualifier:
				if p.name == "fixed" && !t.Device.AtLeast(3, 0) {
					continue // older versions do not say which const counts
				}
				queries.Expect(t, query, p.qualifiers)
			case cl.InfoKernelArgAddressQualifier:
				if p.access != noAccess { // an image is in global memory, and is declared without a qualifier
					queries.Expect(t, query, inGlobal, inPrivate)
				} else {
					queries.Expect(t, query, p.address)
				}
			}
		}
	},
})

var _ = add(harness.Test{
	Name:  "arg_info_rebuilt",
	Rule:  harness.Rule{Call: argInfo, Text: "describes the arguments of the latest build"},
	Needs: harness.Needs{cl12},
	Run: func(t *harness.T) {
		program := unbuilt(t)
		for _, build := range [][2]string{{"", "only"}, {" -D WIDER", "first"}} {
			t.Must(program.Build(keepArgInfo + build[0]))
			kernel := harness.Must(program.CreateKernel("stamp_other"))
			expectText(t, kernel.ArgInfo(0, cl.InfoKernelArgName), build[1])
			t.Must(kernel.Release())
		}
	},
})
