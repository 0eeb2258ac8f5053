package result

import (
	"fmt"
	"regexp"
	"strings"
)

// Device describes an OpenCL device. Its texts come from the driver and may hold anything.
type Device struct {
	Index    int    `json:"index"` // counted across all platforms
	Platform string `json:"platform"`
	Name     string `json:"name"`
	Slug     string `json:"slug"`
	Vendor   string `json:"vendor"`
	Version  string `json:"version"` // of OpenCL, as "3.0"
	Driver   string `json:"driver"`  // the driver's own version

	PlatformIndex int      `json:"platform_index"`
	Types         []string `json:"types,omitempty"` // cpu, gpu, accelerator, custom, default
	GlobalMem     uint64   `json:"global_mem,omitempty"`
	LocalMem      uint64   `json:"local_mem,omitempty"`
	MaxAlloc      uint64   `json:"max_alloc,omitempty"`
	ComputeUnits  uint64   `json:"compute_units,omitempty"`
	Extensions    []string `json:"extensions,omitempty"`
	Lacks         []string `json:"lacks,omitempty"`   // optional features
	Library       string   `json:"library,omitempty"` // the path of the driver's library, where the system tells it
}

var unsafeInFileName = regexp.MustCompile(`[^A-Za-z0-9_.-]+`)

const longestSlug = 100

// AssignSlugs gives each device a name that is safe in a file name and unique,
// also where file names ignore letter case.
func AssignSlugs(devices []Device) {
	taken := map[string]bool{}
	for i := range devices {
		base := strings.Trim(unsafeInFileName.ReplaceAllString(devices[i].Name, "_"), "_.-")
		if base = base[:min(len(base), longestSlug)]; base == "" {
			base = "device"
		}
		slug := base
		for n := 2; taken[strings.ToLower(slug)]; n++ {
			slug = fmt.Sprintf("%s-%d", base, n)
		}
		taken[strings.ToLower(slug)] = true
		devices[i].Slug = slug
	}
}
