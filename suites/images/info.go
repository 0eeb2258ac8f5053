package images

import (
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/model"
	"github.com/clconform/clconform/internal/pixel"
	"github.com/clconform/clconform/suites/internal/queries"
)

// question is a query of an image, with the size of its answer and the check of it.
type question struct {
	size  int
	ask   func(cl.Mem) cl.Query
	check func(*harness.T, cl.Query, *imagemodel.Image)
}

func imageQuestion(name cl.ImageInfo, size int, check func(*harness.T, cl.Query, *imagemodel.Image), needs ...harness.Requirement) harness.Value[question] {
	ask := func(m cl.Mem) cl.Query { return m.ImageInfo(name) }
	return harness.V(strings.ToLower(strings.TrimPrefix(name.String(), "CL_IMAGE_")), question{size, ask, check}, needs...)
}

// answer is the check of a query that has one right answer.
func answer[V harness.Integer](want func(*imagemodel.Image) V) func(*harness.T, cl.Query, *imagemodel.Image) {
	return func(t *harness.T, query cl.Query, image *imagemodel.Image) { queries.Expect(t, query, want(image)) }
}

func bufferOf(image *imagemodel.Image) cl.Mem {
	if image.Buffer == nil {
		return 0
	}
	return image.Buffer.Mem
}

var imageQuery = harness.NewAxis("query",
	imageQuestion(cl.InfoImageFormat, 8, expectFormat),
	imageQuestion(cl.InfoImageElementSize, queries.Word, answer(func(m *imagemodel.Image) int { return m.Format.Size })),
	imageQuestion(cl.InfoImageRowPitch, queries.Word, func(t *harness.T, query cl.Query, m *imagemodel.Image) {
		if m.Type == image1DBuffer {
			t.AdvisoryFromHere("a 1D buffer image has no rows, and more than one answer fits the text")
		}
		expectPitch(t, query, rowPitch(m), m.Size[0]*m.Format.Size)
	}),
	imageQuestion(cl.InfoImageSlicePitch, queries.Word, func(t *harness.T, query cl.Query, m *imagemodel.Image) {
		if !imagemodel.HasSlices(m.Type) {
			queries.Expect(t, query, 0)
			return
		}
		last := imagemodel.Axes(m.Type) - 1
		expectPitch(t, query, m.Want.Step[last], model.Packed(m.Size, m.Format.Size).Step[last])
	}),
	imageQuestion(cl.InfoImageWidth, queries.Word, answer(func(m *imagemodel.Image) int { return m.Desc().Width })),
	imageQuestion(cl.InfoImageHeight, queries.Word, answer(func(m *imagemodel.Image) int { return m.Desc().Height })),
	imageQuestion(cl.InfoImageDepth, queries.Word, answer(func(m *imagemodel.Image) int { return m.Desc().Depth })),
	imageQuestion(cl.InfoImageArraySize, queries.Word, answer(func(m *imagemodel.Image) int { return m.Desc().ArraySize }), openCL12),
	imageQuestion(cl.InfoImageBuffer, queries.Word, answer(bufferOf), openCL12),
	imageQuestion(cl.InfoImageNumMipLevels, 4, answer(func(*imagemodel.Image) uint32 { return 0 }), openCL12),
	imageQuestion(cl.InfoImageNumSamples, 4, answer(func(*imagemodel.Image) uint32 { return 0 }), openCL12),
)

func expectFormat(t *harness.T, query cl.Query, image *imagemodel.Image) {
	got := harness.Must(cl.Value[cl.ImageFormat](query))
	harness.Equal(t, "the channel order", got.Order, image.Format.Order)
	harness.Equal(t, "the channel data type", got.Type, image.Format.Type)
}

func rowPitch(m *imagemodel.Image) int { return max(m.Pitch.Row, m.Size[0]*m.Format.Size) }

// expectPitch allows a driver before OpenCL 3.0 a pitch of its own.
func expectPitch(t *harness.T, query cl.Query, want, least int) {
	if t.Device.AtLeast(3, 0) {
		queries.Expect(t, query, want)
	} else {
		harness.AtLeast(t, query.String(), harness.Must(cl.Value[int](query)), least)
	}
}

// madeAs is how the image that is asked came to be.
var madeAs = harness.NewAxis("made",
	harness.V("empty", func(*harness.T, *imagemodel.Spec) {}),
	harness.V("copy_padded", padFrom(cl.MemCopyHostPtr|cl.MemReadOnly)),
	harness.V("use_padded", padFrom(cl.MemUseHostPtr)),
	harness.V("legacy", func(t *harness.T, s *imagemodel.Spec) { s.Create = imagemodel.Legacy(t.Context()) }),
)

func padFrom(flags cl.MemFlags) func(*harness.T, *imagemodel.Spec) {
	return func(_ *harness.T, s *imagemodel.Spec) { s.Flags, s.Pitch = flags, padded.of(s.Shape, s.Format.Size) }
}

var _ = add(questionTest("info", "clGetImageInfo", imageQuery), questionTest("mem_info", "clGetMemObjectInfo", memQuery))

func questionTest(name, call string, query *harness.Axis[question]) harness.Test {
	return harness.Test{
		Name: name,
		Rule: harness.Rule{Call: call, Text: "describes the image as it was made, with 0 for what its type lacks"},
		Axes: harness.Axes{query, imageType, madeAs},
		Where: func(c harness.Case) bool {
			switch madeAs.NameOf(c) {
			case "empty":
				return true
			case "legacy":
				return imageType.Of(c) == image2D || imageType.Of(c) == image3D
			}
			return slices.Contains([]string{"row_pitch", "slice_pitch", "flags", "size", "host_ptr"}, query.NameOf(c))
		},
		Run: func(t *harness.T) {
			spec := specOf(t, imageType.Of(t), usualSize)
			spec.Format = requiredFormat(t)
			madeAs.Of(t)(t, &spec)
			image, q := imagemodel.New(t, spec), query.Of(t)
			q.check(t, q.ask(image.Mem), image)
		},
	}
}

