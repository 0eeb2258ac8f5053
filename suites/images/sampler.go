package images

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/pixel"
	"github.com/clconform/clconform/suites/internal/queries"
)

type samplerMaker func(*harness.T, pixel.Sampler) cl.Sampler

var openCL20 = harness.OpenCL(2, 0)

var samplerCall = harness.NewAxis("call",
	harness.V[samplerMaker]("create", func(t *harness.T, s pixel.Sampler) cl.Sampler {
		return harness.Must(t.Context().CreateSampler(s.Normalized, s.Addressing, s.Filter))
	}),
	harness.V[samplerMaker]("with_properties", func(t *harness.T, s pixel.Sampler) cl.Sampler {
		return harness.Must(t.Context().CreateSamplerWithProperties(properties(s, allProperties)))
	}, openCL20),
)

const (
	normalizedCoords = cl.InfoSamplerNormalizedCoords
	addressingMode   = cl.InfoSamplerAddressingMode
	filterMode       = cl.InfoSamplerFilterMode
)

var allProperties = []cl.SamplerInfo{filterMode, normalizedCoords, addressingMode}

func valueOf(s pixel.Sampler, name cl.SamplerInfo) uint32 {
	switch {
	case name == addressingMode:
		return uint32(s.Addressing)
	case name == filterMode:
		return uint32(s.Filter)
	case s.Normalized:
		return 1
	}
	return 0
}

// properties lists the named parts of a state. Without a list of names, it is NULL.
func properties(s pixel.Sampler, names []cl.SamplerInfo) (list []cl.SamplerProperty) {
	if names == nil {
		return nil
	}
	for _, name := range names {
		list = append(list, cl.SamplerProperty(name), cl.SamplerProperty(valueOf(s, name)))
	}
	return append(list, 0)
}

func expectState(t *harness.T, sampler cl.Sampler, s pixel.Sampler) {
	queries.Expect(t, sampler.Info(normalizedCoords), valueOf(s, normalizedCoords))
	queries.Expect(t, sampler.Info(addressingMode), s.Addressing)
	queries.Expect(t, sampler.Info(filterMode), s.Filter)
}

var _ = add(harness.Test{
	Name:  "sampler_info",
	Rule:  harness.Rule{Call: "clGetSamplerInfo", Text: "gives the context and the modes that the sampler was made with"},
	Axes:  harness.Axes{samplerCall, addressing, filter, coords},
	Where: func(c harness.Case) bool { return defined(c) && coords.Of(c) != "integer" },
	Run: func(t *harness.T) {
		sampler := samplerCall.Of(t)(t, stateOf(t))
		expectState(t, sampler, stateOf(t))
		queries.Expect(t, sampler.Info(cl.InfoSamplerContext), t.Context())
		harness.AtLeast(t, "CL_SAMPLER_REFERENCE_COUNT", harness.Must(cl.Value[uint32](sampler.Info(cl.InfoSamplerReferenceCount))), 1)
	},
})

var given = harness.NewAxis("given",
	harness.V[[]cl.SamplerInfo]("null", nil),
	harness.V("empty", []cl.SamplerInfo{}),
	harness.V("coords", []cl.SamplerInfo{normalizedCoords}),
	harness.V("address", []cl.SamplerInfo{addressingMode}),
	harness.V("filter", []cl.SamplerInfo{filterMode}),
	harness.V("address_filter", []cl.SamplerInfo{addressingMode, filterMode}),
	harness.V("filter_coords", []cl.SamplerInfo{filterMode, normalizedCoords}),
	harness.V("all", allProperties),
)

// partialState has the defaults, except in what the case gives.
func partialState(t *harness.T) (pixel.Sampler, []cl.SamplerProperty) {
	names := given.Of(t)
	s := pixel.Sampler{Normalized: !slices.Contains(names, normalizedCoords), Addressing: cl.AddressClamp, Filter: cl.FilterNearest}
	if slices.Contains(names, addressingMode) {
		s.Addressing = cl.AddressClampToEdge
	}
	if slices.Contains(names, filterMode) {
		s.Filter = cl.FilterLinear
	}
	return s, properties(s, names)
}

var seenBy = harness.NewAxis("by", harness.V("query", false), harness.V("kernel", true, kernelNeeds...))

var _ = add(harness.Test{
	Name:  "sampler_defaults",
	Rule:  harness.Rule{Call: "clCreateSamplerWithProperties", Text: "defaults to normalized coordinates, CL_ADDRESS_CLAMP and CL_FILTER_NEAREST"},
	Needs: harness.Needs{openCL20},
	Axes:  harness.Axes{seenBy, given},
	Run: func(t *harness.T) {
		state, list := partialState(t)
		sampler := harness.Must(t.Context().CreateSamplerWithProperties(list))
		if !seenBy.Of(t) {
			expectState(t, sampler, state)
			return
		}
		s := samplingOf(t, rgba8, state)
		s.check(t, sampler, byFloats, scatter(t, s.Image, state), nil)
	},
})

var _ = add(harness.Test{
	Name:  "sampler_properties",
	Rule:  harness.Rule{Call: "clGetSamplerInfo", Text: "gives CL_SAMPLER_PROPERTIES as they were passed, and none if there was no list"},
	Needs: harness.Needs{harness.OpenCL(3, 0)},
	Axes:  harness.Axes{given},
	Run: func(t *harness.T) {
		state, list := partialState(t)
		queries.ExpectList(t, harness.Must(t.Context().CreateSamplerWithProperties(list)).Info(cl.InfoSamplerProperties), list...)
		if list == nil {
			sampler := harness.Must(t.Context().CreateSampler(state.Normalized, state.Addressing, state.Filter))
			queries.ExpectList(t, sampler.Info(cl.InfoSamplerProperties), list...)
		}
	},
})

var samplerQuery = constants("query", "CL_SAMPLER_", cl.InfoSamplerReferenceCount, cl.InfoSamplerContext, normalizedCoords, addressingMode, filterMode)

var _ = add(harness.Test{
	Name: "sampler_info_size",
	Rule: queries.SizeRule("clGetSamplerInfo"),
	Axes: harness.Axes{samplerQuery, queries.Form},
	Run: func(t *harness.T) {
		size := 4
		if samplerQuery.Of(t) == cl.InfoSamplerContext {
			size = queries.Word
		}
		queries.CheckSize(t, samplerCall.OrFirst(t)(t, stateOf(t)).Info(samplerQuery.Of(t)), size)
	},
})

var keptBy = harness.Plain("kept_by", "reference", "kernel")

var _ = add(harness.Test{
	Name:  "sampler_lifetime",
	Rule:  harness.Rule{Call: "clReleaseSampler", Text: "leaves a sampler working while it has a reference, or a kernel that was enqueued with it"},
	Needs: kernelNeeds,
	Axes:  harness.Axes{keptBy, samplerCall},
	Run: func(t *harness.T) {
		s := samplingOf(t, rgba8, pixel.Sampler{Normalized: true, Addressing: cl.AddressClampToEdge, Filter: cl.FilterNearest})
		sampler := samplerCall.Of(t)(t, s.state)
		if keptBy.Of(t) == "kernel" {
			s.check(t, sampler, byFloats, scatter(t, s.Image, s.state), func() { t.Must(sampler.Release()) })
			return
		}
		t.Must(sampler.Retain())
		t.Must(sampler.Release())
		samplerCall.Of(t)(t, pixel.Sampler{Addressing: cl.AddressClamp, Filter: cl.FilterLinear}) // would take a freed one's place
		expectState(t, sampler, s.state)
		s.check(t, sampler, byFloats, scatter(t, s.Image, s.state), nil)
	},
})
