package trace

import (
	_ "embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
)

// Recording collects the steps of one case, in the main process.
type Recording struct {
	steps map[int]Step
	final int
	drain string
	text  strings.Builder
	// Inexpressible says why the case has no C program, or is empty.
	Inexpressible string
}

// Add takes in a step.
func (r *Recording) Add(step Step) {
	if r.steps == nil {
		r.steps = map[int]Step{}
	}
	r.text.WriteString(step.Text)
	if step.Index != 0 {
		r.steps[step.Index] = step
	}
	if step.Drain != "" {
		r.drain = step.Drain
	}
	if step.Final {
		r.final = step.Index
	}
	if r.Inexpressible == "" {
		r.Inexpressible = step.Inexpressible
	}
}

// Trace returns the calls, one a line.
func (r *Recording) Trace() string { return strings.TrimSuffix(r.text.String(), "\n") + "\n" }

// Subject is what a program's header says.
type Subject struct {
	Title    string
	Rule     harness.Rule
	Device   result.Device
	Position int // of the device in its platform
	Outcome  harness.Outcome
	Timeout  time.Duration
	// Racy says that the case does not fail every time, so that the program has to repeat it.
	Racy bool
}

//go:embed program.c.tmpl
var programText string

var programTemplate = template.Must(template.New("").Funcs(template.FuncMap{
	"uses":    func(body, name string) bool { return strings.Contains(body, name+"(") },
	"comment": commentText,
	"string":  func(text string) string { return stringLiteral(append([]byte(text), 0)) },
}).Parse(programText))

// Program returns the case as a C program that fails as the case did.
func (r *Recording) Program(subject Subject) string {
	var steps []Step
	for _, index := range slices.Sorted(maps.Keys(r.steps)) {
		step := r.steps[index]
		if r.final == 0 && !strings.Contains(step.Code, "host_memory(") {
			step.OnlyFor = nil // with no check to go by, any call may be the one that matters
		}
		if step.Code != "" && (r.final == 0 || index <= r.final) {
			steps = append(steps, step)
		}
	}
	if subject.Outcome.Status == result.Timeout {
		steps = slices.Insert(steps, 0, Step{Code: fmt.Sprintf("alarm(%d); /* ends the program if the driver hangs */", int(subject.Timeout.Seconds())+1)})
	}
	if subject.Outcome.Status == result.Crash || subject.Outcome.Status == result.Timeout {
		steps = append(steps, Step{Code: r.drain})
	}
	body := indent(strings.TrimSpace(strings.Join(prune(steps), "\n")))
	if subject.Racy {
		body = indent("for (int round = 0; round < 50; round++) { /* the bug does not show every time */\n" + body + "\n}")
	}
	var out strings.Builder
	err := programTemplate.Execute(&out, map[string]any{
		"Subject": subject, "Body": body, "Defines": recentConstants(body),
		"GuardSize": harness.GuardSize, "GuardByte": harness.GuardByte,
	})
	if err != nil {
		panic(err) // the template is ours
	}
	return out.String()
}

func indent(code string) string { return "    " + strings.ReplaceAll(code, "\n", "\n    ") }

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
var recent = regexp.MustCompile(`_EXT$|_KHR$|UUID|LUID|NODE_MASK|DOT_PRODUCT|SPIRV|HALF_FP|WORK_GROUP_SIZES`)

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
