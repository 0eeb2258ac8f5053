package trace

import (
	"slices"
	"strings"
)

// reportedSize is the last size that a query gave. A later query for the value passes it on
// by name, as another driver's answer may be longer.
type reportedSize struct {
	question []string // the function, and its arguments up to param_name
	output
	// holder is the host memory that has taken an answer of that size.
	holder string
}

// A query ends in param_value_size, param_value and param_value_size_ret.
func (s *statement) question() []string {
	if !s.call.Func.IsQuery {
		return nil
	}
	return append([]string{s.call.Func.Name}, s.args[:len(s.args)-3]...)
}

func (n *names) learnSize(s *statement) {
	if question := s.question(); question != nil {
		if size, ok := s.call.Args[len(s.args)-1].(*int); ok && size != nil && s.args[len(s.args)-2] == "NULL" {
			n.size = reportedSize{question: question, output: output{expression: s.args[len(s.args)-1][1:], number: uint64(*size)}}
		}
	}
}

// passSize applies to host memory alone, which has room to spare in the program.
func (n *names) passSize(s *statement) {
	size, value := len(s.args)-3, len(s.args)-2
	if n.size.question != nil && slices.Equal(s.question(), n.size.question) && s.call.Words[size] == n.size.number && strings.HasPrefix(s.args[value], "host") {
		s.args[size], n.size.holder = n.size.expression, s.args[value]
	}
}
