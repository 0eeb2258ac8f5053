package result

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/clconform/clconform/internal/words"
)

// Roster stands for the cases that a run set out to run on each device, so that a reader can
// tell whether a file still holds them. It does not depend on their order, and shards add up.
type Roster struct {
	Cases int `json:"cases"`
	// Digest stays below 2^48, so that every JSON reader keeps it exact.
	Digest uint64 `json:"digest"`
}

const digestMask = 1<<48 - 1

// Add counts a case in.
func (r *Roster) Add(id string) {
	hash := sha256.Sum256([]byte(id))
	r.join(Roster{1, binary.LittleEndian.Uint64(hash[:])})
}

func (r *Roster) join(more Roster) {
	*r = Roster{r.Cases + more.Cases, (r.Digest + more.Digest) & digestMask}
}

// ErrOtherCases is in the error about results that do not hold the cases of their selection.
var ErrOtherCases = errors.New("the results do not hold the cases of their selection")

// CheckRoster reports whether cases were deleted from a sorted run, or added to it.
// A run without a roster passes.
func (r *Run) CheckRoster() error {
	if r.Roster == nil {
		return nil
	}
	for _, device := range r.Devices {
		var held Roster
		from, to := r.Span(device.Index)
		for i := from; i < to; i++ {
			held.Add(r.Cases[i].ID)
		}
		switch {
		case held.Cases != r.Roster.Cases:
			return fmt.Errorf("%w: device %d has %s, and the run selected %s",
				ErrOtherCases, device.Index, words.Count(held.Cases, "case"), words.Number(r.Roster.Cases))
		case held != *r.Roster:
			return fmt.Errorf("%w: device %d has cases that the run did not select, in place of others", ErrOtherCases, device.Index)
		}
	}
	return nil
}

// checkTests does what can be done without a roster: a run has the rule of each test that it selected.
func (r *Run) checkTests() error {
	for _, device := range r.Devices {
		held := map[string]bool{}
		from, to := r.Span(device.Index)
		for i := from; i < to; i++ {
			held[TestOf(r.Cases[i].ID)] = true
		}
		for _, test := range slices.Sorted(maps.Keys(r.Rules)) {
			if !held[test] {
				return fmt.Errorf("%w: device %d has no case of %.100q", ErrOtherCases, device.Index, test)
			}
		}
	}
	return nil
}
