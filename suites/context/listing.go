package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/suites/internal/negative"
)

// listing is a way to call a function that lists handles into an array, and counts them.
type listing struct {
	capacity     func(total int) int
	array, count bool
}

var listForm = harness.NewAxis("form",
	harness.V("count", listing{func(int) int { return 0 }, false, true}),
	harness.V("count_with_capacity", listing{func(int) int { return 1 }, false, true}),
	harness.V("array", listing{func(total int) int { return total }, true, false}),
	harness.V("both", listing{func(total int) int { return total }, true, true}),
	harness.V("spare_array", listing{func(total int) int { return total + 3 }, true, false}),
	harness.V("spare_both", listing{func(total int) int { return total + 3 }, true, true}),
	harness.V("one_array", listing{func(int) int { return 1 }, true, false}),
	harness.V("one_both", listing{func(int) int { return 1 }, true, true}),
)

// listArguments makes the array longer than its capacity, so that an overrun shows and does no harm.
func listArguments[H any](form listing, total int) (capacity int, items []H, count *uint32) {
	capacity = form.capacity(total)
	if form.array {
		items = make([]H, capacity+total)
	}
	if form.count {
		count = new(uint32(0xdead))
	}
	return capacity, items, count
}

// checkListing calls the function in the case's listForm. The order of the handles is open.
func checkListing[H harness.Integer](t *harness.T, list func(capacity int, items []H, count *uint32) error, want []H) {
	capacity, items, count := listArguments[H](listForm.Of(t), len(want))
	t.Must(list(capacity, items, count))
	t.As(result.WrongQuery, func() { checkListed(t, capacity, items, count, want) })
}

func checkListed[H harness.Integer](t *harness.T, capacity int, items []H, count *uint32, want []H) {
	if count != nil {
		harness.Equal(t, "the count", *count, uint32(len(want)))
	}
	for i, item := range items {
		if i >= capacity {
			t.As(result.WrongData, func() { harness.Equal(t, "an entry past the end of the array", item, 0) })
		} else if i < len(want) {
			harness.OneOf(t, "an entry of the array", item, want...)
			for _, earlier := range items[:i] {
				harness.NotEqual(t, "a later entry of the array", item, earlier)
			}
		}
	}
}

type listArgs[H any] struct {
	capacity int
	items    []H
	count    *uint32
	// for clGetDeviceIDs
	platform cl.Platform
	kind     cl.DeviceType
}

func validListArgs[H any](t *harness.T) *listArgs[H] {
	return &listArgs[H]{1, make([]H, 64), new(uint32), t.Device.PlatformID, cl.DeviceTypeAll}
}

func listMistakes[H any]() []negative.Mistake[listArgs[H]] {
	return []negative.Mistake[listArgs[H]]{
		negative.If("array_without_capacity", "the array is not NULL and num_entries is 0", cl.ErrInvalidValue,
			func(_ *harness.T, a *listArgs[H]) { a.capacity = 0 }),
		negative.If("no_outputs", "both the array and the count are NULL", cl.ErrInvalidValue,
			func(_ *harness.T, a *listArgs[H]) { a.items, a.count = nil, nil }),
	}
}
