package spec

import (
	"testing"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness/result"
)

func TestCompleteTakesTheSectionFromTheCallUnlessTheRuleNamesOne(t *testing.T) {
	for _, c := range []struct {
		rule                 result.Rule
		needs                []string
		link, section, since string
	}{
		{result.Rule{Call: "clEnqueueFillBuffer"}, nil, api + "clEnqueueFillBuffer", "5.2.3", "1.2"},
		{result.Rule{Call: "clEnqueueFillBuffer, clEnqueueReadBuffer"}, nil, api + "clEnqueueFillBuffer", "5.2.3", "1.0"},
		{result.Rule{Call: "clEnqueueReadBuffer", Spec: MappedRegions}, []string{"images", "OpenCL 2.0"}, MappedRegions, "5.5.4", "2.0"},
		{result.Rule{Call: "clCreateBuffer"}, []string{"cl_ext_immutable_memory_objects", "OpenCL 3.0"}, api + "clCreateBuffer", "5.2.1", "cl_ext_immutable_memory_objects"},
		{result.Rule{Call: "clEnqueueNDRangeKernel", Spec: PixelConversion}, nil, PixelConversion, "C 8.3", "1.0"},
		{result.Rule{Call: "clCreateCommandBufferKHR"}, nil, api + "clCreateCommandBufferKHR", "5.17.3", "cl_khr_command_buffer"},
		{result.Rule{Call: "clNoSuchCall"}, nil, "", "", ""},
	} {
		if got := Complete(c.rule, c.needs...); got.Spec != c.link || got.Section != c.section || got.Since != c.since {
			t.Errorf("%s: got %q %q %q, want %q %q %q", c.rule.Call, got.Spec, got.Section, got.Since, c.link, c.section, c.since)
		}
	}
}

func TestEveryCoreFunctionHasASection(t *testing.T) {
	for _, f := range cl.Funcs {
		if f.Extension == "" && sections[api+f.Name] == "" {
			t.Errorf("%s has no section", f.Name)
		}
	}
}
