package images

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
)

// mapping is a mapped region.
type mapping struct {
	place
	flags      cl.MapFlags
	pointer    cl.Pointer
	row, slice int
}

// unset is in a result that the driver has to overwrite.
const unset = 0x5a5a5a5a

func mustBeStored(t *harness.T, what string, pitch int) {
	const plausible = 1 << 30 // less than unset, and more than any pitch of these images
	harness.AtMost(t, what+", which the call had to store,", pitch, plausible)
}

func (m *mapping) enqueue(queue cl.Queue, blocking bool, events cl.Events) (err error) {
	m.row, m.slice = unset, unset+1 // they differ, so that a reproducer can tell them apart
	m.pointer, err = queue.MapImage(m.Mem, blocking, m.flags, &m.origin, &m.region, &m.row, &m.slice, events)
	return err
}

func mapNow(t *harness.T, p place, flags cl.MapFlags) *mapping {
	m := &mapping{place: p, flags: flags}
	t.Must(m.enqueue(p.queue, true, cl.Events{}))
	return m
}

// grid judges only the pitches that it needs, and lays the mapped memory out with them.
func (m *mapping) grid(t *harness.T) imagemodel.Grid {
	steps, names := cl.Vec{m.Format.Size, m.row, m.slice}, [...]string{1: "the row pitch", 2: "the slice pitch"}
	if m.Type == image1DArray {
		steps[1], names[1] = m.slice, names[2]
	}
	extent := m.region[0] * steps[0]
	for axis := 1; axis < len(steps); axis++ {
		if m.region[axis] > 1 {
			mustBeStored(t, names[axis], steps[axis])
			harness.AtLeast(t, names[axis], steps[axis], extent)
			extent += (m.region[axis] - 1) * steps[axis]
		}
	}
	return imagemodel.Grid{Bytes: m.pointer.Bytes(extent), Step: steps}
}

// use checks the mapped pixels and changes some, as far as the flags allow.
func (m *mapping) use(t *harness.T) {
	mapped, invalid := m.grid(t), m.flags == cl.MapWriteInvalidateRegion
	if !invalid && hostRead.allowedBy(m.Flags) {
		m.Compare(t, "the mapping", mapped, m.origin, m.region)
	}
	if m.flags == cl.MapRead {
		return
	}
	for at, row := range mapped.Rows(m.region) {
		if !invalid && m.region[0] > 2 { // the second pixel must be kept
			row, at[0] = row[2*m.Format.Size:], 2
		}
		copy(m.want().From(at).Bytes, t.Randomize(row))
	}
}

func (m *mapping) end(t *harness.T) {
	t.Must(m.queue.Unmap(m.Mem, m.pointer))
	t.Must(m.queue.Finish())
}

var mapRegion = operation{
	name: "map", call: "clEnqueueMapImage", command: cl.CommandMapImage, uses: hostRead,
	promise: "gives the region's pixels at the pitches that it returns, and what is stored there reaches the image",
	axes:    harness.Axes{axes.MapFlags, axes.Blocking},
	plan: func(t *harness.T, p place) step {
		m := &mapping{place: p, flags: axes.MapFlags.OrFirst(t)}
		return step{
			axes.Command{CanBlock: true, Delivers: true, Enqueue: m.enqueue, Completed: func() { m.use(t) }},
			func() { m.end(t) },
		}
	},
}

var unmap = operation{
	name: "unmap", call: "clEnqueueUnmapMemObject", command: cl.CommandUnmapMemObject, uses: hostWrite,
	plan: func(t *harness.T, p place) step {
		m := mapNow(t, p, cl.MapWrite)
		m.use(t)
		return step{Command: command(func(queue cl.Queue, events cl.Events) error { return queue.Unmap(p.Mem, m.pointer, events) })}
	},
}

