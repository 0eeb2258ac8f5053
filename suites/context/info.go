package context

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/queries"
)

// shape is the C type of a query's answer.
type shape struct {
	size    int // or queries.AnySize
	element int // the size of one element of an array
	text    bool
	// undefined says that the driver need not store a value.
	undefined bool
}

var (
	int32Shape = shape{size: 4} // cl_uint, cl_bool and enumerations
	int64Shape = shape{size: 8} // cl_ulong and bit-fields
	wordShape  = shape{size: queries.Word}
	textShape  = shape{size: queries.AnySize, element: 1, text: true}
	wordsShape = arrayOf(queries.Word)
)

func arrayOf(element int) shape { return shape{size: queries.AnySize, element: element} }

// infoName is the param_name of some clGet*Info function.
type infoName interface {
	~uint32
	fmt.Stringer
}

// info is one row of a table of queries in the specification.
type info[N infoName] struct {
	name  N
	shape shape
	needs harness.Needs
}

func infos[N infoName](s shape, needs harness.Needs, names ...N) (rows []info[N]) {
	for _, name := range names {
		rows = append(rows, info[N]{name, s, needs})
	}
	return rows
}

// infoCall is a clGet*Info function.
type infoCall[N infoName] struct {
	name, call, prefix string
	// subject makes an object, and returns its Info method.
	subject func(*harness.T) func(N) cl.Query
	rows    []info[N]
}

// shortName spells CL_DEVICE_NAME as "name", given the prefix "CL_DEVICE_".
func shortName(name fmt.Stringer, prefix string) string {
	return strings.ToLower(strings.TrimPrefix(strings.TrimPrefix(name.String(), prefix), "CL_"))
}

func queryAxis[N infoName](rows []info[N], prefix string) *harness.Axis[info[N]] {
	return axisOf("query", rows, func(row info[N]) (string, harness.Needs) { return shortName(row.name, prefix), row.needs })
}

// tests check what the function promises whatever the answer means.
func (c infoCall[N]) tests() []harness.Test {
	query := queryAxis(c.rows, c.prefix)
	size := harness.Test{
		Name: c.name + "_size",
		Rule: queries.SizeRule(c.call),
		Axes: harness.Axes{query, queries.Form},
		Run:  func(t *harness.T) { queries.CheckSize(t, c.subject(t)(query.Of(t).name), query.Of(t).shape.size) },
	}
	answer := harness.Test{
		Name: c.name + "_answer",
		Rule: harness.Rule{Call: c.call, Text: "stores all of a value, whole elements of an array, and a string with one NUL, at its end"},
		Axes: harness.Axes{query},
		Run:  func(t *harness.T) { query.Of(t).shape.check(t, c.subject(t)(query.Of(t).name)) },
	}
	noValue := harness.Test{
		Name: c.name + "_no_value",
		Rule: harness.Rule{Call: c.call, Text: "ignores param_value_size if param_value is NULL"},
		Axes: harness.Axes{query},
		Run:  func(t *harness.T) { checkSizeIgnored(t, c.subject(t)(query.Of(t).name)) },
	}
	return []harness.Test{size, answer, noValue, c.errors()}
}

func checkSizeIgnored(t *harness.T, query cl.Query) {
	var want, got int
	t.Must(query.Raw(0, nil, &want))
	t.Must(query.Raw(1, nil, &got))
	harness.Equal(t, "the size of "+query.String(), got, want)
}

func (s shape) check(t *harness.T, query cl.Query) {
	var size int
	t.Must(query.Raw(0, nil, nil)) // param_value_size_ret is optional too
	t.Must(query.Raw(0, nil, &size))
	harness.AtMost(t, "the size of "+query.String(), uint(size), 1<<24)
	if s.text {
		harness.AtLeast(t, "the size of "+query.String(), size, 1)
	}
	over := func(filler byte) []byte {
		buffer := t.Host(size).Bytes
		t.Store(buffer, bytes.Repeat([]byte{filler}, size))
		t.Must(query.Raw(size, buffer, nil))
		return buffer
	}
	switch {
	case s.text:
		if text := over(0xff); bytes.IndexByte(text, 0) != size-1 {
			t.Reject(text, "%v does not end in its only NUL\n%.200q", query, text)
		}
	case s.size == queries.AnySize:
		harness.Equal(t, "the size of "+query.String(), size, size/s.element*s.element)
	case !s.undefined:
		zeros, ones := over(0), over(0xff)
		for i := range size {
			if zeros[i] == 0 && ones[i] == 0xff {
				t.Reject(ones, "byte %d of %v was not stored", i, query)
			}
		}
	}
}

func (c infoCall[N]) errors() harness.Test {
	type args struct {
		info func(N) cl.Query
		name N
		room int
	}
	unknown := func(id, when string, name N) negative.Mistake[args] {
		return negative.If(id, when, cl.ErrInvalidValue, func(_ *harness.T, a *args) { a.name = name })
	}
	return negative.Call[args]{
		Name: c.name + "_errors", Func: c.call,
		Valid:  func(t *harness.T) *args { return &args{c.subject(t), c.rows[0].name, 1024} },
		Invoke: func(a *args) error { return a.info(a.name).Raw(a.room, make([]byte, 1024), nil) },
		Mistakes: []negative.Mistake[args]{
			unknown("zero_name", "param_name is 0", 0),
			unknown("unknown_name", "param_name is unknown", 0x7fff0000),
			unknown("name_of_other_call", "param_name belongs to another call", N(cl.InfoSamplerFilterMode)),
			negative.If("no_room", "param_value is not NULL and its size is 0", cl.ErrInvalidValue, func(_ *harness.T, a *args) { a.room = 0 }),
		},
	}.Test()
}

// expectDevices checks that a list has each of the devices once, in any order.
func expectDevices(t *harness.T, what string, got, want []cl.Device) {
	for i, device := range got {
		harness.OneOf(t, "a device of "+what, device, want...)
		for _, earlier := range got[:i] {
			harness.NotEqual(t, "a later device of "+what, device, earlier)
		}
	}
	harness.Equal(t, "the number of devices in "+what, len(got), len(want))
}

func distinct(devices []cl.Device) []cl.Device {
	return slices.Compact(slices.Sorted(slices.Values(devices)))
}
