package cl

import (
	"bytes"
	"errors"
	"fmt"
	"unsafe"
)

// Query is one question to a clGet*Info function. [Value], [List] and [Text] ask it.
type Query struct {
	id      funcID
	subject []any // the objects, then param_name
	through *Extension
}

func query(id funcID, subject ...any) Query { return Query{id: id, subject: subject} }

func (q Query) String() string { return fmt.Sprint(q.subject[Funcs[q.id].Index("param_name")]) }

// Raw asks the query with exactly these arguments.
func (q Query) Raw(size int, value []byte, sizeRet *int) error { return q.ask(size, value, sizeRet) }

func (q Query) ask(size int, value any, sizeRet *int) error {
	args := append(make([]any, 0, len(q.subject)+3), q.subject...)
	if q.through != nil {
		return q.through.call(q.id, append(args, size, value, sizeRet)...)
	}
	return call(q.id, append(args, size, value, sizeRet)...)
}

// Value asks for one value. T must have the size of the query's C type: uint32 for a cl_bool.
func Value[T any](q Query) (T, error) {
	value := new(T)
	err := q.ask(int(unsafe.Sizeof(*value)), value, nil)
	return *value, err
}

// largestAnswer is far above any real list or text, in bytes or in items.
const largestAnswer = 1 << 20

// ErrAnswerTooLarge is in the error of a query whose answer is too large to be true, and was not fetched.
var ErrAnswerTooLarge = errors.New("the answer is absurdly large")

// List asks for the size of an array, and then for the array.
func List[T any](q Query) ([]T, error) {
	var size int
	if err := q.ask(0, nil, &size); err != nil || size == 0 {
		return nil, err
	}
	if uint(size) > largestAnswer {
		return nil, fmt.Errorf("%w: %v takes %d bytes", ErrAnswerTooLarge, q, uint(size))
	}
	each := int(unsafe.Sizeof(*new(T)))
	const spare = 16 // Go aligns only blocks of at least this size, and a driver may refuse a misaligned one
	list := make([]T, size/each+spare)
	return list[:size/each], q.ask(size, list, nil)
}

// Text asks for a string.
func Text(q Query) (string, error) {
	text, err := List[byte](q)
	text, _, _ = bytes.Cut(text, []byte{0})
	return string(text), err
}

// enumerate asks for a count, and then for that many items.
func enumerate[T any](get func(capacity int, items []T, count *uint32) error) ([]T, error) {
	var count uint32
	if err := get(0, nil, &count); err != nil || count == 0 {
		return nil, err
	}
	if count > largestAnswer {
		return nil, fmt.Errorf("%w: it has %d items", ErrAnswerTooLarge, count)
	}
	items := make([]T, count)
	return items, get(len(items), items, nil)
}
