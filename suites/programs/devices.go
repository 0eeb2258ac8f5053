package programs

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/negative"
)

// side is a device of a context of two, with its queue.
type side struct {
	device cl.Device
	queue  cl.Queue
}

type pair struct{ chosen, other side }

var chosenAxis = harness.NewAxis("chosen", harness.V("first", false), harness.V("second", true))

func usePair(t *harness.T) pair {
	own, peer := t.UseTwoDevices()
	if chosenAxis.OrFirst(t) {
		return pair{side{t.Device.Peer.ID, peer}, side{t.Device.ID, own}}
	}
	return pair{side{t.Device.ID, own}, side{t.Device.Peer.ID, peer}}
}

func (p pair) both() []cl.Device { return []cl.Device{p.chosen.device, p.other.device} }

// twoDevices makes a test of the scenarios, each with either device as the chosen one.
func twoDevices(name, call, text string, scenarios ...harness.Value[scenario[pair]]) harness.Test {
	axis := harness.NewAxis("check", scenarios...)
	return harness.Test{
		Name: name, Rule: harness.Rule{Call: call, Text: text}, Needs: harness.Needs{peerBuilds}, Axes: harness.Axes{axis, chosenAxis},
		Run: func(t *harness.T) { axis.Of(t)(t, usePair(t)) },
	}
}

func (p pair) runOnBoth(t *harness.T, program cl.Program, value uint32) {
	expectStamp(t, p.chosen.queue, program, value)
	expectStamp(t, p.other.queue, program, value)
}

var bothLink = harness.Requirement{What: "two devices with linkers", Met: func(d *harness.Device) bool { return linker.Met(d) && d.Peer != nil && linker.Met(d.Peer) }}

var _ = add(twoDevices("both_devices", buildProgram+", "+withSource+", "+linkProgram, "makes a program for every device of the context",
	of("new", func(t *harness.T, p pair) {
		program := unbuilt(t)
		expectOwners(t, program, p.both()...)
		expectBuild(t, program, p.chosen.device, cl.BuildNone, cl.ProgramBinaryTypeNone)
	}),
	of("built", func(t *harness.T, p pair) {
		program := otherStamp.shared(t)
		p.runOnBoth(t, program, otherStamp.value)
		expectBuild(t, program, p.chosen.device, cl.BuildSuccess, cl.ProgramBinaryTypeExecutable)
		expectOptions(t, program, p.chosen.device, otherStamp.options)
		expectKernels(t, program, otherStamp.kernels...)
	}),
	of("listed", func(t *harness.T, p pair) {
		program, b := unbuilt(t), plainStamp.on(p.both()...)
		callback, err := harness.WatchBuild(t, func(notify func(cl.Program)) error {
			b.Notify = notify
			return program.BuildWith(b)
		})
		t.Must(err)
		expectOneCall(t, callback, program)
		p.runOnBoth(t, program, plainStamp.value)
	}),
	of("linked", func(t *harness.T, p pair) {
		program := linked(t, cl.Build{}, compiled(t, unbuilt(t), otherStamp.on()))
		expectOwners(t, program, p.both()...)
		p.runOnBoth(t, program, otherStamp.value)
	}, bothLink),
))

func (p pair) builtForOne(t *harness.T) cl.Program {
	return built(t, unbuilt(t), otherStamp.on(p.chosen.device))
}

