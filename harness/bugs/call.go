package bugs

import (
	"slices"
	"strings"
)

var variants = strings.NewReplacer(
	"WithProperties", "", "WithWaitList", "", "FromType", "", "Image2D", "Image", "Image3D", "Image", "clEnqueueTask", "clEnqueueNDRangeKernel")

// familyOf gives one name to a function and its older and newer forms, which drivers implement once.
func familyOf(function string) string {
	if strings.ContainsAny(function, "WF23T") {
		return variants.Replace(function)
	}
	return function
}

// The kinds of function that drivers check and serve by common code.
const (
	commands = "commands"
	queries  = "queries"
)

func kindOf(function string) string {
	switch {
	case strings.HasPrefix(function, "clEnqueue"), strings.HasPrefix(function, "clCommand"):
		return commands
	case strings.HasPrefix(function, "clGet"):
		return queries
	}
	return ""
}

// areaOf names the part of a driver that a function belongs to, as "image_commands" or "sampler".
func areaOf(function string) string {
	for _, object := range []string{"CommandBuffer", "Image", "Buffer", "Sampler", "Platform", "Device", "Context", "Queue", "Event", "MemObject", "Program"} {
		if strings.Contains(function, object) {
			return strings.TrimSuffix(strings.ToLower(object)+"_"+map[string]string{commands: commands}[kindOf(function)], "_")
		}
	}
	if kindOf(function) == commands {
		return commands
	}
	return function
}

// onlyWitnesses reports whether a function is where a crash in the driver's own threads, or damage done earlier, tends to show.
func onlyWitnesses(function string) bool {
	return function == "" || strings.HasPrefix(function, "clRelease") || slices.Contains([]string{"clFinish", "clFlush", "clWaitForEvents"}, function)
}
