package command

import "github.com/clconform/clconform/cl"

// The groups of access flags, and those that keep the host from reading an object and from writing it.
const (
	KernelAccess = cl.MemReadWrite | cl.MemReadOnly | cl.MemWriteOnly
	HostAccess   = cl.MemHostReadOnly | cl.MemHostWriteOnly | cl.MemHostNoAccess
	noHostRead   = HostAccess &^ cl.MemHostReadOnly
	noHostWrite  = HostAccess &^ cl.MemHostWriteOnly
)

// Inherit returns the flags of an object that is made on a buffer, and whether it may ask for its own.
func Inherit(parent, own cl.MemFlags) (flags cl.MemFlags, allowed bool) {
	kernel := parent&(cl.MemReadOnly|cl.MemWriteOnly) == 0 || own&KernelAccess&^parent == 0
	host := parent&HostAccess == 0 || own&HostAccess&^(parent|cl.MemHostNoAccess) == 0
	for _, group := range []cl.MemFlags{KernelAccess, HostAccess} {
		if own&group != 0 {
			parent &^= group
		}
	}
	return parent | own, kernel && host
}

// ForbiddenBy returns the access flags that the source and the destination must not have.
// The map flags are those of a map or an unmap.
func (c *Command) ForbiddenBy(flags cl.MapFlags) (src, dst cl.MemFlags) {
	if c.Kernel != nil {
		return cl.MemWriteOnly, cl.MemReadOnly
	}
	if c.To == Host {
		src = noHostRead
	}
	if flags&cl.MapRead != 0 {
		dst = noHostRead
	}
	if c.From == Host || flags&^cl.MapRead != 0 {
		dst |= noHostWrite
	}
	return src, dst
}
