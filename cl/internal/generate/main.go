// Command generate writes the binding's constants and function table from the Khronos headers.
//
// Usage, in cl/: go run ./internal/generate INCLUDE_DIR
package main

import (
	"bytes"
	"fmt"
	"go/format"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// enum says which section of cl.h becomes which Go type.
type enum struct{ section, goType, base, prefix string }

var enums = []enum{
	{"Error Codes", "Error", "int32", "Err"},
	{"cl_platform_info", "PlatformInfo", "uint32", "Info"},
	{"cl_device_type", "DeviceType", "uint64", ""},
	{"cl_device_info", "DeviceInfo", "uint32", "Info"},
	{"cl_device_fp_config", "FPConfig", "uint64", ""},
	{"cl_device_mem_cache_type", "CacheType", "uint32", "Cache"},
	{"cl_device_local_mem_type", "LocalMemType", "uint32", "LocalMem"},
	{"cl_device_exec_capabilities", "ExecCapabilities", "uint64", ""},
	{"cl_command_queue_properties", "QueueMode", "uint64", ""},
	{"cl_context_info", "ContextInfo", "uint32", "Info"},
	{"cl_context_properties", "ContextProperty", "uintptr", ""},
	{"cl_device_partition_property", "PartitionProperty", "uintptr", ""},
	{"cl_device_affinity_domain", "AffinityDomain", "uint64", ""},
	{"cl_device_svm_capabilities", "SVMCapabilities", "uint64", ""},
	{"cl_command_queue_info", "QueueInfo", "uint32", "Info"},
	{"cl_mem_flags", "MemFlags", "uint64", ""},
	{"cl_mem_migration_flags", "MigrationFlags", "uint64", ""},
	{"cl_channel_order", "ChannelOrder", "uint32", "Order"},
	{"cl_channel_type", "ChannelType", "uint32", "Channel"},
	{"cl_mem_object_type", "MemType", "uint32", ""},
	{"cl_mem_info", "MemInfo", "uint32", "Info"},
	{"cl_image_info", "ImageInfo", "uint32", "Info"},
	{"cl_addressing_mode", "AddressingMode", "uint32", ""},
	{"cl_filter_mode", "FilterMode", "uint32", ""},
	{"cl_sampler_info", "SamplerInfo", "uint32", "Info"},
	{"cl_map_flags", "MapFlags", "uint64", ""},
	{"cl_program_info", "ProgramInfo", "uint32", "Info"},
	{"cl_program_build_info", "BuildInfo", "uint32", "Info"},
	{"cl_kernel_info", "KernelInfo", "uint32", "Info"},
	{"cl_event_info", "EventInfo", "uint32", "Info"},
	{"cl_command_type", "CommandType", "uint32", ""},
	{"command execution status", "ExecStatus", "int32", ""},
	{"cl_buffer_create_type", "BufferCreateType", "uint32", ""},
	{"cl_profiling_info", "ProfilingInfo", "uint32", "Info"},
	{"cl_device_atomic_capabilities", "AtomicCapabilities", "uint64", ""},
	{"cl_device_device_enqueue_capabilities", "EnqueueCapabilities", "uint64", ""},
}

// fromExtensions lists the constants of cl_ext.h and cl_gl.h that belong with a section of cl.h.
var fromExtensions = map[string][]string{
	"Error Codes":      {"CL_PLATFORM_NOT_FOUND_KHR"},
	"cl_mem_flags":     {"CL_MEM_IMMUTABLE_EXT"},
	"cl_channel_order": {"CL_DEPTH_STENCIL"},
	"cl_channel_type":  {"CL_UNORM_INT24"},
	"cl_device_info":   {"CL_DEVICE_HALF_FP_CONFIG"},
}

var acronyms = strings.Fields("CPU GPU FP SVM ID IL UUID LUID GL FMA KHR EXT SPIRV")

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: generate INCLUDE_DIR")
	}
	write("constants.gen.go", constants(header("cl.h"), header("cl_ext.h")+header("cl_gl.h")))
	write("functions.gen.go", functions(header("cl.h"), header("cl_icd.h")))
}

func header(name string) string {
	data, err := os.ReadFile(filepath.Join(os.Args[1], "CL", name))
	if err != nil {
		log.Fatal(err)
	}
	return string(data)
}

