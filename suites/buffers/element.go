package buffers

import (
	"fmt"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/kernels"
)

// element is an OpenCL C type, with a model of what the kernel "transform" does to it.
type element struct {
	scalar string
	code   uint32 // the kernel's number for the type
	size   int
	fields []field // the rest of the size is padding
}

type field struct {
	offset, size int
	kind         numberKind
}

type numberKind int

const (
	signed numberKind = iota
	unsigned
	floating
)

// scalars is in the order of the kernel's numbers.
var scalars = []struct {
	name  string
	size  int
	kind  numberKind
	needs harness.Needs
}{
	{"char", 1, signed, nil}, {"uchar", 1, unsigned, nil},
	{"short", 2, signed, nil}, {"ushort", 2, unsigned, nil},
	{"int", 4, signed, nil}, {"uint", 4, unsigned, nil},
	{"long", 8, signed, harness.Needs{harness.Int64}}, {"ulong", 8, unsigned, harness.Needs{harness.Int64}},
	{"float", 4, floating, nil}, {"double", 8, floating, harness.Needs{harness.FP64}}, {"half", 2, floating, nil},
}

var record = element{"struct", 1101, 16, []field{{0, 4, signed}, {4, 1, signed}, {8, 4, floating}, {12, 2, unsigned}}}

var elementType = func() *harness.Axis[element] {
	var values []harness.Value[element]
	for number, s := range scalars {
		for _, width := range []int{1, 2, 3, 4, 8, 16} {
			e, name := element{s.name, uint32(100*number + width), s.size * width, nil}, s.name
			if width > 1 {
				name += fmt.Sprint(width)
			}
			if width == 3 {
				e.size += s.size
			}
			for lane := range width {
				e.fields = append(e.fields, field{lane * s.size, s.size, s.kind})
			}
			values = append(values, harness.V(name, e, s.needs...))
		}
	}
	return harness.NewAxis("type", append(values, harness.V("struct", record))...)
}()

// model does to dst what the kernel does. The bytes are little-endian.
func (e element) model(dst, src []byte) {
	for at := 0; at < len(src); at += e.size {
		for _, f := range e.fields {
			from, to := src[at+f.offset:][:f.size], dst[at+f.offset:][:f.size]
			top := f.size - 1
			if f.kind == floating {
				copy(to, from)
				to[top] ^= 0x80
				continue
			}
			for i := range top {
				to[i] = from[i] ^ (from[i]>>1 | from[i+1]<<7)
			}
			if to[top] = from[top] ^ from[top]>>1; f.kind == signed {
				to[top] &^= 0x80
			}
		}
	}
}

// acceptPadding copies the padding of elements into the model, as a kernel may store anything there.
func (e element) acceptPadding(want, got []byte) {
	for at := 0; at < len(want); at += e.size {
		for i, f := range e.fields {
			end := e.size
			if i+1 < len(e.fields) {
				end = e.fields[i+1].offset
			}
			copy(want[at+f.offset+f.size:at+end], got[at+f.offset+f.size:at+end])
		}
	}
}

// launch enqueues the kernel on count elements. From and to count elements, not bytes.
func (e element) launch(t *harness.T, queue cl.Queue, src cl.Mem, from int, dst cl.Mem, to, count int, events ...cl.Events) error {
	return t.Launch(queue, e.kernel(t), count, []any{src, uint32(from), dst, uint32(to), e.code}, events...)
}

var kernelNeeds = harness.Needs{harness.Compiler, harness.LittleEndian}

func (e element) kernel(t *harness.T) cl.Kernel {
	if e.scalar == "half" {
		return t.Kernel(harness.Program{Source: kernels.TransformHalf}, "transform")
	}
	return t.Kernel(program(t), "transform")
}

// program has the commands' kernel too: a second program would cost each worker seconds to start a compiler.
func program(t *harness.T) harness.Program {
	var options []string
	if harness.FP64.Met(t.Device) {
		options = append(options, "-DHAS_FP64")
	}
	if harness.Int64.Met(t.Device) {
		options = append(options, "-DHAS_INT64")
	}
	return harness.Program{Source: kernels.Transform + kernels.AddOne, Options: strings.Join(options, " ")}
}
