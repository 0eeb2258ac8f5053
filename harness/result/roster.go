package result

import (
	"crypto/sha256"
	"encoding/binary"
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
