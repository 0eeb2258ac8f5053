package svm

import (
	"encoding/binary"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/queries"
)

const execInfoCall = "clSetKernelExecInfo"

// nodeSize is how many bytes follow the slot of a node.
const nodeSize = 24

// chain is a ring with a node in each of some allocations.
type chain struct {
	head   command.Place // a slot
	places []command.Place
	offset int // of each node
}

var linker = harness.Plain("linked_by", "host", "kernel")

func newChain(t *harness.T, count int) chain {
	m := anyMemory.Of(t)
	c := chain{head: m.new(t, slotSize), offset: slotSize * t.Fixed.Intn(3)}
	slot := c.head
	c.places = make([]command.Place, count)
	for i := range c.places {
		c.places[i] = m.new(t, 256)
	}
	for _, p := range append(slices.Clip(c.places), c.places[0]) {
		if node := p.Range(c.offset, slotSize); linker.OrFirst(t) == "host" {
			storeAddress(t, slot, addressOf(t, node))
		} else {
			copy(slot.Want.Bytes(), binary.LittleEndian.AppendUint64(nil, addressOf(t, node))[:addressSize(t)])
			launch(t, t.Kernel(pointerKernels, "store_address"), pointerTo(t, node), pointerTo(t, slot))
		}
		slot = p.Range(c.offset, slotSize)
	}
	return c
}

func addressSize(t *harness.T) int {
	return int(harness.Must(cl.Value[uint32](t.Device.ID.Info(cl.InfoDeviceAddressBits)))) / 8
}

// declare lists the chain's allocations, each by the address at an offset.
func (c chain) declare(t *harness.T, kernel cl.Kernel, offset int) {
	name := anyMemory.Of(t).list
	if name != cl.KernelExecInfoDevicePtrsEXT {
		t.Must(kernel.SetExecInfo(name, len(c.places)*queries.Word, addressesOf(c.places, offset)))
		return
	}
	var addresses []cl.DeviceAddress
	for _, p := range c.places {
		addresses = append(addresses, cl.DeviceAddress(addressOf(t, p.Range(offset, 1))))
	}
	t.Must(kernel.SetExecInfo(name, len(addresses)*slotSize, addresses))
}

// walking plans a launch that changes every node.
func (c chain) walking(t *harness.T, kernel cl.Kernel) *command.Step {
	for _, p := range c.places {
		node := p.Range(c.offset+slotSize, nodeSize).Want
		command.NDRangeKernel.Effect(node, node)
	}
	return command.Launch{Kernel: kernel, Items: 1, Values: []any{pointerTo(t, c.head), uint32(len(c.places)), uint32(nodeSize)}}.Plan(t)
}

// Check leaves the slots to the last, as a C program cannot repeat a comparison of their bytes.
func (c chain) Check(t *harness.T) {
	for _, p := range c.places {
		data := p.Range(c.offset+slotSize, p.Len()-c.offset-slotSize)
		read := map[command.Kind]*command.Command{command.Buffer: command.ReadBuffer, command.Shared: shared.read, command.Unified: unified.read}[p.Kind]
		t.Helper(func() { read.On(t, data, command.Host.New(t, data.Len())).Block(t.Queue()).End() })
	}
	checkAll(t, append(slices.Clip(c.places), c.head))
}

func addIndirectTest(text string, test harness.Test) bool {
	test.Rule = harness.Rule{Call: execInfoCall, Text: text}
	test.Needs, test.Axes = harness.Needs{harness.Compiler, harness.LittleEndian}, append(harness.Axes{anyMemory}, test.Axes...)
	return add(test)
}

func hasList(c harness.Case) bool { return anyMemory.Of(c).list != 0 }

var _ = addIndirectTest("lets a kernel follow the addresses that the host or a kernel has stored, into the allocations that it lists by any pointer into them", harness.Test{
	Name: "indirect",
	Axes: harness.Axes{listed}, Pairs: harness.Axes{inside, linker, cloned},
	Where: hasList,
	Run: func(t *harness.T) {
		if anyMemory.Of(t).list == cl.KernelExecInfoUSMPtrsINTEL && inside.Of(t) != 0 {
			t.AdvisoryFromHere("the extension lists allocations, and does not say that a pointer into one will do")
		}
		c, kernel := newChain(t, listed.Of(t)), newKernel(t, pointerKernels, "walk")
		c.declare(t, kernel, inside.Of(t))
		kernel = orClone(t, kernel)
		for range 2 { // the list lasts
			c.walking(t, kernel).Start(t.Queue(), cl.Events{})
		}
		t.Check(c)
	},
})

var firstList = harness.Plain("first", "longer", "shorter", "freed", "held_back", "emptied")

