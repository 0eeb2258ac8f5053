package images

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/spec"
	"github.com/clconform/clconform/suites/internal/axes"
	"github.com/clconform/clconform/suites/internal/queries"
)

// creator is one of the calls that make an image.
type creator struct {
	call   string
	legacy bool
	in     func(cl.Context) imagemodel.Creator
}

var (
	createImage  = creator{call: "clCreateImage", in: func(c cl.Context) imagemodel.Creator { return c.CreateImage }}
	createLegacy = creator{"clCreateImage2D, clCreateImage3D", true, imagemodel.Legacy}
)

func withProperties(properties []cl.MemProperty) creator {
	return creator{call: "clCreateImageWithProperties", in: func(c cl.Context) imagemodel.Creator {
		return func(flags cl.MemFlags, format *cl.ImageFormat, desc *cl.ImageDesc, host []byte) (cl.Mem, error) {
			return c.CreateImageWithProperties(properties, flags, format, desc, host)
		}
	}}
}

var creation = harness.NewAxis("call",
	harness.V("create", createImage, openCL12),
	harness.V("with_properties", withProperties([]cl.MemProperty{0}), harness.OpenCL(3, 0)),
	harness.V("legacy", createLegacy),
)

func callMakesType(c harness.Case) bool {
	kind := imageType.Of(c)
	return !creation.Of(c).legacy || kind == image2D || kind == image3D
}

func byCreator(text string, test harness.Test) harness.Test {
	test.Rule = harness.Rule{Call: spec.Calls(createImage.call, withProperties(nil).call, createLegacy.call), Text: text}
	test.Clause = func(c harness.Case) harness.Rule { return harness.Rule{Call: creation.Of(c).call, Text: text} }
	return test
}

var _ = add(byCreator("takes the pixels from host_ptr with the given pitches, and with CL_MEM_COPY_HOST_PTR is then done with that memory", harness.Test{
	Name: "create",
	Axes: harness.Axes{imageType, pitches, axes.Flags, creation},
	Where: func(c harness.Case) bool {
		hasPitches := axes.Flags.Of(c)&fromHost != 0 && imageType.Of(c) != image1DBuffer
		if axes.Flags.Of(c)&cl.MemAllocHostPtr != 0 && creation.NameOf(c) != "create" {
			hasPitches = false
		}
		return callMakesType(c) && fits(c) && (hasPitches || pitches.Of(c) == tight)
	},
	Run: func(t *harness.T) {
		spec := specOf(t, imageType.Of(t), usualSize)
		spec.Format, spec.Create = requiredFormat(t), creation.Of(t).in(t.Context())
		spec.Pitch = pitches.Of(t).of(spec.Shape, spec.Format.Size)
		image := imagemodel.New(t, spec)
		if image.Host != nil && spec.Flags&cl.MemCopyHostPtr != 0 {
			t.Check(image.Host)
			t.Scribble(image.Host.Bytes)
		}
		t.Check(image)
	},
}))

var _ = add(harness.Test{
	Name:  "create_thin",
	Rule:  harness.Rule{Call: "clCreateImage", Text: "makes an image that has one pixel or layer along an axis"},
	Needs: harness.Needs{openCL12},
	Axes:  harness.Axes{imageType, along},
	Where: typeHasAxis,
	Run: func(t *harness.T) {
		size := usualSize
		size[along.Of(t)] = 1
		image := plain(t, imageType.Of(t), size, rgba8, 0)
		t.Check(image)
		perform(t, write, whole(t, image))
		t.Check(image)
	},
})

var _ = add(harness.Test{
	Name:  "create_unused_fields",
	Rule:  harness.Rule{Call: "clCreateImage", Text: "does not use the height, depth or array size of a type of image that has none"},
	Needs: harness.Needs{openCL12},
	Axes:  harness.Axes{imageType, unusedValue},
	Run: func(t *harness.T) {
		spec := specOf(t, imageType.Of(t), usualSize)
		spec.Create = func(flags cl.MemFlags, format *cl.ImageFormat, desc *cl.ImageDesc, host []byte) (cl.Mem, error) {
			for _, field := range []*int{&desc.Height, &desc.Depth, &desc.ArraySize} {
				if *field == 0 {
					*field = unusedValue.Of(t)
				}
			}
			return t.Context().CreateImage(flags, format, desc, host)
		}
		image := imagemodel.New(t, spec)
		want := image.Desc()
		queries.Expect(t, image.Mem.ImageInfo(cl.InfoImageHeight), want.Height)
		queries.Expect(t, image.Mem.ImageInfo(cl.InfoImageDepth), want.Depth)
		queries.Expect(t, image.Mem.ImageInfo(cl.InfoImageArraySize), want.ArraySize)
		t.Check(image)
	},
})

var unusedValue = harness.Plain("value", 1, 3)
