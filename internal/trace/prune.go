package trace

import (
	"regexp"
	"slices"
)

var (
	identifier = regexp.MustCompile(`\b[a-z_]+[0-9]+\b`) // as [names.fresh] makes them
	// resultDeclaration matches the declaration that takes the result of a call.
	resultDeclaration = regexp.MustCompile(`(?m)^(?:cl_\w+ |unsigned char \*)(\w+) = (cl[A-Z])`)
)

// prune drops what nothing later needs: queries, host memory and the names of results.
func prune(steps []Step) (kept []Step) {
	used := map[string]bool{}
	for _, step := range slices.Backward(steps) {
		if step.OnlyFor != nil && !slices.ContainsFunc(step.OnlyFor, func(name string) bool { return used[name] }) {
			continue
		}
		if m := resultDeclaration.FindStringSubmatch(step.Code); m != nil {
			if uses := slices.DeleteFunc(identifier.FindAllString(step.Code, -1), func(name string) bool { return name != m[1] }); len(uses) == 1 && !used[m[1]] {
				step.Code = resultDeclaration.ReplaceAllString(step.Code, "$2")
			}
		}
		for _, name := range identifier.FindAllString(step.Code, -1) {
			used[name] = true
		}
		kept = append(kept, step)
	}
	slices.Reverse(kept)
	return kept
}