var _ = addIndirectTest("replaces the list for later launches, and leaves an earlier one its own", harness.Test{
	Name:  "indirect_replaced",
	Axes:  harness.Axes{firstList},
	Where: hasList,
	Run: func(t *harness.T) {
		first, second := newChain(t, map[bool]int{true: 1, false: 5}[firstList.Of(t) == "shorter"]), newChain(t, 3)
		kernel := newKernel(t, pointerKernels, "walk")
		first.declare(t, kernel, 0)
		first.walking(t, kernel).Start(t.Queue(), cl.Events{})
		t.Check(first)
		later, latch := second.walking(t, kernel), t.Latch()
		switch firstList.Of(t) {
		case "held_back":
			first.walking(t, kernel).BeginBehind(latch, t.Queue())
		case "emptied":
			empty := func() { t.Must(kernel.SetExecInfo(anyMemory.Of(t).list, 0, nil)) }
			if t.Device.AtLeast(3, 1) && anyMemory.Of(t).list == cl.KernelExecInfoSVMPtrs {
				empty()
			} else {
				t.Advisory("only later revisions allow an empty list, and only of shared virtual memory", empty)
			}
			latch.Open()
		default:
			latch.Open()
		}
		latch.Guard(func() { second.declare(t, kernel, 0) })
		if firstList.Of(t) == "freed" {
			t.PoisonFreedMemory(func() {
				for _, p := range first.places {
					release(t, p)
				}
			})
			first.places = nil
		}
		latch.Guard(func() { later.Start(t.Queue(), cl.Events{}) })
		latch.Open()
		t.Check(second, first)
	},
})

var whenAllocated = harness.Plain("allocated", "before", "after", "between_launches")

var _ = addIndirectTest("lets a kernel follow addresses into any memory of a type, even if that is allocated later", harness.Test{
	Name:  "indirect_any",
	Axes:  harness.Axes{whenAllocated, linker, cloned},
	Where: func(c harness.Case) bool { return anyMemory.Of(c).anyOf != 0 },
	Run: func(t *harness.T) {
		c, kernel := newChain(t, 3), newKernel(t, pointerKernels, "walk")
		t.Must(kernel.SetExecInfo(anyMemory.Of(t).anyOf, 4, []uint32{1}))
		kernel = orClone(t, kernel)
		if whenAllocated.Of(t) == "between_launches" {
			c.walking(t, kernel).Start(t.Queue(), cl.Events{})
			t.Check(c)
		}
		if whenAllocated.Of(t) != "before" {
			c = newChain(t, 4)
		}
		c.walking(t, kernel).Start(t.Queue(), cl.Events{})
		t.Check(c)
	},
})

type execInfo struct {
	kernel cl.Kernel
	name   cl.ExecInfo
	size   int
	value  any
}

func badInfo(name, when string, apply func(*execInfo)) negative.Mistake[execInfo] {
	return negative.BadValue(name, when, func(_ *harness.T, a *execInfo) { apply(a) })
}

func execInfoErrors(f *family, list, flag cl.ExecInfo, own ...negative.Mistake[execInfo]) bool {
	const badSize = "the size does not suit the name"
	return f.add(negative.Call[execInfo]{
		Name: "exec_info_errors", Func: execInfoCall, Needs: harness.Needs{harness.Compiler},
		Valid: func(t *harness.T) *execInfo {
			return &execInfo{newKernel(t, pointerKernels, "walk"), list, 2 * queries.Word, addressesOf(several(t, f.allocators[0], 2, 64), 0)}
		},
		Invoke: func(a *execInfo) error { return a.kernel.SetExecInfo(a.name, a.size, a.value) },
		Mistakes: append(own,
			badInfo("null_list", "the list is NULL and its size is not 0", func(a *execInfo) { a.value = nil }),
			badInfo("ragged_list", badSize, func(a *execInfo) { a.size -= 3 }),
			badInfo("null_flag", "the value is NULL and its size is not 0", func(a *execInfo) { a.name, a.size, a.value = flag, 4, nil }),
			badInfo("short_flag", badSize, func(a *execInfo) { a.name, a.size, a.value = flag, 1, []uint32{0} })),
	}.Test())
}

var _ = execInfoErrors(unified, cl.KernelExecInfoUSMPtrsINTEL, cl.KernelExecInfoIndirectDeviceAccessINTEL) &&
	execInfoErrors(shared, cl.KernelExecInfoSVMPtrs, cl.KernelExecInfoSVMFineGrainSystem,
		negative.If("null_kernel", "the kernel is NULL", cl.ErrInvalidKernel, func(_ *harness.T, a *execInfo) { a.kernel = 0 }),
		badInfo("unknown_name", "the name is not defined", func(a *execInfo) { a.name = 0x7fff }),
		negative.If("system_unsupported", "it is told of system memory that the device does not share", cl.ErrInvalidOperation, func(_ *harness.T, a *execInfo) {
			a.name, a.size, a.value = cl.KernelExecInfoSVMFineGrainSystem, 4, []uint32{1}
		}).Needs(without(command.SharedSystem.Needs[0])))