var _ = add(harness.Test{
	Name: "info_size",
	Rule: queries.SizeRule("clGetImageInfo"),
	Axes: harness.Axes{imageQuery, queries.Form},
	Run: func(t *harness.T) {
		q := imageQuery.Of(t)
		queries.CheckSize(t, q.ask(placeOf(t).Mem), q.size)
	},
})

var _ = add(harness.Test{
	Name: "info_format",
	Rule: harness.Rule{Call: "clGetImageInfo", Text: "gives the format and the element size of an image of any format"},
	Axes: harness.Axes{order},
	Run: func(t *harness.T) {
		seen := false
		for _, data := range pixel.Types {
			if format := (cl.ImageFormat{Order: order.Of(t), Type: data}); pixel.Exists(format.Order, data) && imagemodel.Supported(t, cl.MemReadOnly, image2D, format) {
				image := plain(t, image2D, usualSize, pixel.Of(format.Order, data), cl.MemReadOnly)
				expectFormat(t, image.Mem.ImageInfo(cl.InfoImageFormat), image)
				queries.Expect(t, image.Mem.ImageInfo(cl.InfoImageElementSize), image.Format.Size)
				seen = true
			}
		}
		if !seen {
			t.Skip("the device lacks this channel order")
		}
	},
})

func memQuestion(name cl.MemInfo, check func(*harness.T, cl.Query, *imagemodel.Image)) harness.Value[question] {
	ask := func(m cl.Mem) cl.Query { return m.Info(name) }
	return harness.V(strings.ToLower(strings.TrimPrefix(name.String(), "CL_MEM_")), question{ask: ask, check: check})
}

var memQuery = harness.NewAxis("query",
	memQuestion(cl.InfoMemType, answer(func(m *imagemodel.Image) cl.MemType { return m.Type })),
	memQuestion(cl.InfoMemFlags, func(t *harness.T, query cl.Query, m *imagemodel.Image) {
		// It is open whether the default access and the flags that come from a buffer are reported.
		want := []cl.MemFlags{m.Flags}
		if m.Buffer != nil {
			want = append(want, m.Flags&imagemodel.KernelFlags)
		}
		if m.Flags&imagemodel.KernelFlags == 0 {
			for _, flags := range want {
				want = append(want, flags|cl.MemReadWrite)
			}
		}
		queries.Expect(t, query, want...)
	}),
	memQuestion(cl.InfoMemSize, func(t *harness.T, query cl.Query, m *imagemodel.Image) {
		harness.AtLeast(t, query.String(), harness.Must(cl.Value[int](query)), m.Size[0]*m.Size[1]*m.Size[2]*m.Format.Size)
	}),
	memQuestion(cl.InfoMemHostPtr, func(t *harness.T, query cl.Query, m *imagemodel.Image) {
		var want []cl.Pointer
		if m.Flags&cl.MemUseHostPtr != 0 {
			want = append(want, cl.PointerTo(hostPointer(m)))
		} else if !t.Device.AtLeast(1, 2) {
			t.Skip(queries.HostPointerOpenIn11)
		}
		if want == nil || m.Buffer != nil { // an image on a buffer inherits the flag, but was passed no pointer
			want = append(want, 0)
		}
		queries.Expect(t, query, want...)
	}),
	memQuestion(cl.InfoMemContext, func(t *harness.T, query cl.Query, _ *imagemodel.Image) { queries.Expect(t, query, t.Context()) }),
	memQuestion(cl.InfoMemAssociatedMemobject, func(t *harness.T, query cl.Query, m *imagemodel.Image) {
		if want := bufferOf(m); t.Device.AtLeast(2, 0) {
			queries.Expect(t, query, want)
		} else {
			queries.Expect(t, query, slices.Compact([]cl.Mem{want, 0})...) // OpenCL 1.2 names the parents of sub-buffers only
		}
	}),
	memQuestion(cl.InfoMemOffset, answer(func(*imagemodel.Image) int { return 0 })),
)

var propertyList = harness.NewAxis("given", harness.V[[]cl.MemProperty]("null", nil), harness.V("empty", []cl.MemProperty{0}))

var _ = add(harness.Test{
	Name:  "mem_properties",
	Rule:  harness.Rule{Call: "clGetMemObjectInfo", Text: "gives an image's CL_MEM_PROPERTIES as they were passed, and none if there was no list"},
	Needs: harness.Needs{harness.OpenCL(3, 0)},
	Axes:  harness.Axes{propertyList, imageType},
	Run: func(t *harness.T) {
		spec, list := specOf(t, imageType.Of(t), usualSize), propertyList.Of(t)
		if list == nil {
			queries.ExpectList(t, imagemodel.New(t, spec).Mem.Info(cl.InfoMemProperties), list...)
		}
		spec.Create = withProperties(list).in(t.Context())
		queries.ExpectList(t, imagemodel.New(t, spec).Mem.Info(cl.InfoMemProperties), list...)
	},
})

// hostPointer returns the memory behind a CL_MEM_USE_HOST_PTR image.
func hostPointer(image *imagemodel.Image) []byte {
	if image.Buffer != nil {
		return image.Buffer.Storage
	}
	return image.Host.Bytes
}
