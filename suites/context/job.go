package context

import (
	"bytes"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/kernels"
)

// jobSize is how many bytes a job moves. What matters here is when commands run, not their ranges.
const jobSize = 64

// job is one command with its objects, and an earlier command that it depends on.
// The data comes out right only if they run in that order.
type job struct {
	feed, enqueue enqueuer
	// check comes when the command is complete. It also gives back a mapping or shared virtual memory.
	check func()
}

type enqueuer func(cl.Queue, cl.Events) error

// fed runs the earlier command to its end.
func (j job) fed(t *harness.T) job {
	t.Aside(func() {
		t.Must(j.feed(t.Queue(), cl.Events{}))
		t.Must(t.Queue().Finish())
	})
	return j
}

// run carries out the whole job on a queue, and returns the command's event.
func (j job) run(t *harness.T, queue cl.Queue) cl.Event {
	event := j.fed(t).enqueue.start(t, queue)
	j.end(t, event)
	return event
}

// end waits for the command, and checks its data.
func (j job) end(t *harness.T, event cl.Event) {
	t.Aside(func() { t.Must(cl.Wait(event)) })
	t.Aside(j.check)
}

// start enqueues the command, and returns its event.
func (e enqueuer) start(t *harness.T, queue cl.Queue, wait ...cl.Event) (event cl.Event) {
	t.Must(e(queue, cl.Events{Wait: wait, Out: &event}))
	harness.NotEqual(t, "the event", event, 0)
	return event
}

// startBehind is start for a command that waits for a gate.
func (e enqueuer) startBehind(t *harness.T, gate *harness.Gate, queue cl.Queue) (event cl.Event) {
	gate.Guard(func() { event = e.start(t, queue, gate.Event) })
	return event
}

// holds checks that no event completes while the gate is closed. A free command goes through
// another queue first, so that on a busy machine too, one that ignores the gate has had its turn.
func holds(t *harness.T, gate *harness.Gate, queue cl.Queue, events ...cl.Event) {
	gate.Flush(queue)
	gate.Guard(func() { t.Aside(func() { newBuffer(t).contents() }) })
	gate.Holds(queue, events...)
}

// place is where a job's data can be.
type place struct {
	mem      cl.Mem
	svm      cl.Pointer
	host     []byte
	write    func(data []byte) enqueuer
	contents func() []byte
}

var (
	zeroOrigin  = &cl.Vec{}
	imageRegion = &cl.Vec{jobSize / 4, 1, 1}
	imageFormat = &cl.ImageFormat{Order: cl.OrderRGBA, Type: cl.ChannelUnsignedInt8}
)

func newHost(t *harness.T) place {
	host := t.Host(jobSize).Bytes
	return place{host: host, contents: func() []byte { return host }}
}

func newBuffer(t *harness.T) place { return newBufferIn(t, t.Context(), t.Queue) }

// newBufferIn makes a buffer whose contents are read through the queue that reader gives.
func newBufferIn(t *harness.T, context cl.Context, reader func() cl.Queue) place {
	mem := harness.Must(context.CreateBuffer(cl.MemCopyHostPtr, jobSize, t.Host(jobSize).Bytes))
	return place{
		mem: mem,
		write: func(data []byte) enqueuer {
			return func(q cl.Queue, e cl.Events) error { return q.WriteBuffer(mem, false, 0, jobSize, data, e) }
		},
		contents: readInto(t, func(host []byte) error { return reader().ReadBuffer(mem, true, 0, jobSize, host) }),
	}
}

func newImage(t *harness.T) place {
	var mem cl.Mem
	if data, width := t.Host(jobSize).Bytes, imageRegion[0]; t.Device.AtLeast(1, 2) {
		desc := &cl.ImageDesc{Type: cl.MemObjectImage2D, Width: width, Height: 1}
		mem = harness.Must(t.Context().CreateImage(cl.MemCopyHostPtr, imageFormat, desc, data))
	} else {
		mem = harness.Must(t.Context().CreateImage2D(cl.MemCopyHostPtr, imageFormat, width, 1, 0, data))
	}
	return place{
		mem: mem,
		write: func(data []byte) enqueuer {
			return func(q cl.Queue, e cl.Events) error {
				return q.WriteImage(mem, false, zeroOrigin, imageRegion, cl.Pitch{}, data, e)
			}
		},
		contents: readInto(t, func(host []byte) error {
			return t.Queue().ReadImage(mem, true, zeroOrigin, imageRegion, cl.Pitch{}, host)
		}),
	}
}

func readInto(t *harness.T, read func(host []byte) error) func() []byte {
	return func() []byte {
		host := t.Host(jobSize).Bytes
		t.Must(read(host))
		return host
	}
}

// moves is the job of a command that takes data from one place to another, or leaves it where it is.
func moves(t *harness.T, from, to place, enqueue enqueuer) job {
	data := t.Host(jobSize)
	return job{from.write(data.Bytes), enqueue, func() { t.Compare("the command's result", to.contents(), data.Want) }}
}

// overwrites is the job of a command that brings its own data.
func overwrites(t *harness.T, to place, want []byte, enqueue enqueuer) job {
	return job{to.write(t.Host(jobSize).Bytes), enqueue, func() { t.Compare("the command's result", to.contents(), want) }}
}

// movesNothing is the job of a command that touches no data.
func movesNothing(t *harness.T, enqueue enqueuer) job {
	buffer := newBuffer(t)
	return moves(t, buffer, buffer, enqueue)
}

// then adds to the job's check.
func (j job) then(more func()) job {
	return job{j.feed, j.enqueue, func() { j.check(); more() }}
}

var (
	multiplyProgram = harness.Program{Source: kernels.Multiply}
	sampleProgram   = harness.Program{Source: kernels.SampleAndMultiply}
)

// factor is odd, so that a product shows every bit of the input.
const factor = 3

func multiplied(data []byte) []byte {
	product := bytes.Clone(data)
	for i := range product {
		product[i] *= factor
	}
	return product
}

func multiplyArgs(from, to place) []any {
	return []any{from.mem, to.mem, uint32(factor), uint32(jobSize)}
}

func launchMultiply(t *harness.T, kernel cl.Kernel, from, to place) enqueuer {
	return func(q cl.Queue, e cl.Events) error { return t.Launch(q, kernel, 4, multiplyArgs(from, to), e) }
}

func launchSample(t *harness.T, kernel cl.Kernel, sampler cl.Sampler, image, to place) enqueuer {
	args := []any{image.mem, sampler, to.mem, uint32(factor), uint32(imageRegion[0])}
	return func(q cl.Queue, e cl.Events) error { return t.Launch(q, kernel, imageRegion[0], args, e) }
}

func newSampler(t *harness.T) cl.Sampler {
	return harness.Must(t.Context().CreateSampler(false, cl.AddressClampToEdge, cl.FilterNearest))
}

// multiplies is the job of a kernel.
func multiplies(t *harness.T, from, to place, enqueue enqueuer) job {
	data := t.Host(jobSize)
	return job{from.write(data.Bytes), enqueue, func() { t.Compare("the kernel's result", to.contents(), multiplied(data.Want)) }}
}

// roundTrip shows that a queue of any context works.
func roundTrip(t *harness.T, context cl.Context, queue cl.Queue) {
	t.Aside(func() { carry(t, queue, newBufferIn(t, context, func() cl.Queue { return queue })) })
}

func carry(t *harness.T, queue cl.Queue, buffer place) {
	data := t.Host(jobSize)
	t.Must(cl.Wait(buffer.write(data.Bytes).start(t, queue)))
	t.Compare("the data read back", buffer.contents(), data.Want)
}
