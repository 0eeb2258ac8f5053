package trace

import (
	"regexp"
	"strings"
)

// function is the code of a thread or a callback.
type function struct{ Name, Body string }

// layout is a program's steps, sorted into its functions.
type layout struct {
	Globals   []string
	Functions []function // each after those that it names
	Main      string
}

var (
	declaration  = regexp.MustCompile(`(?m)^([a-z][\w ]*[ *]+)([a-z_]+[0-9]+)(\[\d+\])? =( \{0\};)?`)
	functionName = regexp.MustCompile(`\b[a-z]+[0-9]+_does\b`)
)

// arrange makes a variable global only if several functions use it.
func arrange(steps []Step) (l layout) {
	user, shared := map[string]string{}, map[string]bool{}
	for _, step := range steps {
		for _, name := range identifier.FindAllString(step.Code, -1) {
			if first, seen := user[name]; seen && first != step.Function {
				shared[name] = true
			}
			user[name] = step.Function
		}
	}
	bodies := map[string][]string{}
	for _, step := range steps {
		bodies[step.Function] = append(bodies[step.Function], declaration.ReplaceAllStringFunc(step.Code, func(text string) string {
			m := declaration.FindStringSubmatch(text)
			kind, name, length, zeroed := m[1], m[2], m[3], m[4] != ""
			if !shared[name] {
				return text
			}
			if l.Globals = append(l.Globals, "static "+kind+name+length+";"); zeroed {
				return "memset(&" + name + ", 0, sizeof " + name + ");"
			}
			return name + " ="
		}))
	}
	l.Main = l.define("", bodies)
	return l
}

// define returns a function's body, once it has added the functions that the body names.
func (l *layout) define(name string, bodies map[string][]string) string {
	return indent(functionName.ReplaceAllStringFunc(strings.TrimSpace(strings.Join(bodies[name], "\n")), func(named string) string {
		if bodies[named] == nil {
			return "NULL"
		}
		body := l.define(named, bodies)
		l.Functions = append(l.Functions, function{named, body})
		return named
	}))
}

func indent(code string) string {
	return strings.ReplaceAll("    "+strings.ReplaceAll(code, "\n", "\n    "), "    \n", "\n")
}
