// Package command describes each command once: what it takes and needs, what it does to the model,
// and how it is enqueued. The suites and the fuzzer choose commands and arguments, and define none.
package command

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/model"
)

// Command is one thing that a queue can be asked to do.
type Command struct {
	// Name goes into case IDs and sequence files.
	Name string
	// Call followed by Promise reads as a sentence.
	Call, Promise string
	// Event is the type of its event, or 0 if the call gives none.
	Event cl.CommandType
	// Needs gains those of its kernel and its kinds of memory.
	Needs harness.Needs
	// Since is 0 for the commands of release 0.1.0. See [harness.Value.Since].
	Since int

	// From and To are the kinds of memory that it takes as [Args.Src] and [Args.Dst].
	// A command on one object has it as its destination.
	From, To Kind
	Role     Role
	// Rectangular is for buffers and host memory that it addresses by origin and pitches.
	Rectangular bool
	// CanBlock and NoWaitList say which arguments the call has.
	CanBlock, NoWaitList bool
	Kernel               *Kernel

	// Effect is nil if the command changes no byte.
	Effect  model.Effect
	Enqueue func(cl.Queue, *Args, cl.Events) error
}

// Role is what a command is for.
type Role int

// The roles.
const (
	Writes Role = iota // it has an Effect
	Maps
	Unmaps
	Migrates
	Frees
	Orders // a marker or a barrier
)

// Args are the arguments of a call, of which each command uses some. Nothing validates them.
type Args struct {
	Src, Dst Place
	// Size is that of a range, and Region that of a rectangle or a part of an image.
	Size        int
	Region      *cl.Vec
	PatternSize int
	Blocking    bool

	MapFlags cl.MapFlags
	// A map stores Mapped and the pitches, and an unmap takes Mapped.
	Mapped               cl.Pointer
	RowPitch, SlicePitch *int

	MigrationFlags cl.MigrationFlags
	// Objects are those of a migration: Dst, unless they are set.
	Objects     []cl.Mem
	ObjectCount int

	Launch Launch
	// Rounds is how long [SlowKernel] works.
	Rounds int

	t *harness.T // of the step
}

var all []*Command

// add gives a command to the suites and the fuzzer.
func add(c Command) *Command {
	c.Needs = slices.Concat(c.Needs, kinds[c.From].needs, kinds[c.To].needs)
	if c.Kernel != nil {
		c.Needs = append(c.Needs, harness.Compiler)
	}
	all = append(all, &c)
	slices.SortStableFunc(all, func(a, b *Command) int { return a.Since - b.Since })
	return &c
}

// All returns every command, the oldest first.
func All() []*Command { return slices.Clone(all) }

// Takes reports whether the source or the destination can be of one of the kinds.
func (c *Command) Takes(kinds Kind) bool { return (c.From|c.To)&kinds != 0 }

// Delivers reports whether a blocking call cannot return before its command has run.
// A blocking write to an object may have set the data aside.
func (c *Command) Delivers() bool { return c.To == Host || c.Role == Maps || c.Takes(Allocated) }

var since12 = harness.Needs{harness.OpenCL(1, 2)}

// Feature is something optional that a device has if it has what comes first, and a query's answer has one of the bits.
func Feature[V harness.Integer](what string, first harness.Needs, name cl.DeviceInfo, bits V) harness.Requirement {
	return harness.Requirement{What: what, Met: func(d *harness.Device) bool {
		return (first == nil || first[0].Met(d)) && harness.Must(cl.Value[V](d.ID.Info(name)))&bits != 0
	}}
}
