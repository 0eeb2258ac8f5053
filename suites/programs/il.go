package programs

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/negative"
)

const specialize = "clSetProgramSpecializationConstant"

func ilVersions(d *harness.Device) []string {
	if !d.AtLeast(2, 1) {
		return nil
	}
	return strings.Fields(harness.Must(cl.Text(d.ID.Info(cl.InfoDeviceILVersion))))
}

var (
	anyIL = harness.Requirement{What: "an intermediate language", Met: func(d *harness.Device) bool { return len(ilVersions(d)) > 0 }}
	spirv = harness.Requirement{What: "SPIR-V 1.0", Met: func(d *harness.Device) bool { return slices.Contains(ilVersions(d), "SPIR-V_1.0") }}
)

// The module's specialization constants: their IDs and their defaults.
const (
	firstID, firstDefault   = 7, 0x100
	secondID, secondDefault = 300, 0x20
	defaultConstants        = firstDefault + secondDefault
)

// stampModule is SPIR-V for a kernel "stamp" that stores the sum of its second argument and two specialization constants.
func stampModule(addressBits uint32) (module []byte) {
	const (
		stamp = iota + 1
		uint32Type
		voidType
		pointerType
		functionType
		first
		second
		out
		base
		label
		part
		sum
		bound
	)
	const magic, version, kernelModel, crossWorkgroup, specID, aligned = 0x07230203, 0x10000, 6, 5, 1, 2
	op := func(code uint32, operands ...uint32) []uint32 {
		return append([]uint32{uint32(len(operands)+1)<<16 | code}, operands...)
	}
	name := binary.LittleEndian.Uint32
	for _, each := range slices.Concat(
		[]uint32{magic, version, 0, bound, 0},
		op(17, 4), op(17, 6), // OpCapability Addresses, Kernel
		op(14, addressBits/32, 2), // OpMemoryModel Physical, OpenCL
		op(15, kernelModel, stamp, name([]byte("stam")), name([]byte("p\x00\x00\x00"))), // OpEntryPoint
		op(71, first, specID, firstID), op(71, second, specID, secondID), // OpDecorate
		op(21, uint32Type, 32, 0), op(19, voidType), // OpTypeInt, OpTypeVoid
		op(32, pointerType, crossWorkgroup, uint32Type),                                    // OpTypePointer
		op(33, functionType, voidType, pointerType, uint32Type),                            // OpTypeFunction
		op(50, uint32Type, first, firstDefault), op(50, uint32Type, second, secondDefault), // OpSpecConstant
		op(54, voidType, stamp, 0, functionType),                           // OpFunction
		op(55, pointerType, out), op(55, uint32Type, base), op(248, label), // OpFunctionParameter, OpLabel
		op(128, uint32Type, part, base, first), op(128, uint32Type, sum, part, second), // OpIAdd
		op(62, out, sum, aligned, 4), op(253), op(56), // OpStore, OpReturn, OpFunctionEnd
	) {
		module = append(module, word(each)...)
	}
	return module
}

func moduleOf(t *harness.T) *harness.Host {
	return holding(t, stampModule(deviceValue[uint32](t.Device, cl.InfoDeviceAddressBits)))
}

// fromIL makes a program of the module, and then spoils that, as the driver had to copy it.
func fromIL(t *harness.T) cl.Program {
	module := moduleOf(t).Bytes
	program := harness.Must(t.Context().CreateProgramWithIL(module, len(module)))
	t.Scribble(module)
	return program
}

var ilOrigin = harness.NewAxis("from", harness.V("source", false), harness.V("il", true, spirv))

var _ = add(harness.Test{
	Name:  "il_query",
	Rule:  harness.Rule{Call: programInfo, Text: "gives the intermediate language that a program was made of, and nothing for any other program"},
	Needs: harness.Needs{cl21},
	Axes:  harness.Axes{ilOrigin},
	Run: func(t *harness.T) {
		program, want := unbuilt(t), []byte(nil)
		if ilOrigin.Of(t) {
			program, want = fromIL(t), moduleOf(t).Want
		}
		answer, size := t.Host(len(want)+16), noName
		t.Must(program.Info(cl.InfoProgramIL).Raw(len(answer.Bytes), answer.Bytes, &size))
		harness.Equal(t, "the size of CL_PROGRAM_IL", size, len(want))
		copy(answer.Want, want)
		t.As(wrongQuery, func() { t.Compare("CL_PROGRAM_IL", answer.Bytes[:max(size, 16)], answer.Want[:max(size, 16)]) })
	},
})

