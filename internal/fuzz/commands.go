package fuzz

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/internal/command"
)

// The commands of release 0.1.0 keep the names that its sequence files have.
var (
	readOp      = commandOp(command.ReadBuffer, "read", 4)
	writeOp     = commandOp(command.WriteBuffer, "write", 4)
	copyOp      = commandOp(command.CopyBuffer, "copy", 4)
	fillOp      = commandOp(command.FillBuffer, "fill", 4)
	kernelOp    = commandOp(command.NDRangeKernel, "kernel", 4)
	unmapOp     = commandOp(command.Unmap, "unmap", 8)
	migrateOp   = commandOp(command.Migrate, "migrate", 3)
	markerOp    = commandOp(command.Marker, "marker", 1)
	barrierOp   = commandOp(command.Barrier, "barrier", 2)
	releasedOps = []*op{
		bufferOp, subBufferOp, queueOp, migrateOp, releaseOp, releaseQueueOp, readOp, writeOp, copyOp,
		commandOp(command.ReadBufferRect, "read_rect", 3), commandOp(command.WriteBufferRect, "write_rect", 3), commandOp(command.CopyBufferRect, "copy_rect", 3),
		fillOp, kernelOp, commandOp(command.MapBuffer, "map", 4), unmapOp, imageOp, bufferImageOp,
		usualOp(command.MapImage), usualOp(command.ReadImage), usualOp(command.WriteImage), usualOp(command.FillImage), usualOp(command.CopyImage),
		commandOp(command.CopyImageToBuffer, "image_to_buffer", 3), commandOp(command.CopyBufferToImage, "buffer_to_image", 3),
		usualOp(command.KernelFromImage), usualOp(command.KernelToImage), gateOp, openOp, markerOp, barrierOp, flushOp, finishOp, waitOp,
	}
)

// ops also has every other command on memory. One operation unmaps all kinds of it.
var ops = func() []*op {
	all := slices.Concat(releasedOps, []*op{slowOp, queryOp, retainOp, refuseOp, threadsOp}, pointerOps)
	for _, c := range command.All() {
		if c.Takes(command.Device) && c.Role != command.Unmaps && !slices.ContainsFunc(all, func(o *op) bool { return o.command == c }) {
			all = append(all, usualOp(c))
		}
	}
	return append(all, recordedOps()...)
}()

func usualOp(c *command.Command) *op { return commandOp(c, c.Name, 3) }

// commandOp derives all that the fuzzer needs from a command's role and its kinds of memory.
func commandOp(c *command.Command, name string, weight int) *op {
	o := &op{name: name, command: c, weight: weight, makes: anEvent, fields: []field{queueField}, draw: drawNothing, run: (*player).issue}
	switch c.Role {
	case command.Writes:
		o.fields, o.draw, o.check = transferFields(c), (*generator).transfer, (*state).checkTransfer
	case command.Maps:
		o.makes, o.fields, o.draw, o.check, o.run = aMapping, mapFields(c), (*generator).mapping, (*state).checkMap, (*player).mapping
	case command.Unmaps:
		o.fields, o.draw, o.check, o.run = append(o.fields, ofField), (*generator).unmap, (*state).checkUnmap, (*player).unmap
	case command.Migrates:
		o.fields, o.draw, o.check, o.run = migrationFields, (*generator).migration, (*state).checkMigration, (*player).migration
		if c.Takes(pointed) {
			o.fields, o.draw, o.check, o.run = rangeMigrationFields, (*generator).rangeMigration, (*state).checkRangeMigration, (*player).issue
		}
	case command.Frees:
		o.fields, o.draw, o.check, o.weight = append(o.fields, ofField), (*generator).free, (*state).checkFree, 1
	default:
		o.check = (*state).checkMarker
	}
	return o
}

// onImage reports whether the command works on an image and on no other kind of object in its place.
func onImage(c *command.Command) bool {
	return c != nil && (c.From == command.Image || c.To == command.Image)
}

func transferFields(c *command.Command) []field {
	fieldsOf := func(kind command.Kind, mem, offset, origin, pitch field) []field {
		switch {
		case kind == command.Image:
			return []field{mem, origin}
		case kind == command.Buffer && c.Rectangular:
			return []field{mem, origin, pitch}
		case kind&linear != 0:
			return []field{mem, offset}
		case kind == command.Host && c.Rectangular:
			return []field{origin, pitch}
		case kind == command.Host && onImage(c):
			return []field{pitch}
		}
		return nil
	}
	src, dst := fieldsOf(c.From, srcField, srcOffset, srcOrigin, srcPitch), fieldsOf(c.To, dstField, dstOffset, dstOrigin, dstPitch)
	switch {
	case c.From == command.Image && c.To != command.Image:
		src = append(src, region)
	case c.Rectangular || onImage(c):
		dst = append(dst, region)
	default:
		dst = append(dst, sizeField)
	}
	if c.From == command.Pattern {
		dst = append(dst, patternField)
	}
	if c.Takes(command.Host) {
		dst = append(dst, ptrField)
	}
	if c.CanBlock {
		dst = append(dst, blocking)
	}
	return slices.Concat([]field{queueField}, src, dst, backingFields(c), []field{threadField})
}

// sides returns the ends of a command's step that are of some kinds.
func (s *step) sides(kinds command.Kind) (sides []*side) {
	if s.op.command.From&kinds != 0 {
		sides = append(sides, &s.src)
	}
	if s.op.command.To&kinds != 0 {
		sides = append(sides, &s.dst)
	}
	return sides
}

// issue plans the running step's command, and starts it.
func (p *player) issue(s *step) { p.start(p.plan(s)) }

func (p *player) plan(s *step) *command.Step {
	c := s.op.command
	return c.Plan(p.T, command.Args{
		Src: p.place(s, s.src, c.From), Dst: p.place(s, s.dst, c.To),
		MapFlags: cl.MapFlags(s.flags), MigrationFlags: cl.MigrationFlags(s.flags), Rounds: p.slowRounds,
	})
}

func (p *player) start(planned *command.Step) {
	p.made().step, planned.Blocking = planned, p.newest().blocking != 0
	planned.Start(p.queue(), p.events())
}

// place returns one end of a step, and makes it if it is in host memory.
func (p *player) place(s *step, end side, kind command.Kind) command.Place {
	switch kind {
	case command.Image:
		return command.OfImage(p.things[end.mem].image).Box(end.at, s.size, cl.Pitch{})
	case command.Shared, command.Unified, command.Migratable:
		return p.things[end.mem].memory.Range(end.at[0], s.size[0])
	case command.Buffer, command.Addressed:
		place := command.OfBuffer(p.things[end.mem].buffer)
		place.Offset, place.Origin, place.Pitch, place.Want.Region = end.at[0], &end.at, end.pitch, p.layout(s, end)
		return place
	case command.Host:
		layout := p.layout(s, end)
		place := command.OfHost(p.HostIn(s.backing(), layout.End(), s.ptr))
		place.Origin, place.Pitch, place.Want.Region = &end.at, end.pitch, layout
		return place
	case command.Pattern:
		return command.OfHost(p.HostAt(s.pattern, 0))
	case command.Color:
		format := p.things[s.dst.mem].image.Format
		return command.NewColor(p.T, format, format.Exact(p.Random))
	}
	return command.Place{}
}
