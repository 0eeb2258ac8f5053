package svm

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/operation"
	"github.com/clconform/clconform/suites/internal/queries"
)

const setAddress = "clSetKernelArgDevicePointerEXT"

var (
	addressOperations = operation.Set{operation.From(command.AddressKernel, "load"), operation.To(command.AddressKernel, "store")}
	addressOperation  = addressOperations.Axis("op", nil)
)

func addAddressTest(test harness.Test) bool {
	test.Name, test.Needs = "address_"+test.Name, slices.Concat(command.DeviceAddresses, test.Needs)
	return add(test)
}

var _ = addAddressTest(harness.Test{
	Name:  "range",
	Rule:  harness.Rule{Call: setAddress, Text: "takes any address in a buffer, and a sub-buffer's is its parent's plus its origin"},
	Pairs: harness.Axes{addressOperation, axes.Flags, extent, throughSub, axes.Wait},
	Run: func(t *harness.T) {
		r, origin := extent.Of(t), 0
		if throughSub.Of(t) {
			origin = t.Device.Align
		}
		buffer := command.AddressedBuffer(t, axes.Flags.Of(t), origin+r.total)
		if origin != 0 {
			buffer = t.SubBuffer(buffer, 0, origin, r.total)
		}
		shared.check(t, addressOperation.Of(t), command.OfBuffer(buffer).Range(r.offset, r.size))
	},
})

func deviceAddresses(mem cl.Mem) []cl.DeviceAddress {
	return harness.Must(cl.List[cl.DeviceAddress](mem.Info(cl.InfoMemDeviceAddressEXT)))
}

var _ = addAddressTest(bufferOperation.Test("leaves a buffer's device addresses as they are, one for each device, and a kernel sees its effect there", harness.Test{
	Name:  "fixed",
	Rule:  harness.Rule{Spec: spec.BufferCreation},
	Needs: harness.Needs{harness.Compiler},
	Pairs: harness.Axes{bufferOperation, axes.Flags, owner, axes.MigrationFlags},
	Run: func(t *harness.T) {
		queues, devices := queuesOf(t), map[bool]int{false: 1, true: 2}[owner.Of(t)]
		p := command.OfBuffer(command.AddressedBuffer(t, axes.Flags.Of(t), 512))
		addresses := deviceAddresses(p.Mem)
		harness.Equal(t, "the size of CL_MEM_DEVICE_ADDRESS_EXT", slotSize*len(addresses), slotSize*devices)
		for _, queue := range queues {
			axes.Submit(t, queue, shared.plan(t, bufferOperation.Of(t), p.Range(64, 256)))
			t.Must(queue.Finish())
			queries.ExpectList(t, p.Mem.Info(cl.InfoMemDeviceAddressEXT), addresses...)
			axes.Submit(t, queue, command.AddressKernel.On(t, p.Range(100, 100), p.Range(300, 100)))
		}
		t.Check(p)
	},
}))

var _ = addAddressTest(harness.Test{
	Name: "info_size",
	Rule: queries.SizeRule("clGetMemObjectInfo"),
	Axes: harness.Axes{queries.Form, owner},
	Run: func(t *harness.T) {
		queuesOf(t)
		queries.CheckSize(t, command.Addressed.New(t, 64).Mem.Info(cl.InfoMemDeviceAddressEXT), map[bool]int{false: slotSize, true: 2 * slotSize}[owner.Of(t)])
	},
})

var creationInfo = harness.NewAxis("query", harness.V("properties", cl.InfoMemProperties), harness.V("flags", cl.InfoMemFlags))

var _ = addAddressTest(harness.Test{
	Name: "properties",
	Rule: harness.Rule{Call: "clGetMemObjectInfo", Text: "gives CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT among a buffer's properties, and the buffer's flags as they were given"},
	Axes: harness.Axes{creationInfo},
	Run: func(t *harness.T) {
		if query := command.AddressedBuffer(t, cl.MemReadWrite, 64).Mem.Info(creationInfo.Of(t)); creationInfo.Of(t) == cl.InfoMemFlags {
			queries.Expect(t, query, cl.MemReadWrite)
		} else {
			queries.ExpectList(t, query, command.WithAddress...)
		}
	},
})

var _ = addAddressTest(harness.Test{
	Name: "on_svm",
	Rule: harness.Rule{Call: "clCreateBufferWithProperties", Text: "gives a buffer on shared virtual memory that memory's address as its device address"},
	Axes: harness.Axes{shared.allocated},
	Run: func(t *harness.T) {
		memory := shared.allocated.Of(t).New(t, 512)
		mem := harness.Must(t.Context().CreateBufferWithProperties(command.WithAddress, cl.MemUseHostPtr, memory.Len(), memory.Bytes))
		harness.Equal(t, "CL_MEM_DEVICE_ADDRESS_EXT", harness.Must(cl.Value[cl.DeviceAddress](mem.Info(cl.InfoMemDeviceAddressEXT))), cl.DeviceAddress(memory.Address()))
		t.Check(memory)
	},
})

var _ = addAddressTest(harness.Test{
	Name:  "invalid_unused",
	Rule:  harness.Rule{Call: setAddress, Text: "takes an address that is in no buffer, as long as the kernel does not use it"},
	Needs: harness.Needs{harness.Compiler, harness.LittleEndian},
	Run: func(t *harness.T) {
		slot, answer := command.Addressed.New(t, slotSize), t.Buffer(cl.MemCopyHostPtr, 1)
		nowhere := slot.AddressOn(t.Queue())
		nowhere.Address, answer.Want[0] = 0x1230, 1
		storeAddress(t, slot, uint64(nowhere.Address))
		launch(t, newKernel(t, pointerKernels, "is_at"), nowhere, slot.Mem, answer.Mem)
		t.Check(answer)
	},
})

func withoutAddress(name string, properties []cl.MemProperty) negative.Mistake[cl.Mem] {
	return negative.If(name, "it is asked for the device address of a buffer that was not made to have one", cl.ErrInvalidOperation, func(t *harness.T, mem *cl.Mem) {
		*mem = harness.Must(t.Context().CreateBufferWithProperties(properties, 0, 64, nil))
	})
}

var _ = addAddressTest(negative.Call[cl.Mem]{
	Name: "info_errors", Func: "clGetMemObjectInfo",
	Valid: func(t *harness.T) *cl.Mem { return &command.AddressedBuffer(t, 0, 64).Mem },
	Invoke: func(mem *cl.Mem) error {
		return negative.ErrorOf(cl.Value[cl.DeviceAddress](mem.Info(cl.InfoMemDeviceAddressEXT)))
	},
	Mistakes: []negative.Mistake[cl.Mem]{
		withoutAddress("no_property", nil),
		withoutAddress("property_false", []cl.MemProperty{command.WithAddress[0], 0, 0}).Advisory("the error is listed for a buffer without the property, not for one that has it as CL_FALSE"),
	},
}.Test())
