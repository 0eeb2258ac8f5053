package past

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/operation"
)

// mappings are maps that may all exist at once.
type mappings struct {
	flags cl.MapFlags
	spans []span
}

var simultaneous = harness.NewAxis("maps",
	harness.V("same_reads", mappings{cl.MapRead, []span{front, front, front}}),
	harness.V("overlapping_reads", mappings{cl.MapRead, []span{all, front, back}}),
	harness.V("adjacent_writes", mappings{cl.MapWrite, []span{{4, 4, false}, {8, 4, false}, {0, 4, false}}}),
)

func unmaps(s Subject) *harness.Test {
	memory := s.memories(func(m Memory) bool { return isObject(m) && common(m) })
	mapOf := map[command.Kind]operation.Operation{command.Buffer: {Command: command.MapBuffer}, command.Image: {Command: command.MapImage}}
	return ifAny(harness.Test{
		Name:  "unmaps",
		Rule:  harness.Rule{Call: command.Unmap.Call, Spec: spec.MappedRegions, Text: "ends one mapping, when the unmaps of several are pending at once"},
		Axes:  harness.Axes{simultaneous},
		Pairs: harness.Axes{memory, chainAxis, held},
		Where: func(c harness.Case) bool { return !chainAxis.Of(c).twoDevices },
		Run: func(t *harness.T) {
			var queues [2]cl.Queue
			queues[0], queues[1] = chainAxis.Of(t).queues(t)
			scene, maps := sceneOf(t, memory.Of(t).New(t, 4<<10)), simultaneous.Of(t)
			var steps []*command.Step
			t.Helper(func() {
				for _, at := range maps.spans {
					m := command.Map(t, scene.part(mapOf[memory.Of(t).Kind], at), maps.flags).Block(t.Queue())
					m.End()
					steps = append(steps, m.Unmapping())
				}
			})
			chainAxis.Of(t).enqueue(t, queues, steps)
			scene.check()
		},
	})
}
