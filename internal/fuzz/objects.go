package fuzz

import (
	"cmp"
	"errors"
	"math/bits"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
)

const hostMemory = cl.MemUseHostPtr | cl.MemAllocHostPtr | cl.MemCopyHostPtr

var bufferOp = &op{
	name: "buffer", makes: aBuffer, fields: []field{sizeField, memFlags, emptyField}, weight: 3,
	draw: func(g *generator, s *step) {
		s.size[0], s.flags = g.bufferSize(), g.memFlags()
		g.emptiness(s)
	},
	check: func(st *state, s *step) error {
		return cmp.Or(require(s.size[0] > 0, "the size is 0"), st.allocate(s.size[0]))
	},
	run: func(p *player, s *step) {
		create := p.Buffer
		if p.withImages.has(p.count) {
			create = p.PageAlignedBuffer
		}
		if s.empty != 0 {
			create = p.UntouchedBuffer
		}
		p.made().buffer = create(cl.MemFlags(s.flags), s.size[0])
	},
}

// allocate makes the newest step an object with memory of its own.
func (st *state) allocate(bytes int) error {
	flags := cl.MemFlags(st.newest().flags)
	st.newest().object = object{root: st.count, bytes: bytes, access: flags &^ hostMemory}
	st.bytes += bytes
	switch fromHost := flags&(cl.MemUseHostPtr|cl.MemCopyHostPtr) != 0; {
	case st.newest().empty != 0 && fromHost:
		return errors.New("an object that is made from host memory is not empty")
	case st.newest().empty != 0:
		st.undefined |= only(st.count)
	case !fromHost:
		st.block(st.nodes[0].members) // the harness writes the first contents, and finishes the case's queue
	}
	exclusive := flags&cl.MemUseHostPtr == 0 || flags&hostMemory == cl.MemUseHostPtr
	return cmp.Or(require(exclusive, "CL_MEM_USE_HOST_PTR excludes the other host pointer flags"), st.checkAccess(flags&^hostMemory))
}

func (st *state) checkAccess(flags cl.MemFlags) error {
	st.needIf(flags&command.HostAccess != 0, openCL12)
	single := func(group cl.MemFlags) bool { return bits.OnesCount64(uint64(flags&group)) <= 1 }
	return require(flags&^(command.KernelAccess|command.HostAccess) == 0 && single(command.KernelAccess) && single(command.HostAccess), "these flags are not valid here")
}

// view makes the newest step an object in the memory of a buffer.
func (st *state) view(buffer, origin, bytes int) error {
	parent, flags := st.nodes[buffer].object, cl.MemFlags(st.newest().flags)
	access, narrows := command.Inherit(parent.access, flags)
	st.newest().object = object{parent.root, parent.origin + origin, bytes, access}
	return cmp.Or(
		st.checkAccess(flags),
		require(narrows, "the flags allow what the buffer's forbid"),
		require(bytes > 0 && origin+bytes <= parent.bytes, "it is empty or does not fit the buffer"))
}

var subBufferOp = &op{
	name: "sub_buffer", makes: aBuffer, fields: []field{ofField, offset, sizeField, memFlags}, weight: 4,
	draw: func(g *generator, s *step) {
		s.dst.mem, s.flags = g.pick(aBuffer), g.accessFlags()
		total, align := g.nodes[s.dst.mem].bytes, g.offered.align
		s.dst.at[0] = g.Intn(max(0, total-1)/align+1) * align
		s.size[0] = g.length(total - s.dst.at[0])
	},
	check: func(st *state, s *step) error {
		st.origins |= s.dst.at[0]
		return cmp.Or(st.expect(s.dst.mem, aBuffer),
			require(st.nodes[s.dst.mem].root == s.dst.mem, "a sub-buffer cannot have sub-buffers"),
			st.view(s.dst.mem, s.dst.at[0], s.size[0]))
	},
	run: func(p *player, s *step) {
		p.made().buffer = p.SubBuffer(p.things[s.dst.mem].buffer, cl.MemFlags(s.flags), s.dst.at[0], s.size[0])
	},
}

