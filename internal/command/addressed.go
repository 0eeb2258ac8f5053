package command

import (
	"errors"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

// DeviceAddresses is what the kind [Addressed] needs.
var DeviceAddresses = harness.Needs{harness.Extension(cl.BufferDeviceAddress), {
	What: "a known revision of " + cl.BufferDeviceAddress,
	Met: func(d *harness.Device) bool {
		_, err := d.ID.Extension(cl.BufferDeviceAddress)
		return !errors.Is(err, cl.ErrUnknownRevision) && !errors.Is(err, cl.ErrNoSuchExtension)
	},
}}

// WithAddress is the properties of a buffer that has a device address.
var WithAddress = []cl.MemProperty{cl.MemProperty(cl.MemDevicePrivateAddressEXT), 1, 0}

// AddressedBuffer makes a buffer that has a device address, and holds random data.
func AddressedBuffer(t *harness.T, flags cl.MemFlags, size int) *harness.Buffer {
	return t.BufferBy(func(flags cl.MemFlags, size int, host []byte) (cl.Mem, error) {
		return t.Context().CreateBufferWithProperties(WithAddress, flags, size, host)
	}, flags, size)
}

// AddressOn returns the address that a place in such a buffer, or in a sub-buffer of one, has on a queue's device.
func (p Place) AddressOn(q cl.Queue) cl.AddressArgument {
	mem, offset := p.Mem, p.Offset
	if buffer, ok := p.Whole.(*harness.Buffer); ok && buffer.Parent != nil && buffer.Mem == mem {
		mem, offset = buffer.Parent.Mem, offset+buffer.Origin
	}
	device, context := harness.Must(cl.Value[cl.Device](q.Info(cl.InfoQueueDevice))), harness.Must(cl.Value[cl.Context](q.Info(cl.InfoQueueContext)))
	through, devices := harness.Must(device.Extension(cl.BufferDeviceAddress)), harness.Must(cl.List[cl.Device](context.Info(cl.InfoContextDevices)))
	addresses := harness.Must(cl.List[cl.DeviceAddress](mem.Info(cl.InfoMemDeviceAddressEXT)))
	if len(addresses) != len(devices) {
		harness.FailValuef(8*len(addresses), harness.Is, 8*len(devices), "CL_MEM_DEVICE_ADDRESS_EXT has %d addresses for %d devices", len(addresses), len(devices))
	}
	return cl.AddressArgument{Through: through, Address: addresses[max(0, slices.Index(devices, device))] + cl.DeviceAddress(offset)}
}

// AddressKernel runs a kernel that is given device addresses in place of buffers.
var AddressKernel = add(Command{
	Name: "address_kernel", Call: NDRangeKernel.Call, Promise: "loads from and stores to the buffers whose device addresses are its arguments, and changes nothing else",
	Since: 3, Event: cl.CommandNdrangeKernel, From: Addressed, To: Addressed, Kernel: AddOneAt, Effect: addOne,
	Enqueue: func(q cl.Queue, a *Args, e cl.Events) error {
		copy(a.Launch.Values, []any{a.Src.AddressOn(q), uint32(0), a.Dst.AddressOn(q), uint32(0)})
		return enqueueNDRange(q, a, e)
	},
})
