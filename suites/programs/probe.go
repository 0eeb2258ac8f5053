package programs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/kernels"
)

// probe is a kernel that stores a report of each of its other arguments in the buffer that is its first.
type probe struct {
	name       string
	onlyIf     string // a condition of the preprocessor
	parameters []parameter
}

// parameter is one parameter of a probe, with any more that its report needs.
// In its OpenCL C, $ is its name and @ is where its report goes.
type parameter struct {
	what             string
	declarations     []string
	prepares, report string
	size             int // of the report
	draw             drawing
}

// drawing makes an argument, which differs from that of the turn before.
type drawing func(t *harness.T, turn int) argument

// argument is what a parameter is set to.
type argument struct {
	set func(t *harness.T, kernel cl.Kernel, index int)
	// report is what the probe must store, and hint what must be there before it does.
	report func() []byte
	hint   []byte
	// memory is what it refers to, if that is a buffer.
	memory *harness.Buffer
}

func constant(report []byte) func() []byte { return func() []byte { return report } }

func (p *probe) source() string {
	declarations, prepares, reports, offset := []string{"global uchar *out"}, "", "", 0
	for i, each := range p.parameters {
		fill := strings.NewReplacer("$", fmt.Sprint("a", i), "@", fmt.Sprint("out + ", offset), "#", fmt.Sprint(i+1)).Replace
		declarations = append(declarations, fill(strings.Join(each.declarations, ", ")))
		if each.prepares != "" {
			prepares += "    " + fill(each.prepares) + "\n"
		}
		reports += "    " + fill(each.report) + "\n"
		offset += each.size
	}
	source := fmt.Sprintf("kernel void %s(%s) {\n%s%s}\n", p.name, strings.Join(declarations, ", "), prepares, reports)
	if p.onlyIf != "" {
		return "#if " + p.onlyIf + "\n" + source + "#endif\n"
	}
	return source
}

// index returns the index of a parameter's first argument.
func (p *probe) index(parameter int) int {
	index := 1
	for _, earlier := range p.parameters[:parameter] {
		index += len(earlier.declarations)
	}
	return index
}

func (p *probe) find(what string) int {
	return slices.IndexFunc(p.parameters, func(each parameter) bool { return each.what == what })
}

func (p *probe) reportSize() (size int) {
	for _, each := range p.parameters {
		size += each.size
	}
	return size
}

func sourceOf(probes ...*probe) string {
	source := kernels.Reports
	for _, p := range probes {
		source += p.source()
	}
	return source
}

// bound is a kernel object of a probe, with the model of its arguments.
type bound struct {
	*probe
	*trial
	kernel    cl.Kernel
	out       cl.Mem
	arguments []argument
	turns     []int
}

// trial is what the kernels of one case share.
type trial struct {
	queue cl.Queue
	// newOutput sets another output buffer for each launch, so that no transfer comes between two launches.
	newOutput, asTask bool
	pending           []func()
}

// unbound makes a kernel object with no argument set.
func unbound(t *harness.T, program harness.Program, p *probe) *bound {
	return &bound{
		probe: p, trial: &trial{queue: t.Queue()}, kernel: newKernel(t, program, p.name),
		arguments: make([]argument, len(p.parameters)), turns: make([]int, len(p.parameters)),
	}
}

// bind makes a kernel object of a probe, and sets every argument.
func bind(t *harness.T, p *probe) *bound { return unbound(t, programOf(p), p).changeAll(t) }

func (b *bound) changeAll(t *harness.T) *bound { return b.changeAllBut(t, -1) }

func (b *bound) changeAllBut(t *harness.T, kept int) *bound {
	b.changeOutput(t)
	for i := range b.parameters {
		if i != kept {
			b.change(t, i)
		}
	}
	return b
}

func (b *bound) changeOutput(t *harness.T) {
	t.Helper(func() {
		b.out = harness.Must(t.Context().CreateBuffer(cl.MemCopyHostPtr, b.reportSize(), t.Host(b.reportSize()).Bytes))
	})
	t.Must(b.kernel.SetArg(0, b.out))
}

func (b *bound) change(t *harness.T, parameter int) {
	b.changeTo(t, parameter, b.parameters[parameter].draw)
}

func (b *bound) changeTo(t *harness.T, parameter int, draw drawing) {
	b.turns[parameter]++
	b.set(t, parameter, draw(t, b.turns[parameter]))
}

func (b *bound) set(t *harness.T, parameter int, a argument) {
	b.arguments[parameter] = a
	a.set(t, b.kernel, b.index(parameter))
}

func (b *bound) clone() *bound {
	clone := *b
	clone.kernel, clone.arguments, clone.turns = harness.Must(b.kernel.Clone()), slices.Clone(b.arguments), slices.Clone(b.turns)
	return &clone
}

// blank returns what the output must hold before a launch.
func (b *bound) blank(t *harness.T) []byte {
	blank, offset := t.Host(b.reportSize()).Bytes, 0
	for i, a := range b.arguments {
		if a.hint != nil {
			t.Store(blank[offset:], a.hint)
		}
		offset += b.parameters[i].size
	}
	return blank
}

// launch enqueues the kernel without waiting. [trial.check] compares its report with the arguments that it has now.
func (b *bound) launch(t *harness.T, events ...cl.Events) {
	blank, queue := b.blank(t), b.queue
	t.Helper(func() {
		if b.newOutput {
			b.out = harness.Must(t.Context().CreateBuffer(cl.MemCopyHostPtr, len(blank), blank))
			t.Must(b.kernel.SetArg(0, b.out))
		} else {
			t.Must(queue.WriteBuffer(b.out, false, 0, len(blank), blank))
		}
	})
	if b.asTask {
		t.Must(queue.Task(b.kernel, events...))
	} else {
		t.Must(t.Launch(queue, b.kernel, 1, nil, events...))
	}
	out, got, late := b.out, t.Host(len(blank)).Bytes, b.newOutput
	read := func(blocking bool) { t.Helper(func() { t.Must(queue.ReadBuffer(out, blocking, 0, len(got), got)) }) }
	if !late {
		read(false)
	}
	wants := make([][]byte, len(b.arguments))
	for i, a := range b.arguments {
		wants[i] = a.report()
	}
	b.pending = append(b.pending, func() {
		if t.Helper(func() { t.Must(queue.Finish()) }); late {
			read(true)
		}
		for i, want := range wants {
			t.Compare("what the kernel saw of its "+b.parameters[i].what+" argument", got[:len(want)], want)
			got = got[len(want):]
		}
	})
}

// check waits for each launch since the last check, and compares its report.
func (r *trial) check() {
	for _, compare := range r.pending {
		compare()
	}
	r.pending = nil
}

func (b *bound) run(t *harness.T) {
	b.launch(t)
	b.check()
}
