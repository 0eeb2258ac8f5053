package reports

import (
	"cmp"
	"slices"
	"strings"
)

// scalarTypes are the values of the "type" axis without their widths.
var scalarTypes = []string{"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double", "struct"}

// splitType splits "int4" into "int" and "4". It returns "" for what is no element type.
func splitType(value string) (scalar, width string) {
	scalar = strings.TrimRight(value, "0123456789")
	if !slices.Contains(scalarTypes, scalar) {
		return "", ""
	}
	return scalar, cmp.Or(value[len(scalar):], "1")
}
