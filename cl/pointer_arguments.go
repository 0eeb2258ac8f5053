package cl

// BufferDeviceAddress is the name of the extension that gives buffers addresses.
const BufferDeviceAddress = "cl_ext_buffer_device_address"

// DeviceAddress is a cl_mem_device_address_ext.
type DeviceAddress uint64

type pointerArgument interface {
	setOn(k Kernel, index int) error
}

// The values for [Kernel.SetArg] that have calls of their own.
type (
	// SVMArgument is for clSetKernelArgSVMPointer.
	SVMArgument Pointer
	// USMArgument is for clSetKernelArgMemPointerINTEL.
	USMArgument struct {
		Through *Extension
		Pointer Pointer
	}
	// AddressArgument is for clSetKernelArgDevicePointerEXT.
	AddressArgument struct {
		Through *Extension
		Address DeviceAddress
	}
)

func (a SVMArgument) setOn(k Kernel, index int) error {
	return call(clSetKernelArgSVMPointer, k, index, Pointer(a))
}

func (a USMArgument) setOn(k Kernel, index int) error {
	return a.Through.call(clSetKernelArgMemPointerINTEL, k, index, a.Pointer)
}

func (a AddressArgument) setOn(k Kernel, index int) error {
	return a.Through.call(clSetKernelArgDevicePointerEXT, k, index, a.Address)
}

// SetExecInfo is clSetKernelExecInfo. The value is a slice, a pointer or nil.
func (k Kernel) SetExecInfo(name ExecInfo, size int, value any) error {
	return call(clSetKernelExecInfo, k, name, size, value)
}
