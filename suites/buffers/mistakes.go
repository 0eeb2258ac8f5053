package buffers

import (
	"math"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/operation"
)

type (
	transfer = negative.Enqueue
	side     = command.Place
	mistake  = negative.Mistake[transfer]
)

func use(s *side, buffer *harness.Buffer) { s.Whole, s.Mem = buffer, buffer.Mem }

// The valid call moves 64 bytes, or a region of 8 by 2 by 2, within buffers of this size.
const validSize = 512

func transferErrors(op operation.Operation, name string, mistakes ...[]mistake) harness.Test {
	op.Name = name
	return negative.OfOperation(op, func(t *harness.T, a *transfer) {
		*a.Args = command.Args{Size: 64, Region: &cl.Vec{8, 2, 2}, PatternSize: 4, Blocking: true, MapFlags: cl.MapRead}
		*a.Own = command.Buffer.New(t, validSize).Range(16, a.Size)
		if *a.Other = command.Host.New(t, 4*validSize); op.Other() == command.Buffer {
			*a.Other = command.Buffer.New(t, validSize).Range(16, a.Size)
		}
		for _, s := range []*side{a.Own, a.Other} {
			s.Origin, s.Pitch = &cl.Vec{}, cl.Pitch{Row: 16, Slice: 64}
		}
		a.Unharmed = []harness.Checker{harness.CheckerFunc(a.Settle), a.Other, a.Own}
	}, mistakes...).Test()
}

// role is what a call names one of its sides.
type role struct {
	id, noun string
	of       func(*transfer) *side
}

var (
	theBuffer      = role{"buffer", "the buffer", func(a *transfer) *side { return a.Own }}
	theSource      = role{"src", "the source", func(a *transfer) *side { return &a.Src }}
	theDestination = role{"dst", "the destination", func(a *transfer) *side { return &a.Dst }}
	theHost        = role{"host", "the host side", func(a *transfer) *side { return a.Other }}
)

func (r role) mistake(name, when string, code cl.Error, apply func(*harness.T, *transfer, *side)) mistake {
	return negative.If(r.id+"_"+name, r.noun+" "+when, code, func(t *harness.T, a *transfer) { apply(t, a, r.of(a)) })
}

func (r role) handleMistakes() []mistake {
	return []mistake{
		r.mistake("null", "is NULL", cl.ErrInvalidMemObject, func(_ *harness.T, _ *transfer, s *side) { s.Mem = 0 }),
		r.mistake("is_image", "is an image", cl.ErrInvalidMemObject, func(t *harness.T, _ *transfer, s *side) {
			s.Mem = newPicture(t, cl.MemCopyHostPtr).Mem
		}).Needs(harness.Images).WrongKind(),
		r.mistake("foreign", "belongs to another context", cl.ErrInvalidContext, func(t *harness.T, _ *transfer, s *side) {
			s.Mem = foreignBuffer(t)
		}),
	}
}

func foreignBuffer(t *harness.T) (mem cl.Mem) {
	t.InForeignContext(func() { mem = t.Buffer(cl.MemCopyHostPtr, validSize).Mem })
	return mem
}

// rangeMistakes go out of bounds by a step, which keeps a fill's offset a multiple of its pattern.
func (r role) rangeMistakes(step int) []mistake {
	outside := func(name, when string, apply func(*harness.T, *transfer, *side)) mistake {
		return r.mistake(name, "has a range that "+when, cl.ErrInvalidValue, apply).OutOfBounds()
	}
	return append(r.handleMistakes(),
		outside("ends_outside", "ends just past its end", func(_ *harness.T, a *transfer, s *side) { s.Offset = validSize - a.Size + step }),
		outside("starts_outside", "starts past its end", func(_ *harness.T, _ *transfer, s *side) { s.Offset = validSize + 64 }),
		outside("ends_outside_sub_buffer", "ends past the sub-buffer, though inside the parent", func(t *harness.T, a *transfer, s *side) {
			use(s, subBuffer(1, 400)(t, cl.MemCopyHostPtr, validSize))
			s.Offset = validSize - a.Size + step
		}),
		outside("offset_wraps", "starts so far out that offset + size wraps around", func(_ *harness.T, a *transfer, s *side) { s.Offset, a.Size = -8, 16 }),
		outside("offset_too_wide", "starts at an offset whose low half is in bounds", func(_ *harness.T, _ *transfer, s *side) { s.Offset += math.MinInt }),
	)
}

// forbiddenBy is a flag's mistake, made on a buffer, on a sub-buffer that inherits the flag, and on one that sets it.
func (r role) forbiddenBy(name string, flag cl.MemFlags, need harness.Requirement, prepare func(*transfer)) (mistakes []mistake) {
	ways := []struct {
		suffix, when string
		make         func(*harness.T) *harness.Buffer
	}{
		{"", "has ", func(t *harness.T) *harness.Buffer { return t.Buffer(cl.MemCopyHostPtr|flag, validSize) }},
		{"_inherited", "inherits ", func(t *harness.T) *harness.Buffer { return subBuffer(1, 0)(t, cl.MemCopyHostPtr|flag, validSize) }},
		{"_sub_buffer", "is a sub-buffer with ", func(t *harness.T) *harness.Buffer {
			return t.SubBuffer(t.Buffer(cl.MemCopyHostPtr, validSize), flag, 0, validSize)
		}},
	}
	if flag == cl.MemImmutableEXT {
		ways = ways[:2] // the extension does not say that a sub-buffer may add it
	}
	for _, way := range ways {
		mistakes = append(mistakes, r.mistake(name+way.suffix, way.when+flag.String(), cl.ErrInvalidOperation, func(t *harness.T, a *transfer, s *side) {
			if use(s, way.make(t)); prepare != nil {
				prepare(a)
			}
		}).Needs(need))
	}
	return mistakes
}

func (r role) immutable() []mistake {
	return r.forbiddenBy("immutable", cl.MemImmutableEXT, immutability, nil)
}

// hostMayNot are the mistakes of a host access that one flag, or CL_MEM_HOST_NO_ACCESS, rules out.
func hostMayNot(prefix, name string, flag cl.MemFlags, prepare func(*transfer)) []mistake {
	return append(theBuffer.forbiddenBy(prefix+name, flag, harness.OpenCL(1, 2), prepare),
		theBuffer.forbiddenBy(prefix+"no_access", cl.MemHostNoAccess, harness.OpenCL(1, 2), prepare)...)
}

func invalid(name, when string, apply func(*transfer)) mistake {
	return negative.If(name, when, cl.ErrInvalidValue, func(_ *harness.T, a *transfer) { apply(a) })
}

var (
	unreadable  = hostMayNot("", "write_only", cl.MemHostWriteOnly, nil)
	unwritable  = append(hostMayNot("", "read_only", cl.MemHostReadOnly, nil), theBuffer.immutable()...)
	ofBlocking  = []mistake{negative.FailedEvent}
	ofHostSide  = append([]mistake{invalid("null_ptr", "ptr is NULL", func(a *transfer) { a.Other.Bytes = nil })}, ofBlocking...)
	ofSizeWraps = []mistake{invalid("size_wraps", "size is so large that offset + size wraps around", func(a *transfer) { a.Size = -8 }).OutOfBounds()}
)
