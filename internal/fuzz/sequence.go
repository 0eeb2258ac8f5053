// Package fuzz makes up sequences of OpenCL calls, runs them against a model, and shrinks those that fail.
//
// One place decides what is defined behaviour: [state.add], with the check of each op. The
// generator, the shrinker and the parser all build their sequences through it, and so does the worker.
package fuzz

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/suggest"
)

// The limits of a sequence.
const (
	mostSteps      = 63 // so that a set fits a word
	mostBytes      = 64 << 20
	mostTotalBytes = 256 << 20
)

// Sequence is a list of steps whose behaviour the specification defines.
type Sequence struct{ steps []step }

// Len returns the number of steps.
func (q Sequence) Len() int { return len(q.steps) }

// step is one command. Its op says which fields count; the others are zero.
// A step refers to what an earlier one made by that step's number, from 1.
type step struct {
	op       *op
	queue    int // 0 is the case's own in-order queue
	src, dst side
	size     cl.Vec
	flags    int
	blocking int
	ptr      int // the offset of host memory into its page
	pattern  int
	peer     int
	wait     set
	empty    int // an object gets no first contents
	running  int // the host waits until slow work has started
	thread   int

	readOnly, file, shared, split int // the backing of host memory

	imageType, order, dataType int
}

// side is one end of a transfer: a memory object or, without one, host memory.
type side struct {
	mem   int
	at    cl.Vec
	pitch cl.Pitch
}

// set holds step numbers.
type set uint64

func only(n int) set         { return 1 << n }
func (s set) has(n int) bool { return s&only(n) != 0 }
func (s set) last() int      { return bits.Len64(uint64(s)) - 1 }

func (s set) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(bits.TrailingZeros64(uint64(rest))); rest &= rest - 1 {
			continue
		}
	}
}

// kind is what a step makes, and the stem of its name.
type kind string

const (
	aQueue   kind = "queue"
	aBuffer  kind = "buffer"
	anImage  kind = "image"
	anSVM    kind = "svm"
	aUSM     kind = "usm"
	aGate    kind = "gate"
	aMapping kind = "mapping" // which also stands for the event of its command
	anEvent  kind = "event"
)

// op is one kind of step.
type op struct {
	name   string
	makes  kind
	fields []field
	weight int
	// command is nil for a step that makes, releases or waits.
	command *command.Command
	// recorded has a command buffer submit the command.
	recorded bool
	// draw proposes the fields. It need not get them right: check has the last word.
	draw  func(*generator, *step)
	check func(*state, *step) error
	run   func(*player, *step)
}

func (o *op) enqueues() bool { return o.makes == anEvent || o.makes == aMapping }

// kernel returns what the operation launches, or nil.
func (o *op) kernel() *command.Kernel {
	if o.command == nil {
		return nil
	}
	return o.command.Kernel
}

// Ops lists the names of the operations.
func Ops() (names []string) {
	for _, o := range ops {
		names = append(names, o.name)
	}
	return names
}

func findOp(name string) (*op, error) {
	if i := slices.Index(Ops(), strings.ToLower(strings.TrimSpace(name))); i >= 0 {
		return ops[i], nil
	}
	return nil, fmt.Errorf("there is no operation %.40q%s", name, suggest.Hint(name, Ops()))
}

// field is a named part of a step. All are numbers, so that one parser and one shrinker serve them all.
type field struct {
	name      string
	slots     func(*step) []*int
	reference bool
	enum      *cl.Enum
	most      int // if not mostBytes
}

func number(name string, slot func(*step) *int) field {
	return field{name: name, slots: func(s *step) []*int { return []*int{slot(s)} }}
}

func reference(name string, slot func(*step) *int) field {
	f := number(name, slot)
	f.reference = true
	return f
}

func vector(name string, vec func(*step) *cl.Vec) field {
	return field{name: name, slots: func(s *step) []*int { v := vec(s); return []*int{&v[0], &v[1], &v[2]} }}
}

func pitches(name string, pitch func(*step) *cl.Pitch) field {
	return field{name: name, slots: func(s *step) []*int { p := pitch(s); return []*int{&p.Row, &p.Slice} }}
}

func (f field) plain() bool { return !f.reference && f.enum == nil }

func (f field) upTo(most int) field {
	f.most = most
	return f
}

func (f field) of(enum *cl.Enum) field {
	f.enum = enum
	return f
}

func (f field) named(name string) field {
	f.name = name
	return f
}

var (
	queueField   = reference("queue", func(s *step) *int { return &s.queue })
	srcField     = reference("src", func(s *step) *int { return &s.src.mem })
	dstField     = reference("dst", func(s *step) *int { return &s.dst.mem })
	ofField      = dstField.named("of")
	srcOffset    = number("src_offset", func(s *step) *int { return &s.src.at[0] })
	dstOffset    = number("dst_offset", func(s *step) *int { return &s.dst.at[0] })
	offset       = dstOffset.named("offset")
	sizeField    = number("size", func(s *step) *int { return &s.size[0] })
	srcOrigin    = vector("src_origin", func(s *step) *cl.Vec { return &s.src.at })
	dstOrigin    = vector("dst_origin", func(s *step) *cl.Vec { return &s.dst.at })
	region       = vector("region", func(s *step) *cl.Vec { return &s.size })
	srcPitch     = pitches("src_pitch", func(s *step) *cl.Pitch { return &s.src.pitch })
	dstPitch     = pitches("dst_pitch", func(s *step) *cl.Pitch { return &s.dst.pitch })
	flagsField   = number("flags", func(s *step) *int { return &s.flags })
	memFlags     = flagsField.of(cl.MemFlags(0).Enum())
	ptrField     = number("ptr", func(s *step) *int { return &s.ptr }).upTo(4095)
	patternField = number("pattern", func(s *step) *int { return &s.pattern }).upTo(128)
	blocking     = number("blocking", func(s *step) *int { return &s.blocking }).upTo(1)
	emptyField   = number("empty", func(s *step) *int { return &s.empty }).upTo(1)
)

// references yields the fields of a step that name an earlier one, apart from its wait list.
func (s *step) references() iter.Seq[*int] {
	return func(yield func(*int) bool) {
		for _, f := range s.op.fields {
			if f.reference && *f.slots(s)[0] != 0 && !yield(f.slots(s)[0]) {
				return
			}
		}
	}
}

// named returns the steps that a later step refers to.
func (q Sequence) named() (named set) {
	for _, s := range q.steps {
		named |= s.wait
		for n := range s.references() {
			named |= only(*n)
		}
	}
	return named
}