func write(name string, body []byte) {
	const top = "// Code generated from the Khronos OpenCL headers by internal/generate. DO NOT EDIT.\n\npackage cl\n\n"
	source, err := format.Source(append([]byte(top), body...))
	if err == nil {
		err = os.WriteFile(name, source, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

var define = regexp.MustCompile(`(?m)^#define (CL_\w+) +(0x[0-9A-Fa-f]+|-?\d+|\(1 << \d+\))`)

func constants(core, extensions string) []byte {
	var out, index bytes.Buffer
	for _, e := range enums {
		section := regexp.MustCompile(`(?s)\n/\* ` + e.section + `( [^\n]*)? \*/\n(.*?)\n/\* [cEa]\w+[ *]`).FindStringSubmatch(core)
		defines := define.FindAllStringSubmatch(section[2], -1)
		for _, d := range define.FindAllStringSubmatch(extensions, -1) {
			if slices.Contains(fromExtensions[e.section], d[1]) {
				defines = append(defines, d)
			}
		}
		var table bytes.Buffer
		fmt.Fprintf(&out, "// %s is %s.\ntype %s %s\n\nconst (\n", e.goType, e.section, e.goType, e.base)
		for _, d := range defines {
			fmt.Fprintf(&out, "%s %s = %s\n", goName(e, d[1]), e.goType, d[2])
			fmt.Fprintf(&table, "{%q, %s},\n", d[1], d[2])
		}
		fmt.Fprintf(&out, ")\n\nvar enum%s = &Enum{%q, %t, []Constant{\n%s}}\n\n", e.goType, e.section, e.base == "uint64", &table)
		fmt.Fprintf(&out, "func (%[1]s) Enum() *Enum { return enum%[1]s }\n", e.goType)
		fmt.Fprintf(&out, "func (v %[1]s) String() string { return enum%[1]s.Name(int64(v)) }\n\n", e.goType)
		fmt.Fprintf(&index, "enum%s,\n", e.goType)
	}
	fmt.Fprintf(&out, "// Enums lists every enumeration and bit-field.\nvar Enums = []*Enum{\n%s}\n", &index)
	return out.Bytes()
}

func goName(e enum, cName string) string {
	if cName == "CL_SUCCESS" {
		return "Success"
	}
	name := e.prefix
	for _, word := range strings.Split(cName, "_")[1:] {
		spellsChannels := e.goType == "ChannelOrder" && strings.Trim(word, "RGBAsx") == ""
		if spellsChannels || slices.Contains(acronyms, word) {
			name += strings.ToUpper(word[:1]) + word[1:]
		} else {
			name += word[:1] + strings.Replace(strings.ToLower(word[1:]), "ge1d", "ge1D", 1)
		}
	}
	return strings.NewReplacer("2d", "2D", "3d", "3D").Replace(name)
}

var (
	comment   = regexp.MustCompile(`(?s)/\*.*?\*/`)
	prototype = regexp.MustCompile(`(?s)extern CL_API_ENTRY (?:CL_API_PREFIX\w+ )?([\w *]+?) *CL_API_CALL\s+(\w+)\((.*?)\)\s*CL_API_SUFFIX`)
	callback  = regexp.MustCompile(`(?s)void\s*\(CL_CALLBACK *\* *(\w+)\)\(.*?\)`)
	parameter = regexp.MustCompile(`^(.*?) ?(\w+)(\[\])?$`)
	member    = regexp.MustCompile(`\b(cl[A-Za-z0-9]+);`)
)

func functions(core, icd string) []byte {
	_, table, _ := strings.Cut(icd, "struct _cl_icd_dispatch {")
	var slots []string // a member appears twice, once on each side of an #else
	for _, m := range member.FindAllStringSubmatch(table, -1) {
		if !slices.Contains(slots, m[1]) {
			slots = append(slots, m[1])
		}
	}
	var ids, list bytes.Buffer
	for _, p := range prototype.FindAllStringSubmatch(comment.ReplaceAllString(core, ""), -1) {
		fmt.Fprintf(&ids, "%s funcID = iota\n", p[2])
		fmt.Fprintf(&list, "%s: {ID: int(%[1]s), Name: %[1]q, Returns: %q, slot: %d, Params: []Param{", p[2], p[1], slices.Index(slots, p[2]))
		for text := range strings.SplitSeq(callback.ReplaceAllString(p[3], "callback $1"), ",") {
			if m := parameter.FindStringSubmatch(strings.Join(strings.Fields(text), " ")); m[1] != "" {
				fmt.Fprintf(&list, "{%q, %q},", m[2], strings.ReplaceAll(m[1], " *", "*"))
			}
		}
		list.WriteString("}},\n")
	}
	return fmt.Appendf(nil, "const (\n%s)\n\n// Funcs lists every core function.\nvar Funcs = []Func{\n%s}\n", &ids, &list)
}
