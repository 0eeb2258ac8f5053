// Package buffers tests buffer objects, and what all memory objects have in common.
package buffers

import "github.com/clconform/clconform/harness"

// Suite is the buffers suite.
var Suite = &harness.Suite{
	Name:  "buffers",
	Tests: []harness.Test{readTyped, readAsync, readAfterBarrier, writeTyped, writeAsync, readRandomSize, ranges(read), ranges(write)},
}
