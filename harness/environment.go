package harness

import (
	"fmt"

	"github.com/clconform/clconform/cl"
)

// environment is a context with an in-order queue for each of its devices.
type environment struct {
	context  cl.Context
	queues   []cl.Queue
	programs map[Program]cl.Program
	kernels  map[kernelKey]cl.Kernel
	shared   bool // it outlives the case
	slot     slot
}

func (t *T) newEnvironment(shared bool, devices ...cl.Device) *environment {
	env := &environment{programs: map[Program]cl.Program{}, kernels: map[kernelKey]cl.Kernel{}, shared: shared}
	t.Helper(func() { env.context = t.NewContext(devices...) })
	t.keep(env, env.context)
	return env
}

func (t *T) addQueues(env *environment, devices []cl.Device) {
	t.Helper(func() {
		for _, device := range devices[len(env.queues):] {
			queue := Must(env.context.CreateQueue(device, 0))
			env.queues = append(env.queues, queue)
			t.keep(env, queue)
		}
	})
}

func (t *T) environment() *environment {
	if t.env == nil {
		t.env = t.sharedEnvironment(ownDevice, t.Device.ID)
	}
	return t.env
}

// Context returns the case's context. Other cases use it too, so never release it.
func (t *T) Context() cl.Context { return t.environment().context }

// Queue returns an idle in-order queue of the context. Other cases use it too, so never release it.
func (t *T) Queue() cl.Queue { return t.environment().queues[0] }

// NewQueue makes another queue for the device.
func (t *T) NewQueue(mode cl.QueueMode) cl.Queue {
	return Must(t.Context().CreateQueue(t.Device.ID, mode))
}

// NewContext makes a context of the devices, which belong to the case's platform.
func (t *T) NewContext(devices ...cl.Device) cl.Context {
	properties := []cl.ContextProperty{cl.ContextPlatform, cl.ContextProperty(t.Device.PlatformID), 0}
	return Must(cl.CreateContext(properties, len(devices), devices, cl.Notify{}))
}

// UseTwoDevices switches the case to a context of its device and that device's peer, and
// returns a queue on each. It comes first in a test that needs [TwoDevices].
func (t *T) UseTwoDevices() (own, peer cl.Queue) {
	t.env = t.sharedEnvironment(twoDevices, t.Device.ID, t.Device.Peer.ID)
	return t.env.queues[0], t.env.queues[1]
}

// UseOwnContext switches the case to a context and queue of its own, which it may release.
func (t *T) UseOwnContext() {
	t.env = t.newEnvironment(false, t.Device.ID)
	t.addQueues(t.env, []cl.Device{t.Device.ID})
}

// UseDisposableContext is UseOwnContext for a case that fails an event. The specification promises
// nothing of the context after that, so the clean-up does not wait for it, and is advisory.
func (t *T) UseDisposableContext() {
	t.UseOwnContext()
	t.disposable = true
}

// InForeignContext runs f with a second context of the device as the case's context.
func (t *T) InForeignContext(f func()) {
	own := t.environment()
	defer func() { t.env = own }()
	t.env = t.sharedEnvironment(foreign, t.Device.ID)
	t.Helper(f)
}

// Program is OpenCL C source and its build options.
type Program struct{ Source, Options string }

type kernelKey struct {
	program Program
	name    string
}

// Build makes a new program, for a test that needs one of its own. The test needs [Compiler].
func (t *T) Build(p Program) cl.Program {
	program := Must(t.Context().CreateProgram(p.Source))
	if err := program.Build(p.Options); err != nil {
		stop := refusal(err)
		stop.call = t.lastRefused
		log, _ := cl.Text(program.BuildInfo(t.Device.ID, cl.InfoProgramBuildLog))
		stop.found += fmt.Sprintf("\n%.1000s", log)
		panic(stop)
	}
	return program
}

// Kernel returns a kernel of a program that is built once per worker. The test needs [Compiler].
// Other cases use the kernel too, so never release it, and use it on one thread only.
func (t *T) Kernel(p Program, name string) cl.Kernel {
	env, key := t.environment(), kernelKey{p, name}
	if env.kernels[key] == 0 {
		t.Helper(func() {
			if env.programs[p] == 0 {
				env.programs[p] = t.Build(p)
				t.keep(env, env.programs[p])
			}
			env.kernels[key] = Must(env.programs[p].CreateKernel(name))
			t.keep(env, env.kernels[key])
		})
	}
	return env.kernels[key]
}

// Launch sets a kernel's arguments and enqueues it in one dimension. Work-groups have one
// item, which every device allows, and which spares a compilation for each new size.
func (t *T) Launch(queue cl.Queue, kernel cl.Kernel, items int, args []any, events ...cl.Events) error {
	for i, arg := range args {
		t.Must(kernel.SetArg(i, arg))
	}
	return queue.NDRangeKernel(kernel, 1, nil, &cl.Vec{items, 1, 1}, &cl.Vec{1, 1, 1}, events...)
}