func setConstant(t *harness.T, program cl.Program, id int, value uint32) {
	host := holding(t, word(value)).Bytes
	t.Must(program.SetSpecializationConstant(id, len(host), host))
	t.Scribble(host)
}

// Each history starts with the second constant set to 5.
var constantHistory = harness.NewAxis("history",
	of("one_set", func(t *harness.T, p cl.Program) { expectStamp(t, t.Queue(), built(t, p, cl.Build{}), firstDefault+5) }),
	of("set_twice", func(t *harness.T, p cl.Program) {
		setConstant(t, p, firstID, 0x70000)
		setConstant(t, p, secondID, 9)
		expectStamp(t, t.Queue(), built(t, p, cl.Build{}), 0x70009)
	}),
	of("set_between_builds", func(t *harness.T, p cl.Program) {
		setConstant(t, p, secondID, 9)
		setConstant(t, built(t, p, cl.Build{}), firstID, 0x70000)
		expectStamp(t, t.Queue(), built(t, p, cl.Build{}), 0x70009)
	}),
)

var _ = add(harness.Test{
	Name:  "specialization",
	Rule:  harness.Rule{Call: specialize, Text: "gives each later build a copy of the constant's last value, and leaves the others at their defaults"},
	Needs: harness.Needs{cl22, spirv},
	Axes:  harness.Axes{constantHistory},
	Run: func(t *harness.T) {
		program := fromIL(t)
		setConstant(t, program, secondID, 5)
		constantHistory.Of(t)(t, program)
	},
})

type ilLoading struct {
	context cl.Context
	il      []byte
	length  int
}

var _ = add(negative.Call[ilLoading]{
	Name: "il_errors", Func: withIL, Needs: harness.Needs{spirv}, HasErrcode: true,
	Valid: func(t *harness.T) *ilLoading {
		module := moduleOf(t).Bytes
		return &ilLoading{t.Context(), module, len(module)}
	},
	Invoke: func(a *ilLoading) error { return negative.ErrorOf(a.context.CreateProgramWithIL(a.il, a.length)) },
	Mistakes: []negative.Mistake[ilLoading]{
		negative.If("null_context", "the context is NULL", cl.ErrInvalidContext, func(_ *harness.T, a *ilLoading) { a.context = 0 }),
		negative.BadValue("null_il", "the module is NULL", func(_ *harness.T, a *ilLoading) { a.il = nil }),
		negative.BadValue("zero_length", "the length is 0", func(_ *harness.T, a *ilLoading) { a.length = 0 }),
		negative.BadValue("not_il", "the module is not well-formed", func(t *harness.T, a *ilLoading) { t.Store(a.il, make([]byte, a.length)) }),
	},
}.Test())

type specializing struct {
	program  cl.Program
	id, size int
	value    []byte
}

var _ = add(negative.Call[specializing]{
	Name: "specialization_errors", Func: specialize, Needs: harness.Needs{cl22, spirv},
	Valid:  func(t *harness.T) *specializing { return &specializing{fromIL(t), firstID, 4, t.Host(8).Bytes} },
	Invoke: func(a *specializing) error { return a.program.SetSpecializationConstant(a.id, a.size, a.value) },
	Mistakes: []negative.Mistake[specializing]{
		negative.If("null_program", "the program is NULL", cl.ErrInvalidProgram, func(_ *harness.T, a *specializing) { a.program = 0 }),
		negative.If("from_source", "the program was made of source", cl.ErrInvalidProgram, func(t *harness.T, a *specializing) { a.program = unbuilt(t) }),
		negative.If("no_such_id", "the module has no constant of the ID", cl.ErrInvalidSpecID, func(_ *harness.T, a *specializing) { a.id++ }),
		negative.BadValue("short", "the size is below that of the constant", func(_ *harness.T, a *specializing) { a.size = 2 }),
		negative.BadValue("long", "the size is above that of the constant", func(_ *harness.T, a *specializing) { a.size = 8 }),
		negative.BadValue("null_value", "the value is NULL", func(_ *harness.T, a *specializing) { a.value = nil }),
	},
}.Test())
