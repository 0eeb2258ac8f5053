package programs

import (
	"errors"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/kernels"
	"github.com/clconform/clconform/suites/internal/queries"
)

// variant is a way to build the small program. Each distinct build is costly, so all tests share these.
type variant struct {
	options string
	value   uint32 // that its kernel adds
	kernels []string
}

var (
	plainStamp = variant{"", 1, []string{"stamp", "stamp_other"}}
	otherStamp = variant{"-D VALUE=0x2200", 0x2200, plainStamp.kernels}
	widerStamp = variant{"-D VALUE=0x3300 -D WIDER", 0x3300, []string{"stamp", "stamp_other", "third"}}
	// A linked stamp calls a function of another program.
	linkedStamp = variant{"-D EXTERNAL", 0x4400, plainStamp.kernels}
	brokenStamp = variant{options: "-D BROKEN"}
)

const callee = "uint value(void) { return 0x4400; }\n"

func (v variant) program() harness.Program {
	return harness.Program{Source: kernels.Stamp, Options: v.options}
}

func (v variant) on(devices ...cl.Device) cl.Build {
	return cl.Build{Devices: devices, Options: cl.CText(v.options)}
}

func (v variant) shared(t *harness.T) cl.Program { return sharedProgram(t, v.program(), "stamp") }

func fromSource(t *harness.T, source string) (program cl.Program) {
	t.Helper(func() { program = harness.Must(t.Context().CreateProgram(source)) })
	return program
}

func unbuilt(t *harness.T) cl.Program { return fromSource(t, kernels.Stamp) }

func built(t *harness.T, program cl.Program, b cl.Build) cl.Program {
	t.Must(program.BuildWith(b))
	return program
}

func compiled(t *harness.T, program cl.Program, b cl.Build) cl.Program {
	t.Must(program.Compile(b, 0, nil, nil))
	return program
}

func linked(t *harness.T, b cl.Build, inputs ...cl.Program) cl.Program {
	return harness.Must(t.Context().Link(b, len(inputs), inputs))
}

var asLibrary = cl.Build{Options: cl.CText("-create-library")}

func callerObject(t *harness.T) cl.Program  { return compiled(t, unbuilt(t), linkedStamp.on()) }
func calleeObject(t *harness.T) cl.Program  { return compiled(t, fromSource(t, callee), cl.Build{}) }
func calleeLibrary(t *harness.T) cl.Program { return linked(t, asLibrary, calleeObject(t)) }

// failToBuild makes a build that must fail. The call is valid, and only its source is not.
func failToBuild(t *harness.T, program cl.Program) {
	t.Refused(program.BuildWith(brokenStamp.on()), cl.ErrBuildProgramFailure)
}

// startStamp launches a stamp kernel, and returns the buffer whose model has what it must store.
func startStamp(t *harness.T, queue cl.Queue, kernel cl.Kernel, value uint32) *harness.Buffer {
	out, base := t.Buffer(cl.MemCopyHostPtr, 4), uint32(t.Random.Uint64())
	t.Helper(func() { t.Must(t.Launch(queue, kernel, 1, []any{out.Mem, base})) })
	copy(out.Want, word(base+value))
	return out
}

func expectStampOf(t *harness.T, queue cl.Queue, kernel cl.Kernel, value uint32) {
	out := startStamp(t, queue, kernel, value)
	t.Helper(func() { t.Must(queue.Finish()) })
	t.Check(out)
}

// expectStamp checks which build a program runs, and leaves it without a kernel object.
func expectStamp(t *harness.T, queue cl.Queue, program cl.Program, value uint32) {
	kernel := harness.Must(program.CreateKernel("stamp"))
	expectStampOf(t, queue, kernel, value)
	t.Must(kernel.Release())
}

// rebuild builds a program whose kernels have been launched and released. The driver may take a while to delete them.
func rebuild(t *harness.T, program cl.Program, b cl.Build) (err error) {
	t.Eventually(func() bool {
		err = program.BuildWith(b)
		return !errors.Is(err, cl.ErrInvalidOperation)
	})
	return err
}

// expectKernels checks what a program says of its kernels.
func expectKernels(t *harness.T, program cl.Program, names ...string) {
	count := uint32(noName)
	t.Must(program.CreateKernels(0, nil, &count))
	harness.Equal(t, "the number of kernels", count, uint32(len(names)))
	if t.Device.AtLeast(1, 2) {
		queries.Expect(t, program.Info(cl.InfoProgramNumKernels), len(names))
		expectList(t, program.Info(cl.InfoProgramKernelNames), ';', names...)
	}
}

// binaries is what a program has for each of its devices.
type binaries struct {
	devices []cl.Device
	lengths []int
	places  []cl.Pointer
	hosts   []*harness.Host
}

// binariesOf takes the binaries out of a program, and checks that none is longer than it was said to be.
func binariesOf(t *harness.T, program cl.Program) (b binaries) {
	const spare, absurd = 4096, 1 << 28 // the spare room lets a reproducer meet a longer binary
	b.devices = harness.Must(cl.List[cl.Device](program.Info(cl.InfoProgramDevices)))
	b.lengths = harness.Must(cl.List[int](program.Info(cl.InfoProgramBinarySizes)))
	harness.Equal(t, "the number of binary sizes", len(b.lengths), len(b.devices))
	for _, length := range b.lengths {
		harness.AtMost(t, "the size of a binary", uint(length), absurd)
		host := t.Host(length + spare)
		b.hosts, b.places = append(b.hosts, host), append(b.places, cl.PointerTo(host.Bytes))
	}
	t.Must(program.Binaries(b.places, nil))
	for i, host := range b.hosts {
		t.Compare("the memory after a binary", host.Bytes[b.lengths[i]:][:64], host.Want[b.lengths[i]:][:64])
	}
	return b
}

// only keeps the binaries of some devices, in their order.
func (b binaries) only(t *harness.T, devices ...cl.Device) (kept binaries) {
	for _, device := range devices {
		for i := range b.devices {
			if b.devices[i] == device {
				kept = binaries{append(kept.devices, device), append(kept.lengths, b.lengths[i]), append(kept.places, b.places[i]), append(kept.hosts, b.hosts[i])}
			}
		}
	}
	if len(kept.devices) != len(devices) {
		t.Failf("CL_PROGRAM_DEVICES does not list each device of the program once")
	}
	return kept
}

// load makes a program of the binaries, and then spoils them, as the driver had to copy them.
func (b binaries) load(t *harness.T) cl.Program {
	status := make([]cl.Error, len(b.devices))
	for i, length := range b.lengths {
		harness.AtLeast(t, "the size of a binary", length, 1)
		status[i] = cl.ErrNotStored
	}
	program := harness.Must(t.Context().CreateProgramWithBinary(len(b.devices), b.devices, b.lengths, b.places, status))
	for i, host := range b.hosts {
		harness.Equal(t, "the status of a binary", status[i], cl.Success)
		t.Scribble(host.Bytes)
	}
	return program
}

func reloaded(t *harness.T, program cl.Program) cl.Program { return binariesOf(t, program).load(t) }
