package images

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/operation"
)

func mapNow(t *harness.T, p place, flags cl.MapFlags) *command.Step {
	return command.Map(t, p.arg(), flags).Block(p.queue)
}

var _ = add(harness.Test{
	Name: "map_pitches",
	Rule: harness.Rule{Call: "clEnqueueMapImage", Text: "returns a row pitch, and a slice pitch that is 0 and optional for an image without slices"},
	Axes: harness.Axes{imageType, axes.Flags},
	Run: func(t *harness.T) {
		p := placeOf(t)
		m := mapNow(t, p, cl.MapRead)
		command.MustBeStored(t, "the row pitch", *m.RowPitch)
		if spatialAxes(p.Type) > 1 {
			harness.AtLeast(t, "the row pitch", *m.RowPitch, p.region[0]*p.Format.Size)
		}
		if imagemodel.HasSlices(p.Type) {
			command.MustBeStored(t, "the slice pitch", *m.SlicePitch)
			harness.AtLeast(t, "the slice pitch", *m.SlicePitch, p.region[0]*p.Format.Size)
			return
		}
		if p.Type != image1DBuffer { // the specification names only 1D and 2D images
			t.As(result.WrongQuery, func() { harness.Equal(t, "the slice pitch", *m.SlicePitch, 0) })
		}
		m.Conclude(t.Queue())
		harness.Must(p.queue.MapImage(p.Mem, true, cl.MapRead, &p.origin, &p.region, m.RowPitch, nil))
	},
})

var _ = add(harness.Test{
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
		m := command.Map(t, p.arg(), cl.MapRead)
		if p.Buffer == nil { // the promise is about a host_ptr that came with the image itself
			m.Completed = func() {
				host := m.Dst.Want.In(p.Host.Bytes)
				harness.Equal(t, "the pointer", m.Mapped, cl.PointerTo(host.Bytes()))
				p.Compare(t, "host_ptr", host, m.Dst.Want, p.origin)
			}
		}
		axes.Submit(t, p.queue, m)
	},
})

var changeOnDevice = operation.Set{copyTo, fromBuffer, fill, storeInKernel}.Axis("op", nil)

var _ = add(harness.Test{
	Name: "map_twice",
	Rule: harness.Rule{Call: "clEnqueueMapImage", Spec: spec.MappedRegions, Text: "allows overlapping maps for reading and separate maps for writing, each with its own pixels"},
	Axes: harness.Axes{imageType, mapPair},
	Run: func(t *harness.T) {
		image, pair := placeOf(t).Image, mapPair.Of(t)
		last := imagemodel.Axes(image.Type) - 1
		first, second := whole(t, image), whole(t, image)
		first.region[last] = 3
		second.origin[last], second.region[last] = pair.start, image.Size[last]-pair.start
		mappings := []*command.Step{mapNow(t, first, pair.flags), mapNow(t, second, pair.flags)}
		for _, m := range mappings {
			m.Finish(t.Queue())
		}
		t.Check(image)
	},
})

type secondMap struct {
	flags cl.MapFlags
	start int // along the image's last axis, where the first map has [0, 3)
}

var _ = add(harness.Test{
	Name: "map_same_region",
	Rule: harness.Rule{Call: unmap.Call, Text: "ends one of two maps of the same region of an image, and leaves the other"},
	Axes: harness.Axes{axes.Flags},
	Run: func(t *harness.T) {
		p := placeOf(t)
		for _, m := range []*command.Step{mapNow(t, p, cl.MapRead), mapNow(t, p, cl.MapRead)} {
			m.Finish(t.Queue())
		}
	},
})

var mapPair = harness.NewAxis("map", harness.V("read", secondMap{cl.MapRead, 1}), harness.V("write", secondMap{cl.MapWrite, 3}))

var _ = add(harness.Test{
	Name: "unmap_unawaited",
	Rule: harness.Rule{Call: unmap.Call, Text: "takes the pointer of a map of an image that has yet to run"},
	Axes: harness.Axes{imageType},
	Run: func(t *harness.T) {
		m := command.Map(t, placeOf(t).arg(), cl.MapRead)
		t.AdvisoryFromHere(command.UnawaitedMap)
		m.Start(t.Queue(), cl.Events{})
		m.Conclude(t.Queue())
		t.Check(m.Dst)
	},
})

var _ = add(harness.Test{
	Name: "map_outlives_queue",
	Rule: harness.Rule{Call: unmap.Call, Text: "on another queue ends a mapping whose own queue has been released"},
	Run: func(t *harness.T) {
		p := placeOf(t)
		p.queue = t.NewQueue(0)
		m := mapNow(t, p, cl.MapWrite)
		t.PoisonFreedMemory(func() {
			t.Must(p.queue.Release())
			m.Finish(t.Queue())
			t.Check(p)
			t.Must(p.Mem.Release())
		})
	},
})
