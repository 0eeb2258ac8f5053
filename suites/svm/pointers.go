package svm

import (
	"encoding/binary"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/kernels"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/negative"
)

// pointed is a kind of memory that a kernel can be given the address of.
type pointed struct {
	name  string
	needs harness.Needs
	new   func(t *harness.T, size int) command.Place
	// set is the call that makes an address an argument, and list names the addresses that a kernel reaches otherwise.
	set  string
	list cl.ExecInfo
	// anyOf, if not 0, lets a kernel reach all memory of the kind.
	anyOf cl.ExecInfo
}

var pointedKinds = func() (all []pointed) {
	for _, m := range shared.allocators {
		all = append(all, pointed{m.Name, m.Needs, m.New, "clSetKernelArgSVMPointer", cl.KernelExecInfoSVMPtrs, 0})
	}
	all[len(all)-1].list, all[len(all)-1].anyOf = 0, cl.KernelExecInfoSVMFineGrainSystem
	for i, anyOf := range []cl.ExecInfo{cl.KernelExecInfoIndirectDeviceAccessINTEL, cl.KernelExecInfoIndirectHostAccessINTEL, cl.KernelExecInfoIndirectSharedAccessINTEL} {
		m := unified.allocators[i]
		all = append(all, pointed{unified.prefix + m.Name, m.Needs, m.New, "clSetKernelArgMemPointerINTEL", cl.KernelExecInfoUSMPtrsINTEL, anyOf})
	}
	return append(all, pointed{"address", command.DeviceAddresses, command.Addressed.New, setAddress, cl.KernelExecInfoDevicePtrsEXT, 0})
}()

var anyMemory = axes.Of("memory", pointedKinds, func(m pointed) harness.Value[pointed] { return harness.V(m.name, m, m.needs...) })

// addArgumentTest adds a test whose rule is the same for each call that sets a pointer.
func addArgumentTest(text string, test harness.Test) bool {
	test.Rule = harness.Rule{Call: spec.CallsOf(pointedKinds, func(m pointed) string { return m.set }), Text: text}
	test.Clause = func(c harness.Case) harness.Rule { return harness.Rule{Call: anyMemory.Of(c).set, Text: text} }
	test.Needs, test.Axes = append(test.Needs, harness.Compiler, harness.LittleEndian), append(harness.Axes{anyMemory}, test.Axes...)
	return add(test)
}

// pointerTo returns a place's address as an argument.
func pointerTo(t *harness.T, p command.Place) (argument any) {
	if p.Kind != command.Buffer {
		return p.Argument()
	}
	t.Helper(func() { argument = p.AddressOn(t.Queue()) })
	return argument
}

// nullLike returns NULL for the call that sets an argument.
func nullLike(argument any) any {
	switch a := argument.(type) {
	case cl.USMArgument:
		return cl.USMArgument{Through: a.Through}
	case cl.AddressArgument:
		return cl.AddressArgument{Through: a.Through}
	}
	return cl.SVMArgument(0)
}

func addressOf(t *harness.T, p command.Place) uint64 {
	if a, ok := pointerTo(t, p).(cl.AddressArgument); ok {
		return uint64(a.Address)
	}
	return uint64(p.Address())
}

// slotSize is the room for an address in memory.
const slotSize = 8

// storeAddress has the host put an address in a slot.
func storeAddress(t *harness.T, slot command.Place, address uint64) {
	t.Helper(func() {
		write := command.Feed(t, slot)
		binary.LittleEndian.PutUint64(slot.Want.Bytes(), address)
		t.Store(write.Src.Bytes, slot.Want.Bytes())
		write.Start(t.Queue(), cl.Events{})
		t.Must(t.Queue().Finish())
	})
}

var pointerKernels = harness.Program{Source: kernels.Pointers}

// newKernel makes a kernel that no other case has set anything on.
func newKernel(t *harness.T, program harness.Program, name string) (kernel cl.Kernel) {
	t.Helper(func() {
		built := harness.Must(cl.Value[cl.Program](t.Kernel(program, name).Info(cl.InfoKernelProgram)))
		kernel = harness.Must(built.CreateKernel(name))
	})
	return kernel
}

