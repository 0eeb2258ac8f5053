package fuzz

import (
	"errors"
	"fmt"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
)

var (
	mapFlagsField = flagsField.of(cl.MapFlags(0).Enum())
	validMapFlags = []cl.MapFlags{cl.MapRead, cl.MapWrite, cl.MapRead | cl.MapWrite, cl.MapWriteInvalidateRegion}
)

func mapFields(c *command.Command) []field {
	if onImage(c) {
		return []field{queueField, ofField, dstOrigin.named("origin"), region, mapFlagsField, blocking}
	}
	return []field{queueField, ofField, offset, sizeField, mapFlagsField, blocking}
}

func (g *generator) mapping(s *step) {
	g.places(s)
	s.flags, s.blocking = int(oneOf(g, validMapFlags...)), g.Intn(2)
}

func (p *player) mapping(s *step) {
	p.issue(s)
	if buffer := p.things[s.dst.mem].buffer; buffer != nil && buffer.Storage != nil {
		harness.Equal(p.T, "the mapped pointer", p.made().step.Mapped, cl.PointerTo(buffer.Storage[s.dst.at[0]:]))
	}
}

func (st *state) checkMap(s *step) error {
	flags, of := cl.MapFlags(s.flags), s.dst.mem
	if !slices.Contains(validMapFlags, flags) {
		return errors.New("these flags are not valid here")
	}
	if err := st.checkPlaces(s); err != nil {
		return err
	}
	for m := range st.mappingsOf(of).all() {
		other := &st.nodes[m]
		var safe bool
		switch {
		case st.nodes[of].op.makes == anImage || st.nodes[other.dst.mem].op.makes == anImage:
		case cl.MapFlags(other.flags)|flags == cl.MapRead: // an unmap could not tell two mappings at one address apart
			safe = st.mappedAt(other) != st.mappedAt(st.newest())
		default:
			safe = other.dst.mem == of && !intersect(s.dst.at[0], s.size[0], other.dst.at[0], other.size[0])
		}
		if !safe {
			return fmt.Errorf("it clashes with the mapping of step %d", m)
		}
	}
	st.needIf(flags == cl.MapWriteInvalidateRegion, openCL12)
	st.mapped |= only(st.count)
	st.touchMapped(st.newest())
	return require(!st.undefined.has(st.nodes[of].root), "the contents are undefined")
}

// mappedAt returns where in its root a mapping starts.
func (st *state) mappedAt(mapping *node) int {
	return st.nodes[mapping.dst.mem].origin + mapping.dst.at[0]
}

// touchMapped notes that the newest command maps or unmaps. A mapping binds all that shares its root.
func (st *state) touchMapped(mapping *node) {
	if root := only(st.nodes[mapping.dst.mem].root); cl.MapFlags(mapping.flags) == cl.MapRead {
		st.newest().reads = root
	} else {
		st.newest().writes = root
	}
}

func (g *generator) unmap(s *step) {
	if s.dst.mem = g.among(g.mapped); !g.oneIn(3) {
		s.queue = g.nodes[s.dst.mem].queue
	}
}

func (st *state) checkUnmap(s *step) error {
	n := s.dst.mem
	if !st.mapped.has(n) {
		return errors.New("want the name of a mapping that is still open")
	}
	st.mapped &^= only(n)
	st.touchMapped(&st.nodes[n])
	if st.newest().follows = only(n); !st.done.has(n) {
		st.doubt = command.UnawaitedMap
	}
	return require(st.done.has(n) || cl.MapFlags(st.nodes[n].flags) != cl.MapWriteInvalidateRegion,
		"the host has to wait for an invalidating map, to give the region contents")
}

func (p *player) unmap(s *step) {
	p.ended |= only(s.dst.mem) // the mapping is no longer the host's
	p.start(p.things[s.dst.mem].step.Unmapping())
}
