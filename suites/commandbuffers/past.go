package commandbuffers

import (
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/operation"
	"github.com/clconform/clconform/suites/internal/past"
)

var (
	_ = add(histories("", command.Buffer, past.Buffers, past.BufferOperations)...)
	_ = add(histories("image_", command.Image, past.Images, past.ImageOperations)...)
	_ = add(histories("svm_", command.Shared, []past.Memory{{Name: "coarse", Needs: command.CoarseGrained.Needs, New: command.CoarseGrained.New, Untouched: command.CoarseGrained.Untouched}},
		operation.Set{}.Complete(command.Shared, func(c *command.Command) bool { return c.Role == command.Writes }))...)
)

// histories puts the recordable operations through the tests that they have on a queue. The others make their past.
func histories(prefix string, kind command.Kind, memories []past.Memory, operations operation.Set) []harness.Test {
	subject := past.Subject{Prefix: prefix, Memories: slices.Clone(memories), Suits: func(m past.Memory, op operation.Operation) bool {
		return !op.Rectangular || m.Name != "sub_buffer" // that has a test of its own
	}}
	for i := 1; i < len(memories); i++ {
		subject.Memories[i].Rare = true
	}
	const commonest = 6
	if len(memories) > commonest {
		subject.Memories = subject.Memories[:commonest]
	}
	for _, op := range operations {
		if !op.Recordable() && !op.Rectangular && op.Command != command.Task && op.MapFlags != cl.MapWriteInvalidateRegion ||
			op.Command == command.SVMMemcpy || op.Command == command.SVMWrite {
			subject.Others = append(subject.Others, op)
		}
		if op.Recordable() && (kind != command.Buffer || !op.Takes(command.Image)) {
			op.Command = op.Replayed()
			subject.Operations = append(subject.Operations, op)
		}
	}
	// A command buffer outlives its replay, so the tests that end an object do not apply; and no unmap can be recorded.
	tests := slices.DeleteFunc(past.Tests(subject), func(test harness.Test) bool {
		return slices.Contains([]string{"lifetime", "recycled", "unmaps"}, strings.TrimPrefix(test.Name, prefix+"past_"))
	})
	for i, test := range tests { // the test of changed data has much of these, with one recording
		name := strings.TrimPrefix(test.Name, prefix+"past_")
		tests[i].Thorough = name == "use" || prefix != "" && slices.Contains([]string{"pending", "change_on_peer", "dependency"}, name)
	}
	return tests
}
