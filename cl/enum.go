package cl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Enum is the named values of one C enumeration or bit-field.
type Enum struct {
	CType     string
	Bitfield  bool
	Constants []Constant
}

// Constant is one named value of the Khronos registry.
type Constant struct {
	Name  string
	Value int64
}

// Name spells a value as a C expression: a name, names joined by "|", or a number.
func (e *Enum) Name(value int64) string {
	for _, c := range e.Constants {
		if c.Value == value {
			return c.Name
		}
	}
	if !e.Bitfield && value < 0x1000 || value == 0 {
		return strconv.FormatInt(value, 10)
	}
	var parts []string
	for _, c := range e.Constants {
		if e.Bitfield && value&c.Value == c.Value {
			parts = append(parts, c.Name)
			value &^= c.Value
		}
	}
	if value != 0 {
		parts = append(parts, fmt.Sprintf("%#x", uint64(value)))
	}
	return strings.Join(parts, "|")
}

// Parse is the inverse of Name.
func (e *Enum) Parse(text string) (int64, error) {
	var value int64
	for part := range strings.SplitSeq(text, "|") {
		if i := slices.IndexFunc(e.Constants, func(c Constant) bool { return c.Name == part }); i >= 0 {
			value |= e.Constants[i].Value
		} else if bits, err := strconv.ParseUint(part, 0, 64); err == nil {
			value |= int64(bits)
		} else if number, err := strconv.ParseInt(part, 10, 64); err == nil {
			value |= number
		} else {
			return 0, fmt.Errorf("%q is no value of %s", part, e.CType)
		}
	}
	return value, nil
}

// Outcomes that are not codes of OpenCL.
const (
	// ErrNotStored means that the driver left errcode_ret as it was.
	ErrNotStored Error = 0x7ead7ead
	// ErrNullResult means that a call returned NULL, and no error code to go with it.
	ErrNullResult Error = ErrNotStored + 1
	// ErrNoSuchFunction means that the library lacks the function.
	ErrNoSuchFunction Error = ErrNotStored + 2
	// ErrNoSuchExtension means that the device does not list the extension, or that it is not bound.
	ErrNoSuchExtension Error = ErrNotStored + 3
	// ErrUnknownRevision means that the signatures of the device's revision of an extension are not known.
	ErrUnknownRevision Error = ErrNotStored + 4
)

func (v Error) Error() string {
	switch v {
	case ErrNotStored:
		return "nothing in errcode_ret"
	case ErrNullResult:
		return "NULL without an error code"
	case ErrNoSuchFunction:
		return "no such function"
	case ErrNoSuchExtension:
		return "no such extension"
	case ErrUnknownRevision:
		return "an unknown revision of the extension"
	}
	return v.String()
}