var mapPitches = harness.Test{
	Name: "map_pitches",
	Rule: harness.Rule{Call: "clEnqueueMapImage", Text: "returns a row pitch, and a slice pitch that is 0 and optional for an image without slices"},
	Axes: harness.Axes{imageType, axes.Flags},
	Run: func(t *harness.T) {
		p := placeOf(t)
		m := mapNow(t, p, cl.MapRead)
		mustBeStored(t, "the row pitch", m.row)
		if spatialAxes(p.Type) > 1 {
			harness.AtLeast(t, "the row pitch", m.row, p.region[0]*p.Format.Size)
		}
		if imagemodel.HasSlices(p.Type) {
			mustBeStored(t, "the slice pitch", m.slice)
			harness.AtLeast(t, "the slice pitch", m.slice, p.region[0]*p.Format.Size)
			return
		}
		if p.Type != image1DBuffer { // the specification names only 1D and 2D images
			t.As(result.WrongQuery, func() { harness.Equal(t, "the slice pitch", m.slice, 0) })
		}
		m.end(t)
		harness.Must(p.queue.MapImage(p.Mem, true, cl.MapRead, &p.origin, &p.region, &m.row, nil))
	},
}

var mapHostPointer = harness.Test{
	Name:  "map_host_ptr",
	Rule:  harness.Rule{Call: "clEnqueueMapImage", Text: "on a CL_MEM_USE_HOST_PTR image returns the region's place in host_ptr, and makes its pixels there current"},
	Axes:  harness.Axes{imageType},
	Pairs: harness.Axes{storage, changeOnDevice, axes.Blocking},
	Where: func(c harness.Case) bool { return imageType.Of(c) != image1DBuffer || storage.Of(c) == tight },
	Run: func(t *harness.T) {
		spec := specOf(t, imageType.Of(t), usualSize)
		spec.Flags = cl.MemUseHostPtr
		p := within(t, imagemodel.New(t, spec), inner)
		perform(t, changeOnDevice.Of(t), whole(t, p.Image))
		host := imagemodel.Grid{Bytes: hostPointer(p.Image), Step: p.Want.Step}.From(p.origin)
		m := &mapping{place: p, flags: cl.MapRead}
		axes.Submit(t, p.queue, axes.Command{CanBlock: true, Delivers: true, Enqueue: m.enqueue, Completed: func() {
			if p.Buffer != nil { // the promise is about a host_ptr that came with the image itself
				m.use(t)
				return
			}
			harness.Equal(t, "the pointer", m.pointer, cl.PointerTo(host.Bytes))
			p.Compare(t, "host_ptr", host, p.origin, p.region)
		}})
	},
}

var changeOnDevice = operationAxis(copyTo, fromBuffer, fill, storeInKernel)

// hostPointer returns the memory behind a CL_MEM_USE_HOST_PTR image.
func hostPointer(image *imagemodel.Image) []byte {
	if image.Buffer != nil {
		return image.Buffer.Storage
	}
	return image.Host.Bytes
}

var mapTwice = harness.Test{
	Name: "map_twice",
	Rule: harness.Rule{Call: "clEnqueueMapImage", Spec: spec.MappedRegions, Text: "allows overlapping maps for reading and separate maps for writing, each with its own pixels"},
	Axes: harness.Axes{imageType, mapPair},
	Run: func(t *harness.T) {
		image, pair := placeOf(t).Image, mapPair.Of(t)
		last := imagemodel.Axes(image.Type) - 1
		first, second := whole(t, image), whole(t, image)
		first.region[last] = 3
		second.origin[last], second.region[last] = pair.start, image.Size[last]-pair.start
		mappings := []*mapping{mapNow(t, first, pair.flags), mapNow(t, second, pair.flags)}
		for _, m := range mappings {
			m.use(t)
			m.end(t)
		}
		t.Check(image)
	},
}

type secondMap struct {
	flags cl.MapFlags
	start int // along the image's last axis, where the first map has [0, 3)
}

var mapSameRegion = harness.Test{
	Name: "map_same_region",
	Rule: harness.Rule{Call: unmap.call, Text: "ends one of two maps of the same region of an image, and leaves the other"},
	Axes: harness.Axes{axes.Flags},
	Run: func(t *harness.T) {
		p := placeOf(t)
		for _, m := range []*mapping{mapNow(t, p, cl.MapRead), mapNow(t, p, cl.MapRead)} {
			m.use(t)
			m.end(t)
		}
	},
}

var mapPair = harness.NewAxis("map", harness.V("read", secondMap{cl.MapRead, 1}), harness.V("write", secondMap{cl.MapWrite, 3}))
