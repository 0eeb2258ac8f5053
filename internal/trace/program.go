package trace

import (
	"cmp"
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
)

// Subject is what a program's header says.
type Subject struct {
	Title    string
	Rule     harness.Rule
	Device   result.Device
	Position int // of the device in its platform
	Ending   harness.Ending
	Timeout  time.Duration
	// Patience is how long the program waits for what must happen; 0 is the harness's default.
	Patience time.Duration
	// Racy says that the case does not fail every time, so that the program has to repeat it.
	Racy bool
}

//go:embed *.c.tmpl
var templates embed.FS

var programTemplate = template.Must(template.New("program.c.tmpl").Funcs(template.FuncMap{
	"uses": func(code, name string) bool {
		return strings.Contains(code, name+"(") || strings.Contains(code, name+",")
	},
	"comment": commentText,
	"string":  func(text string) string { return stringLiteral(append([]byte(text), 0)) },
}).ParseFS(templates, "*.c.tmpl"))

// Program returns the case as a C program that fails as the case did.
func (r *Recording) Program(subject Subject) string {
	steps := r.needed()
	if subject.Ending.Status == result.Timeout {
		steps = slices.Insert(steps, 0, Step{Code: fmt.Sprintf("alarm(%d); /* ends the program if the driver hangs */", int(subject.Timeout.Seconds())+1)})
	}
	if subject.Ending.Status == result.Crash || subject.Ending.Status == result.Timeout {
		steps = append(steps, Step{Code: r.drain})
	}
	steps = prune(steps)
	parts := arrange(steps)
	declarations, lookUps := extensionFunctions(steps)
	repeats := subject.Racy || r.Threaded()
	if repeats {
		parts.Main = indent("for (int round = 0; round < ROUNDS; round++) { /* a race does not show every time */\n" + parts.Main + "\n}")
	}
	code := parts.Main
	for _, f := range parts.Functions {
		code += f.Body
	}
	var out strings.Builder
	err := programTemplate.Execute(&out, map[string]any{
		"Subject": subject, "Layout": parts, "Code": code, "Defines": recentConstants(code),
		"Repeats": repeats, "Declarations": declarations, "LookUps": lookUps,
		"PatienceMS": cmp.Or(subject.Patience, harness.DefaultPatience).Milliseconds(), "GuardSize": harness.GuardSize, "GuardByte": harness.GuardByte,
	})
	if err != nil {
		panic(err) // the template is ours
	}
	return out.String()
}

var endsComment = regexp.MustCompile(`\*/|/\*|\?\?`)

// commentText keeps a driver's text inside a C comment.
func commentText(text string) string {
	text = strings.Map(func(r rune) rune {
		if r != '\n' && (r < ' ' || r > '~') {
			return '.'
		}
		return r
	}, text)
	for endsComment.MatchString(text) {
		text = endsComment.ReplaceAllStringFunc(text, func(pair string) string { return pair[:1] + " " + pair[1:] })
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\n", "\n * "), " * \n", " *\n")
}

// recent matches the constants that the OpenCL 3.0 cl.h lacks.
var recent = regexp.MustCompile(`_EXT$|_KHR$|_INTEL$|UUID|LUID|NODE_MASK|DOT_PRODUCT|SPIRV|HALF_FP|WORK_GROUP_SIZES`)

func recentConstants(body string) (defines []string) {
	for _, enum := range cl.Enums {
		for _, c := range enum.Constants {
			if recent.MatchString(c.Name) && strings.Contains(body, c.Name) {
				defines = append(defines, fmt.Sprintf("#ifndef %s\n#define %[1]s %d\n#endif", c.Name, c.Value))
			}
		}
	}
	return defines
}
