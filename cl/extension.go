package cl

import (
	"bytes"
	"slices"
	"strings"
	"sync"
)

// Extension is the functions of an extension as a device has them: at its platform's addresses,
// and with the signatures of the device's revision.
type Extension struct {
	Name string
	// Revision is 0 if the signatures do not depend on it, or if the device does not tell.
	Revision  Version
	platform  Platform
	addresses sync.Map // by the name of the function
}

// Extension finds one of the device's extensions. The error is [ErrNoSuchExtension] if the device or
// the binding lacks it, and [ErrUnknownRevision] if the binding cannot know its signatures.
func (d Device) Extension(name string) (*Extension, error) {
	listed, err := Text(d.Info(InfoDeviceExtensions))
	if err != nil {
		return nil, err
	}
	first := slices.IndexFunc(Funcs, func(f Func) bool { return f.Extension == name })
	if first < 0 || !slices.Contains(strings.Fields(listed), name) {
		return nil, ErrNoSuchExtension
	}
	x := &Extension{Name: name}
	if x.platform, err = Value[Platform](d.Info(InfoDevicePlatform)); err != nil {
		return nil, err
	}
	if Funcs[first].Revisions != nil {
		x.Revision = d.revisionOf(name)
	}
	if !slices.ContainsFunc(Funcs, func(f Func) bool { return x.has(&f) }) {
		return nil, ErrUnknownRevision
	}
	return x, nil
}

// nameVersion is a cl_name_version.
type nameVersion struct {
	Version Version
	Name    [64]byte
}

func (d Device) revisionOf(extension string) Version {
	all, _ := List[nameVersion](d.Info(InfoDeviceExtensionsWithVersion))
	for _, item := range all {
		if name, _, _ := bytes.Cut(item.Name[:], []byte{0}); string(name) == extension {
			return item.Version
		}
	}
	return 0
}

func (x *Extension) has(f *Func) bool {
	return f.Extension == x.Name && (f.Revisions == nil || slices.Contains(f.Revisions, x.Revision))
}

// prepare takes the arguments of a function's newest signature, and leaves out those that the revision lacks.
// A function that the revision lacks gets no address.
func (x *Extension) prepare(id funcID, args []any) *Call {
	newest := &Funcs[id]
	for i := id; x != nil && int(i) < len(Funcs) && Funcs[i].Name == newest.Name; i++ {
		if f := &Funcs[i]; x.has(f) {
			c := &Call{Func: f, Through: x, address: x.address(f.Name)}
			for _, p := range f.Params {
				c.Args = append(c.Args, args[newest.Index(p.Name)])
			}
			return c
		}
	}
	return &Call{Func: newest, Args: args, Through: x}
}

func (x *Extension) address(name string) uintptr {
	if address, known := x.addresses.Load(name); known {
		return address.(uintptr)
	}
	address := x.platform.FunctionAddress(name)
	x.addresses.Store(name, address)
	return address
}

// CreateQueueWithProperties is clCreateCommandQueueWithPropertiesKHR, of cl_khr_create_command_queue.
func (x *Extension) CreateQueueWithProperties(context Context, device Device, properties []QueueProperty) (Queue, error) {
	c := x.prepare(clCreateCommandQueueWithPropertiesKHR, []any{context, device, properties, newErrcode()}).invoke(settleErrcode)
	return Queue(c.Result), c.err()
}
