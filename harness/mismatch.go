package harness

import "fmt"

// Mismatch fails the case because got, a few bytes of host or mapped memory, is not want.
// It is for a check that can place the difference better than [T.Compare] does.
func (t *T) Mismatch(got, want []byte, format string, args ...any) {
	found := fmt.Sprintf(format, args...)
	panic(failure(WantBytes{got, want}, withoutDigits(found), found))
}
