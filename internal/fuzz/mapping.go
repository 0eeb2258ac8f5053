package fuzz

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

var mapOps = []*op{mapOp, unmapOp}

var (
	mapFlagsField = flagsField.of(cl.MapFlags(0).Enum())
	validMapFlags = []cl.MapFlags{cl.MapRead, cl.MapWrite, cl.MapRead | cl.MapWrite, cl.MapWriteInvalidateRegion}
)

var mapOp = &op{
	name: "map", makes: aMapping, weight: 4,
	fields: []field{queueField, ofField, offset, sizeField, mapFlagsField, blocking},
	draw: func(g *generator, s *step) {
		g.ranges(s, &s.dst)
		s.flags, s.blocking = int(oneOf(g, validMapFlags...)), g.Intn(2)
	},
	check: func(st *state, s *step) error { return cmp.Or(st.checkBytes(s.dst, s.size), st.checkMap(s)) },
	run: func(p *player, s *step) {
		buffer, at := p.things[s.dst.mem].buffer, s.dst.at[0]
		mapped := harness.Must(p.queue().MapBuffer(buffer.Mem, s.blocking != 0, cl.MapFlags(s.flags), at, s.size[0], p.events()))
		if buffer.Storage != nil {
			harness.Equal(p.T, "the mapped pointer", mapped, cl.PointerTo(buffer.Storage[at:]))
		}
		p.made().mapped = mapped
		p.made().completed = func() { p.useMapping(s, mapped.Bytes(s.size[0]), buffer.Want[at:][:s.size[0]]) }
	},
}

func (st *state) checkMap(s *step) error {
	flags, of := cl.MapFlags(s.flags), s.dst.mem
	if !slices.Contains(validMapFlags, flags) {
		return errors.New("these flags are not valid here")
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
	var forbidding cl.MemFlags
	if flags&cl.MapRead != 0 {
		forbidding |= noHostRead
	}
	if flags != cl.MapRead {
		forbidding |= noHostWrite
	}
	st.uses.openCL12 = st.uses.openCL12 || flags == cl.MapWriteInvalidateRegion
	st.mapped |= only(st.count)
	st.touchMapped(st.newest())
	return cmp.Or(st.checkAllowed(of, forbidding), require(!st.undefined.has(st.nodes[of].root), "a migration left the contents undefined"))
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

var unmapOp = &op{
	name: "unmap", makes: anEvent, fields: []field{queueField, ofField}, weight: 8,
	draw: func(g *generator, s *step) {
		if s.dst.mem = g.among(g.mapped); !g.oneIn(3) {
			s.queue = g.nodes[s.dst.mem].queue
		}
	},
	check: func(st *state, s *step) error {
		n := s.dst.mem
		if !st.mapped.has(n) {
			return errors.New("want the name of a mapping that is still open")
		}
		st.mapped &^= only(n)
		st.touchMapped(&st.nodes[n])
		st.newest().follows = only(n)
		return require(st.done.has(n) || cl.MapFlags(st.nodes[n].flags) != cl.MapWriteInvalidateRegion,
			"the host has to wait for an invalidating map, to give the region contents")
	},
	run: func(p *player, s *step) {
		p.things[s.dst.mem].completed = nil // the mapping is no longer the host's
		p.Must(p.queue().Unmap(p.mem(p.nodes[s.dst.mem].dst), p.things[s.dst.mem].mapped, p.events()))
	},
}

// useMapping checks one run of mapped bytes, and changes it if the flags allow.
func (p *player) useMapping(s *step, mapped, want []byte) {
	flags := cl.MapFlags(s.flags)
	if flags != cl.MapWriteInvalidateRegion && p.nodes[s.dst.mem].access&noHostRead == 0 {
		p.Compare("the mapping", mapped, want)
	}
	if flags&cl.MapWrite != 0 { // the first half has to survive untouched
		half := len(want) / 2 &^ 3
		mapped, want = mapped[half:], want[half:]
	}
	if flags != cl.MapRead {
		copy(want, p.Randomize(mapped))
	}
}