// launch runs one work-item, having set the first arguments.
func launch(t *harness.T, kernel cl.Kernel, first ...any) {
	t.Must(t.Launch(t.Queue(), kernel, 1, first))
}

// cloned is whether a clone is launched in place of the kernel that was set up.
var cloned = harness.NewAxis("kernel", harness.V("original", false), harness.V("clone", true, harness.OpenCL(2, 1)))

func orClone(t *harness.T, kernel cl.Kernel) cl.Kernel {
	if cloned.Of(t) {
		return harness.Must(kernel.Clone())
	}
	return kernel
}

// Each letter of a history sets the argument: to (a) one allocation, (i) its inside, (z) its last byte, (b) another allocation,
// (n) NULL, (m) a buffer, or (r) a new allocation in place of the first, which is freed.
var argumentHistory = harness.Plain("set", "a", "i", "z", "n", "ana", "aia", "aba", "ama", "mi", "mn", "ara")

var _ = addArgumentTest("gives the kernel exactly that address, or NULL, whatever the argument was before", harness.Test{
	Name: "argument_value",
	Axes: harness.Axes{argumentHistory, cloned},
	Run: func(t *harness.T) {
		const size = 5000
		m, kernel := anyMemory.Of(t), newKernel(t, pointerKernels, "is_at")
		first, second := m.new(t, size), m.new(t, size)
		slot, answer := command.Buffer.New(t, slotSize), t.Buffer(cl.MemCopyHostPtr, 1)
		t.Must(kernel.SetArg(1, slot.Mem))
		t.Must(kernel.SetArg(2, answer.Mem))
		for _, letter := range argumentHistory.Of(t) {
			if letter == 'r' {
				release(t, first)
				first = m.new(t, size)
			}
			p := map[rune]command.Place{'i': first.Range(4097, 1), 'z': first.Range(size-1, 1), 'b': second}[letter]
			if p.Whole == nil {
				p = first
			}
			argument, address := pointerTo(t, p), addressOf(t, p)
			answer.Want[0] = 1
			switch letter {
			case 'n':
				argument, address = nullLike(argument), 0
			case 'm':
				argument, answer.Want[0] = slot.Mem, 0
			}
			storeAddress(t, slot, address)
			if !setFirst(t, kernel, argument) {
				return
			}
			t.Must(t.Queue().FillBuffer(answer.Mem, t.Host(1).Bytes, 1, 0, 1))
			launch(t, orClone(t, kernel))
			t.Compare("the kernel's answer, 1 for the address,", answer.Read(t), answer.Want)
		}
		t.Check(first, second)
	},
})

// setFirst sets a kernel's first argument, and reports whether it could. A driver that accepts NULL has to pass it on.
func setFirst(t *harness.T, kernel cl.Kernel, argument any) (set bool) {
	try := func() {
		t.Must(kernel.SetArg(0, argument))
		set = true
	}
	if argument == cl.SVMArgument(0) {
		t.Advisory("the specification does not say that NULL is a valid pointer to shared virtual memory", try)
	} else {
		try()
	}
	return set
}

// release gives back idle memory of any kind.
func release(t *harness.T, p command.Place) {
	if a := p.Allocation(); a == nil {
		t.Must(p.Mem.Release())
	} else if a.Call != "" {
		t.Must(a.Release())
	}
}

// addOne plans a launch of the kernel of [command.AddOneAt] on two addresses.
func addOne(t *harness.T, kernel cl.Kernel, src, dst command.Place) *command.Step {
	command.NDRangeKernel.Effect(dst.Want, src.Want)
	return command.Launch{Kernel: kernel, Items: src.Len(), Values: []any{pointerTo(t, src), uint32(0), pointerTo(t, dst), uint32(0), uint32(src.Len())}}.Plan(t)
}

