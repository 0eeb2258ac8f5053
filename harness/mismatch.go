package harness

import "fmt"

// Mismatch fails the case because got, a few bytes of host or mapped memory, is not want.
// It is for a check that can place the difference better than [T.Compare] does.
func (t *T) Mismatch(got, want []byte, format string, args ...any) {
	panic(mismatch(got, want, fmt.Sprintf(format, args...)))
}

// Misplaced is [T.Mismatch] for data that never arrived. The driver may have written it over
// memory of its own, so the worker runs no other case.
func (t *T) Misplaced(got, want []byte, format string, args ...any) {
	s := mismatch(got, want, fmt.Sprintf(format, args...))
	s.damaging = true
	panic(s)
}

func mismatch(got, want []byte, found string) *stop {
	return failure(WantBytes{got, want}, withoutDigits(found), found)
}
