package trace

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
)

// extensionFunctions declares those that the steps call, with the recorded revision's signatures, and looks them up.
// The program does without cl_ext.h, which has the signatures of one revision.
func extensionFunctions(steps []Step) (declarations, lookUps []string) {
	used := map[int]bool{}
	for _, step := range steps {
		if step.Extension > 0 {
			used[step.Extension-1] = true
		}
	}
	types := map[string]bool{}
	for _, id := range slices.Sorted(maps.Keys(used)) {
		f := &cl.Funcs[id]
		var params []string
		for _, p := range f.Params {
			params = append(params, p.Type)
		}
		for _, kind := range append(params, f.Returns) {
			types[strings.TrimRight(strings.TrimPrefix(kind, "const "), "*")] = true
		}
		declarations = append(declarations, fmt.Sprintf("static %s (CL_API_CALL *%s)(%s);", f.Returns, f.Name, strings.Join(params, ", ")))
		revisions := ""
		for _, revision := range f.Revisions {
			revisions += " " + revision.String() + " "
		}
		lookUps = append(lookUps, fmt.Sprintf("*(void **)&%s = look_up(%[1]q, %q, %q);", f.Name, f.Extension, strings.ReplaceAll(revisions, "  ", " ")))
	}
	var typedefs []string
	for _, name := range slices.Sorted(maps.Keys(types)) {
		if definition := cl.ExtensionTypes[name]; definition != "" {
			typedefs = append(typedefs, fmt.Sprintf("typedef %s %s;", definition, name))
		}
	}
	if types["cl_command_buffer_update_type_khr"] {
		typedefs = append(typedefs, dispatchTypes)
	}
	return append(typedefs, declarations...), lookUps
}
