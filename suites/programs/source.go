package programs

import (
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/kernels"
	"github.com/clconform/clconform/suites/internal/negative"
)

const withSource = "clCreateProgramWithSource"

// cutting says where a source is cut into strings, and which of them have a length in place of a NUL.
type cutting struct {
	each     int
	measured func(i int) bool // nil passes no lengths
	empty    bool             // an empty string follows each
}

var cuttingAxis = harness.NewAxis("strings",
	harness.V("one", cutting{each: 1 << 20}),
	harness.V("one_measured", cutting{each: 1 << 20, measured: func(int) bool { return true }}),
	harness.V("several", cutting{each: 101}),
	harness.V("several_measured", cutting{each: 101, measured: func(int) bool { return true }}),
	harness.V("zero_lengths", cutting{each: 101, measured: func(int) bool { return false }}),
	harness.V("first_measured", cutting{each: 101, measured: func(i int) bool { return i%2 == 0 }}),
	harness.V("first_ended", cutting{each: 101, measured: func(i int) bool { return i%2 == 1 }}),
	harness.V("with_empty", cutting{each: 101, empty: true}),
	harness.V("each_character", cutting{each: 1, measured: func(i int) bool { return i%3 > 0 }}),
)

// create makes the small program, and then spoils its strings, as the driver had to copy them.
func (c cutting) create(t *harness.T) cl.Program {
	const notSource = "@@@" // follows a string that has a length
	var memory []byte
	var starts, lengths []int
	for piece := range slices.Chunk([]byte(kernels.Stamp), c.each) {
		end, length := "\x00", 0
		if c.measured != nil && c.measured(len(starts)) {
			end, length = notSource, len(piece)
		}
		starts, lengths, memory = append(starts, len(memory)), append(lengths, length), append(append(memory, piece...), end...)
		if c.empty {
			starts = append(starts, len(memory)-1)
		}
	}
	if c.measured == nil {
		lengths = nil
	}
	host, texts := holding(t, append(memory, 0)), cl.Texts{}
	for _, start := range starts {
		texts = append(texts, &host.Bytes[start])
	}
	program := harness.Must(t.Context().CreateProgramWithSource(len(texts), texts, lengths))
	t.Store(host.Bytes, []byte(strings.Repeat("@", len(memory))))
	return program
}

var _ = add(harness.Test{
	Name: "source_strings",
	Rule: harness.Rule{Call: withSource, Text: "joins copies of its strings, each up to its length or else its NUL"},
	Axes: harness.Axes{cuttingAxis},
	Run: func(t *harness.T) {
		program := cuttingAxis.Of(t).create(t)
		expectText(t, program.Info(cl.InfoProgramSource), kernels.Stamp)
		expectStamp(t, t.Queue(), built(t, program, cl.Build{}), plainStamp.value)
		expectText(t, program.Info(cl.InfoProgramSource), kernels.Stamp)
	},
})

var lengthAxis = harness.Plain("length", 1, 255, 4096, 65537, 1<<19)

var _ = add(harness.Test{
	Name: "source_length",
	Rule: harness.Rule{Call: withSource + ", " + programInfo, Text: "keeps the whole of a source of any length"},
	Axes: harness.Axes{lengthAxis},
	Run: func(t *harness.T) {
		const line = " /* 100%s \\ é */\r\n"
		source := strings.Repeat(line, lengthAxis.Of(t)/len(line)) + strings.Repeat(" ", lengthAxis.Of(t)%len(line))
		expectText(t, harness.Must(t.Context().CreateProgram(source)).Info(cl.InfoProgramSource), source)
	},
})

type sourcing struct {
	context cl.Context
	count   int
	texts   cl.Texts
	lengths []int
}

var _ = add(negative.Call[sourcing]{
	Name: "source_errors", Func: withSource, HasErrcode: true,
	Valid: func(t *harness.T) *sourcing { return &sourcing{t.Context(), 2, cl.TextsOf("\n", callee), nil} },
	Invoke: func(a *sourcing) error {
		return negative.ErrorOf(a.context.CreateProgramWithSource(a.count, a.texts, a.lengths))
	},
	Mistakes: []negative.Mistake[sourcing]{
		negative.If("null_context", "the context is NULL", cl.ErrInvalidContext, func(_ *harness.T, a *sourcing) { a.context = 0 }),
		negative.BadValue("no_strings", "the count is 0", func(_ *harness.T, a *sourcing) { a.count = 0 }),
		negative.BadValue("null_strings", "the array of strings is NULL", func(_ *harness.T, a *sourcing) { a.texts = nil }),
		negative.BadValue("null_first", "the first string is NULL", func(_ *harness.T, a *sourcing) { a.texts[0] = nil }),
		negative.BadValue("null_last", "the last string is NULL, and has a length", func(_ *harness.T, a *sourcing) { a.texts[1], a.lengths = nil, []int{1, 1} }),
	},
}.Test())
