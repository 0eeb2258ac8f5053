package trace

import (
	"cmp"
	"fmt"
	"strings"
	"unsafe"

	"github.com/clconform/clconform/cl"
)

// texts writes an array of strings. One that is not in host memory ends in NUL.
func (n *names) texts(list cl.Texts) string {
	items := make([]string, len(list))
	for i, text := range list {
		address, inHost := n.address(cl.Pointer(unsafe.Pointer(text)), false)
		switch {
		case text == nil:
			items[i] = "NULL"
		case inHost:
			items[i] = "(char *)" + address
		default:
			length := 0
			for *(*byte)(unsafe.Add(unsafe.Pointer(text), length)) != 0 {
				length++
			}
			items[i] = stringLiteral(unsafe.Slice(text, length+1))
		}
	}
	return "(const char *[]){" + strings.Join(items, ", ") + "}"
}

// reportedLengths passes the lengths of binaries on from the query that gave them, as those of another run may differ.
func (n *names) reportedLengths(lengths []int) string {
	items := make([]string, len(lengths))
	for i, length := range lengths {
		if items[i] = fmt.Sprint(length); length > 0 {
			items[i] = cmp.Or(n.source(length).expression, items[i])
		}
	}
	return "(size_t[]){" + strings.Join(items, ", ") + "}"
}
