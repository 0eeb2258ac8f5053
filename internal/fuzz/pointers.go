package fuzz

import (
	"cmp"
	"errors"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
)

// The kinds of memory that a call names by an address, and those in which it names a range.
const (
	pointed = command.Allocated | command.Addressed
	linear  = command.Buffer | pointed
)

// kindOn returns what a step has to name on one of its sides in linear memory.
func (s *step) kindOn(end *side) kind {
	taken := s.op.command.To
	if end == &s.src {
		taken = s.op.command.From
	}
	switch {
	case taken == command.Shared:
		return anSVM
	case taken&command.Allocated != 0:
		return aUSM
	}
	return aBuffer
}

// onPointers reports whether the operation is only for sequences that use addresses.
func (o *op) onPointers() bool {
	return slices.Contains(pointerOps, o) || o.command != nil && o.command.Takes(pointed)
}

var (
	svmAllocators = []*command.Allocator{command.CoarseGrained, command.FineGrained, command.WithAtomics}
	usmAllocators = []*command.Allocator{command.DeviceAllocations, command.HostAllocations, command.SharedAllocations}

	svmOp = allocationOp(anSVM, memFlags, func(g *generator) int {
		return g.accessFlags()&int(command.KernelAccess) | int(oneOf(g, 0, 0, cl.MemSVMFineGrainBuffer, cl.MemSVMFineGrainBuffer|cl.MemSVMAtomics))
	})
	usmOp = allocationOp(aUSM, flagsField.named("type").of(cl.USMType(0).Enum()), func(g *generator) int { return int(oneOf(g, usmAllocators...).Type) })

	addressedOp = &op{
		name: "addressed_buffer", makes: aBuffer, fields: []field{sizeField, memFlags}, weight: 2,
		draw: func(g *generator, s *step) { s.size[0], s.flags = g.bufferSize(), g.memFlags() },
		check: func(st *state, s *step) error {
			st.needIf(true, command.DeviceAddresses...)
			return bufferOp.check(st, s)
		},
		run: func(p *player, s *step) {
			p.made().buffer = command.AddressedBuffer(p.T, cl.MemFlags(s.flags), s.size[0])
		},
	}
	pointerOps = []*op{svmOp, usmOp, addressedOp}
)

// allocator returns that of a step that allocates, or nil if its flags are not valid.
func (s *step) allocator() *command.Allocator {
	for _, m := range slices.Concat(svmAllocators, usmAllocators) {
		if s.op.makes == aUSM && m.Kind == command.Unified && int(m.Type) == s.flags ||
			s.op.makes == anSVM && m.Kind == command.Shared && (m.Flags^cl.MemFlags(s.flags))&^command.KernelAccess == 0 {
			return m
		}
	}
	return nil
}

func allocationOp(makes kind, flags field, drawFlags func(*generator) int) *op {
	return &op{
		name: string(makes), makes: makes, fields: []field{sizeField, flags}, weight: 2,
		draw:  func(g *generator, s *step) { s.size[0], s.flags = g.bufferSize(), drawFlags(g) },
		check: (*state).checkAllocation,
		run: func(p *player, s *step) {
			r := s.allocator().Request(p.T, s.size[0])
			r.Flags = r.Flags&^command.KernelAccess | p.newest().access
			p.made().memory = s.allocator().NewBy(p.T, r)
			p.Helper(func() { p.Must(p.Queue().Finish()) })
		},
	}
}

func (st *state) checkAllocation(s *step) error {
	m, access := s.allocator(), cl.MemFlags(0)
	if m == nil {
		return errors.New("these flags or this type are not valid here")
	}
	if m.Kind == command.Shared {
		access = cl.MemFlags(s.flags) & command.KernelAccess
	}
	st.needIf(true, m.Needs...)
	st.newest().object = object{root: st.count, bytes: s.size[0], access: access}
	st.bytes += s.size[0]
	st.block(st.nodes[0].members) // it gets its first contents, and the case's queue is finished
	return cmp.Or(require(s.size[0] > 0, "the size is 0"), st.checkAccess(access))
}

// checkPointer checks what a command needs of the memory on one side, beyond its kind.
func (st *state) checkPointer(s *step, end *side) error {
	c, memory := s.op.command, &st.nodes[end.mem]
	switch {
	case c.Takes(command.Addressed):
		return require(st.nodes[memory.root].op.name == "addressed_buffer", "the buffer has no device address")
	case s.kindOn(end) != aUSM:
		return nil
	}
	return cmp.Or(require(st.nodes[s.queue].peer == 0, "a second device need not reach unified shared memory"),
		require(c.To != command.Migratable || memory.flags == int(cl.MemTypeSharedINTEL), "only a shared allocation can migrate"))
}

var rangeMigrationFields = []field{queueField, ofField, offset, sizeField, flagsField.of(cl.MigrationFlags(0).Enum())}

func (g *generator) rangeMigration(s *step) {
	g.places(s)
	s.flags = g.Intn(2)
}

func (st *state) checkRangeMigration(s *step) error {
	return cmp.Or(require(s.flags&^int(cl.MigrateMemObjectHost) == 0, "these flags are not valid here"), st.checkPlaces(s), st.write(s.dst.mem))
}

func (g *generator) free(s *step) { s.dst.mem = g.pick(anSVM) }

func (st *state) checkFree(s *step) error {
	err := cmp.Or(st.expect(s.dst.mem, anSVM), st.write(s.dst.mem))
	st.released |= only(s.dst.mem)
	return err
}

// requirePeer skips a sequence with two devices of which only the first has what it needs.
func requirePeer(t *harness.T, needs harness.Needs) {
	for _, need := range needs {
		if need.What != harness.TwoDevices.What && !need.Met(t.Device.Peer) {
			t.Skip("the second device lacks %s", need.What)
		}
	}
}
