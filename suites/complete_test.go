package suites

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/command"
)

// adds matches a suite's add, and the functions and methods that wrap it.
var adds = regexp.MustCompile(`^(\w+\.)?add([A-Z]\w*)?$`)

func TestNoTestIsDeclaredWithoutBeingAdded(t *testing.T) {
	for _, path := range must(filepath.Glob("*/*.go")) {
		for _, decl := range must(parser.ParseFile(token.NewFileSet(), path, nil, 0)).Decls {
			if _, isFunction := decl.(*ast.FuncDecl); isFunction {
				continue
			}
			ast.Inspect(decl, func(node ast.Node) bool {
				switch node := node.(type) {
				case *ast.CallExpr:
					return !adds.MatchString(types.ExprString(node.Fun))
				case *ast.CompositeLit:
					if node.Type == nil {
						break
					}
					if kind := types.ExprString(node.Type); kind == "harness.Test" || strings.HasPrefix(kind, "negative.Call[") {
						t.Errorf(`%s has a %s outside "var _ = add(...)"`, path, kind)
					}
				}
				return true
			})
		}
	}
}

func TestEveryCommandHasTheTestsThatHoldForAll(t *testing.T) {
	calls := map[string][]string{} // by test
	for _, c := range allCases(false) {
		if test := result.TestOf(c.ID()); !slices.Contains(calls[test], c.Rule().Call) {
			calls[test] = append(calls[test], c.Rule().Call)
		}
	}
	for _, c := range command.All() {
		var tests []string
		if c.Event != 0 {
			tests = []string{"context/event", "context/in_order", "context/after_barrier"}
		}
		switch {
		case c.Role != command.Writes || !c.Takes(command.Object):
		case !c.Takes(command.Image):
			tests = append(tests, "buffers/dependency", "buffers/release_in_flight", "buffers/no_leak", "buffers/two_devices")
		case c.Kernel == nil:
			tests = append(tests, "images/other_queue", "images/release_pending", "images/destructor", "images/two_devices")
		}
		for _, test := range tests {
			if !slices.Contains(calls[test], c.Call) {
				t.Errorf("%s has no case for %s", test, c.Name)
			}
		}
	}
}
