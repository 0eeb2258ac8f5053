package trace

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
)

// statement is one driver call in C.
type statement struct {
	call          *cl.Call
	index         int
	before        []string // declarations of what it stores into
	args          []string
	stores        []store
	result, event string // the names of the objects that it makes
	silent        bool   // a helper of the program makes this call
	raced         bool   // other threads make it too, and any one of them may be the one to succeed
	returned      bool
	callback      *callback // that it sets
	lane          *lane
	inexpressible string
}

// store is an argument that the driver writes through.
type store struct {
	name  string
	value reflect.Value // a pointer or a slice
}

type checking int

const (
	unchecked checking = iota
	mustSucceed
	keepStatus // in err
)

func (s *statement) expression() string {
	return s.call.Func.Name + "(" + strings.Join(s.args, ", ") + ")"
}

func (s *statement) code(check checking) string {
	if s.silent {
		return ""
	}
	lines, call := slices.Clone(s.before), s.expression()
	switch {
	case s.call.Func.Returns == "void":
		lines = append(lines, call+";")
	case s.raced && check != keepStatus:
		lines = append(lines, "winners += "+call+" == CL_SUCCESS;")
	case s.result != "":
		if check == keepStatus && s.call.Status == cl.ErrNotStored {
			lines = append(lines, "err = 1; /* no code of OpenCL */")
		}
		kind := s.call.Func.Returns + " "
		if strings.HasPrefix(kind, "void") {
			kind = "unsigned char *"
		}
		line := kind + s.result + " = " + call + ";"
		if check == mustSucceed && s.args[len(s.args)-1] == "&err" {
			line += " CHECK(err);"
		} else if check == mustSucceed && s.call.Func.Allocates {
			line += " CHECK(!" + s.result + ");"
		}
		lines = append(lines, line)
	case check == mustSucceed:
		lines = append(lines, "CHECK("+call+");")
	default:
		lines = append(lines, "err = "+call+";")
	}
	return strings.Join(lines, "\n")
}

// answers returns the variables that a query has filled, and nil for any other call.
func (s *statement) answers() (variables []string) {
	if s.call.Func.OnlyAnswers && s.call.Status == cl.Success {
		for _, stored := range s.stores {
			variables = append(variables, identifier.FindString(stored.name))
		}
	}
	return variables
}

func (n *names) statement(call *cl.Call, index int) *statement {
	s := &statement{call: call, index: index}
	for i, arg := range call.Args {
		s.args = append(s.args, n.argument(s, call.Func.Params[i], arg, call.Word(i)))
	}
	n.passSize(s)
	switch f := call.Func; {
	case f.OnlyAnswers && f.Returns != "cl_int": // the program looks up extension functions at its start
		s.silent = true
	case f.Allocates:
		s.result = n.fresh("svm")
	case f.Returns != "cl_int" && f.Returns != "void":
		s.result = n.fresh(cmp.Or(stems[f.Returns], "object"))
	}
	return s
}

func (n *names) argument(s *statement, param cl.Param, arg any, word uint64) string {
	value := reflect.ValueOf(arg)
	indirect := strings.HasSuffix(param.Type, "*") || param.Type == "callback"
	switch {
	case !indirect:
		return n.literal(value)
	case word == 0:
		return "NULL"
	case param.Name == "errcode_ret":
		return "&err"
	case param.Type == "callback" || param.Name == "args" && value.Kind() == reflect.Pointer:
		return "" // see Recorder.setCallback
	case param.Name == "user_data":
		return "&err"
	}
	switch arg := arg.(type) {
	case cl.CString:
		return stringLiteral(arg)
	case []*cl.DispatchConfig:
		return n.configs(arg)
	case *cl.Source:
		name := n.fresh("source")
		s.before = append(s.before, "const char *"+name+" =\n    "+strings.ReplaceAll(stringLiteral(arg.Text), "\n", "\n    ")+";")
		return "&" + name
	case cl.Texts:
		return n.texts(arg)
	case []int:
		if s.call.Func.Name == "clCreateProgramWithBinary" {
			return n.reportedLengths(arg)
		}
	case cl.Pointer:
		mem, _ := s.call.Arg("memobj").(cl.Mem)
		return n.mapped(mem, arg)
	case []cl.Pointer:
		addresses := make([]string, len(arg))
		for i, p := range arg {
			if addresses[i], _ = n.address(p, true); p == 0 {
				addresses[i] = "NULL"
			}
		}
		if param.Name == "param_value" {
			param.Type = "void**"
		}
		return "(" + strings.TrimSuffix(param.Type, "*") + "[]){" + strings.Join(addresses, ", ") + "}"
	case []byte:
		if address, found := n.address(cl.PointerTo(arg), true); found {
			if param.Name == "param_value" {
				s.stores = append(s.stores, store{address, value})
			}
			return address
		}
	}
	kind := strings.TrimSuffix(strings.TrimPrefix(param.Type, "const "), "*")
	if kind == "void" {
		kind = cType(value.Type().Elem())
	}
	if strings.HasPrefix(param.Type, "const ") || param.Name == "host_ptr" || param.Name == "queues" {
		return n.input(kind, value)
	}
	return n.output(s, kind, param, value)
}

// input is a compound literal.
func (n *names) input(kind string, value reflect.Value) string {
	if value.Kind() == reflect.Pointer {
		value = value.Elem()
	}
	if value.Kind() != reflect.Slice && value.Kind() != reflect.Array {
		return "&(" + kind + "){" + n.literal(value) + "}"
	}
	items := make([]string, value.Len())
	for i := range items {
		if items[i] = n.literal(value.Index(i)); strings.Contains(kind, "propert") {
			items[i] = n.property(kind, value.Index(i).Uint())
		}
	}
	return "(" + kind + "[]){" + strings.Join(items, ", ") + "}"
}

func (n *names) output(s *statement, kind string, param cl.Param, value reflect.Value) string {
	stem := strings.TrimPrefix(strings.TrimSuffix(param.Name, "_ret"), "param_")
	name := n.fresh(stem)
	s.stores = append(s.stores, store{name, value})
	if value.Kind() == reflect.Slice {
		s.before = append(s.before, fmt.Sprintf("%s %s[%d] = {0};", kind, name, max(1, value.Len())))
		return name
	}
	switch target := value.Elem(); {
	case target.Kind() == reflect.Array:
		s.before = append(s.before, fmt.Sprintf("%s %s[%d] = {0};", kind, name, target.Len()))
		return name
	case target.Kind() == reflect.Struct:
		s.before = append(s.before, fmt.Sprintf("%s %s = {0};", kind, name))
	default: // a test may preset a value, to see whether the driver stores one
		s.before = append(s.before, fmt.Sprintf("%s %s = %s;", kind, name, n.literal(target)))
	}
	if i := s.call.Func.EventOut; i > 0 && s.call.Func.Params[i] == param {
		s.event = name
	}
	return "&" + name
}
