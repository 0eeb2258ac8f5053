package programs

import (
	"fmt"
	"slices"
	"sync"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/queries"
)

// value is a parameter that is passed by value. The bytes of its type from used on are padding.
func value(what, cType string, size, used int) parameter {
	return parameter{
		what: what, declarations: []string{cType + " $"}, size: used, report: fmt.Sprintf("report_value(@, (const uchar *)&$, %d);", used),
		draw: func(t *harness.T, _ int) argument {
			t.FiniteData()
			host := axes.Host(t, size)
			return argument{report: constant(host.Want[:used]), set: func(t *harness.T, kernel cl.Kernel, index int) {
				if !slices.Equal(host.Bytes, host.Want) { // it has been set before
					t.Store(host.Bytes, host.Want)
				}
				t.Must(kernel.SetArgAt(index, size, host.Bytes))
				t.Scribble(host.Bytes)
			}}
		},
	}
}

func plain(cType string, size int) parameter { return value(cType, cType, size, size) }

// setHandle passes a handle in a variable that is cleared afterwards, as the driver had to copy it.
func setHandle[H ~uintptr](handle H) func(*harness.T, cl.Kernel, int) {
	return func(t *harness.T, kernel cl.Kernel, index int) {
		variable := new(handle)
		t.Must(kernel.SetArgAt(index, queries.Word, variable))
		*variable = 0
	}
}

// pointed is how many bytes a probe reports of what a pointer points to.
const pointed = 8

func pointer(what, space string) parameter {
	return parameter{what: what, declarations: []string{space + " uchar *$"}, report: "REPORT_POINTER(@, $)", size: 1 + pointed, draw: aBuffer(cl.MemCopyHostPtr)}
}

func pointingTo(data []byte, set func(*harness.T, cl.Kernel, int)) argument {
	return argument{set: set, hint: []byte{1}, report: func() []byte { return append([]byte{'P'}, data[:pointed]...) }}
}

func inBuffer(buffer *harness.Buffer) argument {
	a := pointingTo(buffer.Want, setHandle(buffer.Mem))
	a.memory = buffer
	return a
}

func aBuffer(flags cl.MemFlags) drawing {
	return func(t *harness.T, _ int) argument { return inBuffer(t.Buffer(flags, 64)) }
}

func aSubBuffer(t *harness.T, _ int) argument {
	return inBuffer(t.SubBuffer(t.Buffer(cl.MemCopyHostPtr, t.Device.Align+64), 0, t.Device.Align, 64))
}

func sharedMemory(t *harness.T, _ int) argument {
	const inside = 16
	place := command.CoarseGrained.New(t, 64)
	t.Helper(func() { t.Must(t.Queue().Finish()) })
	return pointingTo(place.Want.Bytes()[inside:], func(t *harness.T, kernel cl.Kernel, index int) {
		t.Must(kernel.SetArg(index, cl.SVMArgument(cl.PointerTo(place.Bytes)+inside)))
	})
}

func null(set func(*harness.T, cl.Kernel, int)) drawing {
	return func(*harness.T, int) argument {
		return argument{set: set, hint: []byte{0}, report: constant([]byte{'N', pointed: 0})}
	}
}

var (
	nullValue  = null(func(t *harness.T, kernel cl.Kernel, index int) { t.Must(kernel.SetArgAt(index, queries.Word, nil)) })
	nullHandle = null(setHandle(cl.Mem(0)))
)

func local(what string) parameter {
	return parameter{
		what: what, declarations: []string{"local uint *$", "uint $_count"}, size: 4,
		prepares: "fill_local($, $_count, # << 24);", report: "report_local(@, $, $_count, # << 24);",
		// The sizes grow and shrink, and two fit in the smallest local memory.
		draw: func(_ *harness.T, turn int) argument { return localWords([]int{37, 3, 100, 1, 64}[turn%5]) },
	}
}

func localWords(count int) argument {
	return argument{report: constant(word(uint32(count))), set: func(t *harness.T, kernel cl.Kernel, index int) {
		t.Must(kernel.SetArg(index+1, uint32(count)))
		t.Must(kernel.SetArgAt(index, 4*count, nil))
	}}
}

var rgba8 = cl.ImageFormat{Order: cl.OrderRGBA, Type: cl.ChannelUnsignedInt8}

// newImage makes a row of four pixels.
func newImage(t *harness.T, flags cl.MemFlags) (image cl.Mem, pixels []byte) {
	data := t.Host(16)
	t.Helper(func() {
		image = harness.Must(t.Context().CreateImage2D(flags|cl.MemCopyHostPtr, &rgba8, 4, 1, 0, data.Bytes))
	})
	return image, data.Want
}

func newSampler(t *harness.T, normalized bool) (sampler cl.Sampler) {
	t.Helper(func() {
		sampler = harness.Must(t.Context().CreateSampler(normalized, cl.AddressClampToEdge, cl.FilterNearest))
	})
	return sampler
}

var image = parameter{
	what: "image", declarations: []string{"read_only image2d_t $"}, size: 4,
	prepares: "const sampler_t $_sampler = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;",
	report:   "REPORT_PIXEL(@, $, $_sampler, (int2)(1, 0))",
	draw: func(t *harness.T, _ int) argument {
		mem, pixels := newImage(t, cl.MemReadOnly)
		return argument{set: setHandle(mem), report: constant(pixels[4:8])}
	},
}

