package fuzz

import (
	"cmp"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/internal/command"
)

// recordedOps are the commands on memory objects, with a command buffer as their submitter.
// A step that repeats an earlier one replays that step's command buffer, if the device has simultaneous use.
func recordedOps() (recorded []*op) {
	for _, c := range command.All() {
		if !c.Recordable() || !c.Takes(command.Object) || c.Takes(pointed) {
			continue
		}
		o := commandOp(c, "recorded_"+c.Name, 3)
		if c.Kernel != nil && onImage(c) { // few images suit these
			o.weight = 8
		}
		o.recorded, o.check, o.run = true, (*state).checkRecorded, (*player).replay
		recorded = append(recorded, o)
	}
	return recorded
}

func (st *state) checkRecorded(s *step) error {
	st.needIf(true, command.CommandBuffers...)
	if s.op.kernel() != nil {
		st.pinned |= only(s.src.mem) | only(s.dst.mem)
	}
	return cmp.Or(require(s.thread == 0, "it takes no thread"), st.checkTransfer(s))
}

// replay is a command buffer with its one command.
type replay struct {
	cl.CommandBuffer
	*command.Recorded
}

func (p *player) replay(s *step) {
	var flags cl.CommandBufferFlags
	made, same := p.made(), *s
	if command.SimultaneousUse.Met(p.Device) && p.nodes[s.queue].peer == 0 {
		flags = cl.CommandBufferSimultaneousUseKHR
	}
	for n := 1; n < p.count && flags != 0; n++ {
		if same.wait = p.nodes[n].wait; same == p.nodes[n].step {
			made.replay = p.things[n].replay
		}
	}
	if made.replay == nil {
		c := s.op.command
		recorded := c.ForRecording(p.T, command.Args{Src: p.place(s, s.src, c.From), Dst: p.place(s, s.dst, c.To)})
		made.replay = &replay{command.NewCommandBuffer(p.T, p.queue(), flags), recorded}
		p.Must(recorded.Into(made.replay.CommandBuffer, cl.Recording{}))
		p.Must(made.replay.Finalize())
	}
	made.replay.Apply()
	p.Must(made.replay.Enqueue(0, nil, p.events()))
}