var _ = add(twoDevices("one_of_two_devices", buildProgram+", "+linkProgram, "builds for the listed devices only",
	of("runs", func(t *harness.T, p pair) {
		program := p.builtForOne(t)
		expectStamp(t, p.chosen.queue, program, otherStamp.value)
		expectKernels(t, program, otherStamp.kernels...)
		expectBuild(t, program, p.chosen.device, cl.BuildSuccess, cl.ProgramBinaryTypeExecutable)
	}),
	of("devices", func(t *harness.T, p pair) { expectOwners(t, p.builtForOne(t), p.both()...) }),
	of("other_state", func(t *harness.T, p pair) {
		program := p.builtForOne(t)
		expectBuild(t, program, p.other.device, cl.BuildNone, cl.ProgramBinaryTypeNone)
		expectOptions(t, program, p.other.device, "")
	}),
	of("other_refuses", func(t *harness.T, p pair) {
		kernel, out := stampKernel(t, p.builtForOne(t)), t.Buffer(cl.MemCopyHostPtr, 4)
		negative.Refuse(t, func() error { return t.Launch(p.other.queue, kernel, 1, []any{out.Mem, uint32(0)}) }, cl.ErrInvalidProgramExecutable)
	}),
	of("other_built_later", func(t *harness.T, p pair) {
		program := built(t, p.builtForOne(t), plainStamp.on(p.other.device))
		expectStamp(t, p.other.queue, program, plainStamp.value)
		expectBuild(t, program, p.chosen.device, cl.BuildSuccess)
		expectOptions(t, program, p.chosen.device, otherStamp.options)
		expectStamp(t, p.chosen.queue, program, otherStamp.value)
	}),
	of("other_definition", func(t *harness.T, p pair) {
		program := built(t, p.builtForOne(t), widerStamp.on(p.other.device))
		negative.Refuse(t, func() error { return negative.ErrorOf(program.CreateKernel("stamp_other")) }, cl.ErrInvalidKernelDefinition)
	}),
	of("linked", func(t *harness.T, p pair) {
		program := linked(t, cl.Build{Devices: only(p.chosen.device)}, compiled(t, unbuilt(t), otherStamp.on()))
		expectStamp(t, p.chosen.queue, program, otherStamp.value)
		expectOwners(t, program, p.chosen.device)
	}, bothLink),
))

var _ = add(twoDevices("binaries_of_two_devices", withBinary+", "+programInfo, "pairs each binary with the device at its place in the list",
	of("both", func(t *harness.T, p pair) {
		program := built(t, binariesOf(t, otherStamp.shared(t)).only(t, p.both()...).load(t), cl.Build{})
		expectOwners(t, program, p.both()...)
		p.runOnBoth(t, program, otherStamp.value)
	}),
	of("one", func(t *harness.T, p pair) {
		program := built(t, binariesOf(t, otherStamp.shared(t)).only(t, p.chosen.device).load(t), cl.Build{})
		expectOwners(t, program, p.chosen.device)
		expectStamp(t, p.chosen.queue, program, otherStamp.value)
	}),
	of("different", func(t *harness.T, p pair) {
		first, second := binariesOf(t, otherStamp.shared(t)).only(t, p.chosen.device), binariesOf(t, plainStamp.shared(t)).only(t, p.other.device)
		program := built(t, binaries{p.both(), slices.Concat(first.lengths, second.lengths), slices.Concat(first.places, second.places), nil}.load(t), cl.Build{})
		expectStamp(t, p.chosen.queue, program, otherStamp.value)
		expectStamp(t, p.other.queue, program, plainStamp.value)
	}),
	of("built_for_one", func(t *harness.T, p pair) {
		taken := binariesOf(t, p.builtForOne(t))
		expectStamp(t, p.chosen.queue, built(t, taken.only(t, p.chosen.device).load(t), cl.Build{}), otherStamp.value)
		if at := slices.Index(taken.devices, p.other.device); at >= 0 {
			t.As(wrongQuery, func() { harness.Equal(t, "the size of the binary of a device without a build", taken.lengths[at], 0) })
		}
	}),
))

var _ = add(harness.Test{
	Name:  "work_group_info_two_devices",
	Rule:  harness.Rule{Call: workGroupInfo, Text: "answers for each device of a kernel, and gives CL_INVALID_DEVICE for a NULL device if it has several"},
	Needs: harness.Needs{peerBuilds},
	Run: func(t *harness.T) {
		p := usePair(t)
		kernel := newKernel(t, otherStamp.program(), "stamp")
		for _, device := range p.both() {
			harness.AtLeast(t, "CL_KERNEL_WORK_GROUP_SIZE", harness.Must(cl.Value[int](kernel.WorkGroupInfo(device, cl.InfoKernelWorkGroupSize))), 1)
		}
		negative.Refuse(t, func() error {
			return negative.ErrorOf(cl.Value[int](kernel.WorkGroupInfo(0, cl.InfoKernelWorkGroupSize)))
		}, cl.ErrInvalidDevice)
	},
})