// A sampler shows in which pixel it finds at 0.6.
func sampler(what string) parameter {
	return parameter{
		what: what, declarations: []string{"sampler_t $", "read_only image2d_t $_image"}, size: 4, report: "REPORT_PIXEL(@, $_image, $, (float2)(0.6f, 0.5f))",
		draw: func(t *harness.T, turn int) argument {
			mem, pixels := newImage(t, cl.MemReadOnly)
			handle := newSampler(t, turn%2 == 1)
			return argument{report: constant(pixels[8*(turn%2):][:4]), set: func(t *harness.T, kernel cl.Kernel, index int) {
				setHandle(mem)(t, kernel, index+1)
				setHandle(handle)(t, kernel, index)
			}}
		},
	}
}

// vectors has each width of each type, after a byte that upsets its alignment.
func vectors(name, onlyIf string, size int, types ...string) *probe {
	p := &probe{name: name, onlyIf: onlyIf}
	for _, element := range types {
		p.parameters = append(p.parameters, plain("uchar", 1), plain(element, size))
		for _, width := range []int{16, 3, 2, 8, 4} {
			cType := fmt.Sprint(element, width)
			p.parameters = append(p.parameters, plain("char", 1), value(cType, cType, size*(width+width%2), size*width))
		}
	}
	return p
}

// An embedded device may take only 256 bytes of arguments.
const notEmbedded = "!defined(__EMBEDDED_PROFILE__)"

var (
	// A driver may keep arguments in another way if it knows the size of each, so only some probes have a struct.
	mixed = &probe{name: "mixed", parameters: []parameter{
		plain("char", 1), plain("uint16", 64), pointer("global", "global"), local("local"), plain("short", 2), pointer("constant", "constant"),
		value("float3", "float3", 16, 12), local("second local"), plain("uint2", 8),
		pointer("second global", "global const"), plain("int", 4),
	}}
	withStruct = &probe{name: "with_struct", parameters: []parameter{
		pointer("global", "global"), value("struct", "bytes12", 12, 12), pointer("constant", "constant"), local("local"),
	}}
	pictured = &probe{name: "pictured", onlyIf: "defined(__IMAGE_SUPPORT__)", parameters: []parameter{
		image, plain("uchar", 1), sampler("sampler"), pointer("global", "global"), sampler("second sampler"),
	}}
	narrowVectors = vectors("narrow", notEmbedded, 1, "char", "uchar")
	shortVectors  = vectors("shorts", notEmbedded, 2, "short", "ushort")
	wordVectors   = vectors("words", notEmbedded, 4, "int", "uint", "float")
	longVectors   = vectors("longs", notEmbedded, 8, "ulong")
	doubleVectors = vectors("doubles", notEmbedded+" && defined(cl_khr_fp64)", 8, "double")
	structs       = &probe{name: "structs", onlyIf: notEmbedded, parameters: []parameter{
		plain("bytes3", 3), plain("bytes520", 520), plain("bytes6", 6), plain("nested32", 32), plain("bytes101", 101), plain("either4", 4), plain("bytes12", 12),
	}}
)

var (
	commonProbes = sync.OnceValue(func() harness.Program {
		return harness.Program{Source: sourceOf(mixed, withStruct, pictured, narrowVectors, shortVectors, wordVectors, structs)}
	})
	// wideProbes are apart, so that a compiler that fails at them fails no other case.
	wideProbes = sync.OnceValue(func() harness.Program {
		const doubles = "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n"
		return harness.Program{Source: doubles + sourceOf(longVectors, doubleVectors)}
	})
)

func programOf(p *probe) harness.Program {
	if p == longVectors || p == doubleVectors {
		return wideProbes()
	}
	return commonProbes()
}

// kind is a parameter of a probe, with a way to make its arguments.
type kind struct {
	probe     *probe
	parameter int
	draw      drawing
}

func kindOf(name string, p *probe, what string, draw drawing, needs ...harness.Requirement) harness.Value[kind] {
	k := kind{p, p.find(what), draw}
	if draw == nil {
		k.draw = p.parameters[k.parameter].draw
	}
	return harness.V(name, k, needs...)
}

var kindAxis = harness.NewAxis("argument",
	kindOf("buffer", mixed, "global", nil),
	kindOf("sub_buffer", mixed, "second global", aSubBuffer),
	kindOf("constant", mixed, "constant", aBuffer(cl.MemReadOnly|cl.MemCopyHostPtr)),
	kindOf("local", mixed, "local", nil),
	kindOf("char", mixed, "char", nil),
	kindOf("int", mixed, "int", nil),
	kindOf("uint2", mixed, "uint2", nil),
	kindOf("float3", mixed, "float3", nil),
	kindOf("uint16", mixed, "uint16", nil),
	kindOf("struct", withStruct, "struct", nil),
	kindOf("local_beside_struct", withStruct, "local", nil),
	kindOf("large_struct", structs, "bytes520", nil, fullProfile),
	kindOf("image", pictured, "image", nil, harness.Images),
	kindOf("sampler", pictured, "sampler", nil, harness.Images),
)

// subject is a kernel object, and the argument of it that a case is about.
type subject struct {
	*bound
	kind kind
}

// newSubject sets every other argument.
func newSubject(t *harness.T, k kind) subject {
	return subject{unbound(t, commonProbes(), k.probe).changeAllBut(t, k.parameter), k}
}

func (s subject) next(t *harness.T) { s.changeTo(t, s.kind.parameter, s.kind.draw) }

func (s subject) cloned() subject { return subject{s.clone(), s.kind} }
