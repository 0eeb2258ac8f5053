package buffers

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
)

// span is a range of a buffer that has total bytes.
type span struct{ total, offset, size int }

const (
	line = 64
	page = 4096
)

var byteRange = harness.NewAxis("range",
	harness.V("whole", span{page, 0, page}),
	harness.V("whole_odd", span{1021, 0, 1021}),
	harness.V("only_byte", span{1, 0, 1}),
	harness.V("first_byte", span{1000, 0, 1}),
	harness.V("last_byte", span{1000, 999, 1}),
	harness.V("odd", span{2000, 7, 1001}),
	harness.V("to_end", span{4099, 1031, 3068}),
	harness.V("words", span{256, 4, 36}),
	harness.V("halfwords", span{256, 6, 130}),
	harness.V("ends_before_word", span{256, 8, 7}),
	harness.V("starts_after_word", span{256, 9, 15}),
	harness.V("across_word", span{256, 7, 2}),
	harness.V("lines", span{1024, 2 * line, 4 * line}),
	harness.V("ends_before_line", span{1024, line, line - 1}),
	harness.V("ends_after_line", span{1024, line, line + 1}),
	harness.V("starts_before_line", span{1024, line - 1, line + 1}),
	harness.V("starts_after_line", span{1024, line + 1, line - 1}),
	harness.V("page", span{3 * page, page, page}),
	harness.V("ends_before_page", span{3 * page, page, page - 1}),
	harness.V("ends_after_page", span{3 * page, page, page + 1}),
	harness.V("starts_before_page", span{3 * page, page - 1, page + 1}),
	harness.V("starts_after_page", span{3 * page, page + 1, page - 1}),
	harness.V("past_64k", span{133_000, 65_539, 66_001}),
)

// maker makes an object of a size; the flags go to the buffer that holds the data.
type maker func(t *harness.T, flags cl.MemFlags, size int) *harness.Buffer

var object = harness.NewAxis("object",
	harness.V[maker]("buffer", (*harness.T).Buffer),
	harness.V[maker]("with_properties", withProperties, harness.OpenCL(3, 0)),
	harness.V("sub_start", subBuffer(0, 333)),
	harness.V("sub_middle", subBuffer(3, 333)),
	harness.V("sub_end", subBuffer(1, 0)),
)

func withProperties(t *harness.T, flags cl.MemFlags, size int) *harness.Buffer {
	return t.BufferBy(createWith(nil)(t), flags, size)
}

// subBuffer puts the object some alignments into its parent, with some bytes after it.
func subBuffer(alignments, after int) maker {
	return func(t *harness.T, flags cl.MemFlags, size int) *harness.Buffer {
		origin := alignments * t.Device.Align
		return t.SubBuffer(t.Buffer(flags, origin+size+after), 0, origin, size)
	}
}

var _ = add(rangeTests()...)

func rangeTests() (tests []harness.Test) {
	for _, op := range operations {
		tests = append(tests, ranges(op))
	}
	return tests
}

// ranges is an operation's test over all the axes of a transfer.
func ranges(op operation.Operation) harness.Test {
	return harness.Test{
		Name:  op.Name + "_range",
		Rule:  harness.Rule{Call: op.Call, Text: "waits for its wait list, " + op.Promise},
		Needs: op.Needs,
		Pairs: slices.Concat(harness.Axes{byteRange, object, axes.Flags}, axesOf(op), harness.Axes{axes.Event, axes.Wait}),
		Run:   func(t *harness.T) { performOn(t, op, byteRange.Of(t), axes.Flags.Of(t)) },
	}
}

// performOn carries an operation out on a span of the case's object, and checks the object.
func performOn(t *harness.T, op operation.Operation, s span, flags cl.MemFlags) {
	buffer := object.OrFirst(t)(t, flags, s.total)
	perform(t, t.Queue(), op, within(buffer, s.offset, s.size))
	t.Check(buffer)
}

// someRange makes the case's object, for a test in which the range is beside the point.
func someRange(t *harness.T, flags cl.MemFlags) (*harness.Buffer, command.Place) {
	buffer := object.OrFirst(t)(t, flags, 777)
	return buffer, within(buffer, 40, 600)
}

// asSubBuffer returns a range as a new sub-buffer.
func asSubBuffer(p command.Place) command.Place {
	mem := harness.Must(p.Mem.CreateSubBuffer(0, cl.BufferCreateTypeRegion, &cl.Region{Origin: p.Offset, Size: p.Len()}))
	return command.Window(mem, 0, p.Want.Bytes())
}

var _ = add(harness.Test{
	Name: "read_random_size",
	Rule: harness.Rule{Call: "clEnqueueReadBuffer", Text: "copies any range of a buffer of any size to the host, and no other bytes"},
	Axes: harness.Axes{axes.Flags},
	CTS:  harness.Covers("buffer_read_random_size"),
	Run: func(t *harness.T) {
		total := t.Random.Between(1, 100_000)
		buffer := t.Buffer(axes.Flags.Of(t), total)
		for range 8 {
			offset := t.Random.Intn(total)
			perform(t, t.Queue(), read, within(buffer, offset, t.Random.Between(1, total-offset)))
		}
		t.Check(buffer)
	},
})