var queueOp = &op{
	name: "queue", makes: aQueue, weight: 2,
	fields: []field{flagsField.of(cl.QueueMode(0).Enum()), number("peer", func(s *step) *int { return &s.peer }).upTo(1)},
	draw:   func(g *generator, s *step) { s.flags, s.peer = g.Intn(4), g.Intn(2) },
	check: func(st *state, s *step) error {
		mode := cl.QueueMode(s.flags)
		st.needIf(s.peer != 0, harness.TwoDevices)
		st.needIf(mode&cl.QueueOutOfOrderExecModeEnable != 0, harness.OutOfOrder)
		return require(mode&^(cl.QueueOutOfOrderExecModeEnable|cl.QueueProfilingEnable) == 0, "these flags are not valid here")
	},
	run: func(p *player, s *step) {
		device := p.Device
		if s.peer != 0 {
			device = device.Peer
		}
		p.made().queue = harness.Must(p.Context().CreateQueue(device.ID, cl.QueueMode(s.flags)))
	},
}

var migrationFields = []field{queueField, ofField, srcField.named("and"), flagsField.of(cl.MigrationFlags(0).Enum())}

func (g *generator) migration(s *step) {
	s.dst.mem, s.flags = g.pick(aBuffer, anImage), g.Intn(2)
	if g.oneIn(4) {
		s.src.mem = g.pick(aBuffer, anImage)
	} else if g.oneIn(8) {
		s.flags |= int(cl.MigrateMemObjectContentUndefined)
	}
}

func (st *state) checkMigration(s *step) error {
	flags, of := cl.MigrationFlags(s.flags), &st.nodes[s.dst.mem]
	err := cmp.Or(st.expect(s.dst.mem, aBuffer, anImage), st.write(s.dst.mem),
		require(flags&^(cl.MigrateMemObjectHost|cl.MigrateMemObjectContentUndefined) == 0, "these flags are not valid here"))
	if s.src.mem != 0 {
		err = cmp.Or(err, st.expect(s.src.mem, aBuffer, anImage), st.write(s.src.mem),
			require(!of.overlaps(st.nodes[s.src.mem].object), "the objects overlap"))
	}
	if flags&cl.MigrateMemObjectContentUndefined != 0 {
		st.undefined |= only(s.dst.mem)
		err = cmp.Or(err, require(of.op == bufferOp && s.src.mem == 0, "only one buffer that is no sub-buffer may lose its contents"))
	}
	return err
}

func (p *player) migration(s *step) {
	args := command.Args{Objects: []cl.Mem{p.mem(s.dst)}, MigrationFlags: cl.MigrationFlags(s.flags)}
	if s.src.mem != 0 {
		args.Objects = append(args.Objects, p.mem(s.src))
	}
	p.start(s.op.command.Plan(p.T, args))
}

var errReleaseBehindGate = errors.New("only events may be released while a gate is closed")

var releaseOp = &op{
	name: "release", fields: []field{ofField}, weight: 3,
	draw: func(g *generator, s *step) {
		if s.dst.mem = g.pick(anEvent, aMapping, aGate); g.oneIn(2) {
			s.dst.mem = g.pick(aBuffer, anImage)
		}
		if last := g.newest(); last.src.mem != 0 && g.oneIn(2) {
			s.dst.mem = last.src.mem // most likely still in use
		}
	},
	check: func(st *state, s *step) error {
		n := s.dst.mem
		if err := st.expect(n, aBuffer, anImage, anEvent, aMapping, aGate); err != nil {
			return err
		}
		st.released |= only(n)
		switch {
		case st.nodes[n].root == 0:
			return cmp.Or(require(!st.closed.has(n), "the gate is closed"),
				require(st.nodes[n].op != releaseQueueOp, "this event is the only way to wait for its queue"))
		case st.closed != 0:
			return errReleaseBehindGate
		}
		return cmp.Or(require(!st.pinned.has(n), "an image has been made on the buffer, or a recorded kernel has the object"), st.checkNotMapped(n, ^cl.MapFlags(0)))
	},
	run: func(p *player, s *step) {
		if thing := &p.things[s.dst.mem]; thing.event != 0 {
			p.Must(thing.event.Release())
		} else {
			p.Must(p.mem(s.dst).Release())
		}
	},
}

// releaseQueueOp enqueues a marker first, which is then the only way to wait for the queue.
var releaseQueueOp = &op{
	name: "release_queue", makes: anEvent, fields: []field{queueField}, weight: 1,
	draw: drawNothing,
	check: func(st *state, s *step) error {
		if st.closed != 0 {
			return errReleaseBehindGate
		}
		st.released |= only(s.queue)
		st.newest().after = st.closure(st.nodes[s.queue].members)
		return cmp.Or(require(s.queue != 0, "it needs a queue"), require(s.wait == 0, "it takes no wait list"))
	},
	run: func(p *player, _ *step) {
		p.made().event = command.Mark(p.T, p.queue())
		p.Must(p.queue().Release())
	},
}