var _ = addArgumentTest("does not change a launch that has been enqueued, and lasts for later ones", harness.Test{
	Name: "argument_kept",
	Run: func(t *harness.T) {
		m, kernel := anyMemory.Of(t), newKernel(t, command.AddOneAt.Program, command.AddOneAt.Name)
		src, first, second := m.new(t, 64), m.new(t, 64), m.new(t, 64)
		t.Must(cl.Wait(addOne(t, kernel, src.Range(0, 8), first.Range(0, 8)).Begin(t.Queue()))) // some drivers compile only now
		held, later := addOne(t, kernel, src.Range(8, 16), first.Range(24, 16)), addOne(t, kernel, src.Range(1, 16), second.Range(40, 16))
		latch := t.Latch()
		latch.Guard(func() {
			held.Start(t.Queue(), cl.Events{Wait: []cl.Event{latch.Event}})
			later.Start(t.Queue(), cl.Events{})
		})
		if !latch.StillClosed() {
			return
		}
		latch.Open()
		t.Check(first, second)

		use(t, src)
		addOne(t, kernel, src.Range(1, 16), second.Range(40, 16))
		launch(t, kernel)
		t.Check(second)
	},
})

var otherMemory = anyMemory.Named("other")

var _ = addArgumentTest("goes with pointers of any other kind, and with a second one into the same memory, in one launch", harness.Test{
	Name: "argument_mix",
	Axes: harness.Axes{otherMemory},
	Run: func(t *harness.T) {
		src, dst := anyMemory.Of(t).new(t, 300), otherMemory.Of(t).new(t, 300)
		kernel := command.AddOneAt.Build(t)
		addOne(t, kernel, src.Range(3, 100), dst.Range(64, 100)).Start(t.Queue(), cl.Events{})
		addOne(t, kernel, dst.Range(50, 100), dst.Range(200, 100)).Start(t.Queue(), cl.Events{})
		t.Check(dst, src)
	},
})

var _ = addArgumentTest("sets a pointer to constant memory too", harness.Test{
	Name:  "argument_constant",
	Axes:  harness.Axes{otherOffset},
	Where: func(c harness.Case) bool { return anyMemory.Of(c).set != setAddress },
	Run: func(t *harness.T) {
		src, dst := anyMemory.Of(t).new(t, 256).Range(otherOffset.Of(t), 100), anyMemory.Of(t).new(t, 100)
		command.NDRangeKernel.Effect(dst.Want, src.Want)
		t.Must(t.Launch(t.Queue(), t.Kernel(pointerKernels, "add_one_from_constant"), dst.Len(), []any{src.Argument(), dst.Argument()}))
		t.Check(dst, src)
	},
})

type setting struct {
	kernel cl.Kernel
	index  int
	value  any
}

func argumentErrors(name string, m pointed, notAPointer cl.Error) harness.Test {
	return negative.Call[setting]{
		Name: name + "argument_errors", Func: m.set, Needs: append(slices.Clip(m.needs), harness.Compiler),
		Valid: func(t *harness.T) *setting {
			return &setting{newKernel(t, command.AddOneAt.Program, command.AddOneAt.Name), 0, pointerTo(t, m.new(t, 64))}
		},
		Invoke: func(a *setting) error { return a.kernel.SetArg(a.index, a.value) },
		Mistakes: []negative.Mistake[setting]{
			negative.If("null_kernel", "the kernel is NULL", cl.ErrInvalidKernel, func(_ *harness.T, a *setting) { a.kernel = 0 }),
			negative.If("index_past_the_end", "the kernel has no argument of that index", cl.ErrInvalidArgIndex, func(_ *harness.T, a *setting) { a.index = 5 }),
			negative.If("index_wraps", "the kernel has no argument of that index", cl.ErrInvalidArgIndex, func(_ *harness.T, a *setting) { a.index = -1 }),
			negative.If("not_a_pointer", "the argument is a number", notAPointer, func(_ *harness.T, a *setting) { a.index = 1 }).
				Advisory("a pointer must not be set for a number, but not every revision lists an error for it"),
		},
	}.Test()
}

var _ = add(
	argumentErrors("", pointedKinds[0], cl.ErrInvalidArgValue),
	argumentErrors(unified.prefix, pointedKinds[len(shared.allocators)], cl.ErrInvalidArgValue),
	argumentErrors("address_", pointedKinds[len(pointedKinds)-1], cl.ErrInvalidArgIndex),
)
