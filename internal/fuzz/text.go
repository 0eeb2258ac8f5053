package fuzz

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/clconform/clconform/internal/infile"
	"github.com/clconform/clconform/internal/suggest"
)

// String writes one step a line, as "NAME = OP FIELD=VALUE...". It leaves out fields that are 0.
func (q Sequence) String() string {
	var text strings.Builder
	names, counts, named := make([]string, len(q.steps)+1), map[kind]int{}, q.named()
	for i, s := range q.steps {
		if made := s.op.makes; made != "" && (made != anEvent || named.has(i+1)) {
			counts[made]++
			names[i+1] = fmt.Sprint(made, counts[made])
			text.WriteString(names[i+1] + " = ")
		}
		text.WriteString(s.op.name)
		for _, f := range s.op.fields {
			if value := f.format(&s, names); value != "" {
				text.WriteString(" " + f.name + "=" + value)
			}
		}
		separator := " wait="
		for n := range s.wait.all() {
			text.WriteString(separator + names[n])
			separator = ","
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func (f field) format(s *step, names []string) string {
	slots := f.slots(s)
	switch {
	case !slices.ContainsFunc(slots, func(slot *int) bool { return *slot != 0 }):
		return ""
	case f.reference:
		return names[*slots[0]]
	case f.enum != nil:
		return f.enum.Name(int64(*slots[0]))
	}
	numbers := make([]string, len(slots))
	for i, slot := range slots {
		numbers[i] = strconv.Itoa(*slot)
	}
	return strings.Join(numbers, ",")
}

// ReadFile reads a saved sequence. It refuses one whose behaviour is undefined.
func ReadFile(path string) (Sequence, error) {
	const limitMiB = 1
	file, err := infile.Open(path, limitMiB)
	if err != nil {
		return Sequence{}, err
	}
	defer file.Close()
	return parse(path, file)
}

func parse(path string, text io.Reader) (Sequence, error) {
	p := parser{state: newState(), numbers: map[string]int{}}
	lines, line := bufio.NewScanner(text), 1
	for ; lines.Scan(); line++ {
		code, _, _ := strings.Cut(lines.Text(), "#")
		if err := p.line(strings.ToLower(code)); err != nil {
			return Sequence{}, fmt.Errorf("%s:%d: %w", path, line, err)
		}
	}
	if err := lines.Err(); err != nil {
		return Sequence{}, fmt.Errorf("%s:%d: %w", path, line, err)
	}
	if p.state.count == 0 {
		return Sequence{}, fmt.Errorf("%s:1: the file has no steps", path)
	}
	return p.state.sequence(), nil
}

type parser struct {
	state   *state
	numbers map[string]int
}

var tighten = strings.NewReplacer(" = ", "=", " =", "=", "= ", "=", " , ", ",", " ,", ",", ", ", ",", " | ", "|", " |", "|", "| ", "|")

func (p *parser) line(code string) error {
	words := strings.Fields(tighten.Replace(strings.Join(strings.Fields(code), " ")))
	if len(words) == 0 {
		return nil
	}
	name, opName, named := strings.Cut(words[0], "=")
	if !named {
		name, opName = "", name
	}
	o, err := findOp(opName)
	if err != nil {
		return err
	}
	s, seen := step{op: o}, map[string]bool{}
	for _, word := range words[1:] {
		key, value, _ := strings.Cut(word, "=")
		if seen[key] {
			return fmt.Errorf("%s is given twice", key)
		}
		seen[key] = true
		if err := p.field(&s, key, value); err != nil {
			return err
		}
	}
	switch {
	case name != "" && o.makes == "":
		return fmt.Errorf("%s makes nothing that could have a name", o.name)
	case p.numbers[name] != 0:
		return fmt.Errorf("the name %.40q is taken", name)
	}
	if err := p.state.add(s); err != nil {
		return fmt.Errorf("%s: %w", o.name, err)
	}
	if name != "" {
		p.numbers[name] = p.state.count
	}
	return nil
}

func (p *parser) field(s *step, key, value string) error {
	var keys []string
	for _, f := range s.op.fields {
		keys = append(keys, f.name)
	}
	var err error
	switch i := slices.Index(keys, key); {
	case key == "wait":
		err = p.waitList(s, value)
	case i < 0:
		return fmt.Errorf("%s has no field %.40q%s", s.op.name, key, suggest.Hint(key, keys))
	default:
		err = p.value(s.op.fields[i], s, value)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}

func (p *parser) waitList(s *step, list string) error {
	for name := range strings.SplitSeq(list, ",") {
		n, err := p.lookUp(name)
		if err != nil {
			return err
		}
		s.wait |= only(n)
	}
	return nil
}

func (p *parser) lookUp(name string) (int, error) {
	if p.numbers[name] == 0 {
		return 0, fmt.Errorf("no earlier step has the name %.40q", name)
	}
	return p.numbers[name], nil
}

func (p *parser) value(f field, s *step, text string) (err error) {
	slots := f.slots(s)
	switch {
	case f.reference:
		*slots[0], err = p.lookUp(text)
		return err
	case f.enum != nil:
		value, err := f.enum.Parse(strings.ToUpper(text))
		if err != nil || value < 0 || value > mostBytes {
			return fmt.Errorf("%.80q is no value of %s", text, f.enum.CType)
		}
		*slots[0] = int(value)
		return nil
	}
	parts, most := strings.Split(text, ","), cmp.Or(f.most, mostBytes)
	if len(parts) != len(slots) {
		return errors.New("want " + strings.Repeat("N,", len(slots)-1) + "N")
	}
	for i, part := range parts {
		if *slots[i], err = strconv.Atoi(part); err != nil || *slots[i] < 0 || *slots[i] > most {
			return fmt.Errorf("want a whole number from 0 to %d, not %.40q", most, part)
		}
	}
	return nil
}
