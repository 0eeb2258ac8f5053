package result

import (
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
)

// Shard is the K-th of N parts of a run, counted from 1.
type Shard struct{ K, N int }

// ParseShard reads "K/N".
func ParseShard(text string) (Shard, error) {
	left, right, _ := strings.Cut(text, "/")
	k, errK := strconv.Atoi(strings.TrimSpace(left))
	n, errN := strconv.Atoi(strings.TrimSpace(right))
	if errK != nil || errN != nil || k < 1 || k > n {
		return Shard{}, fmt.Errorf("shard %q is not K/N with 1 <= K <= N", text)
	}
	return Shard{k, n}, nil
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.K, s.N) }

// Has reports whether a case belongs to the shard. It depends on the ID alone.
func (s Shard) Has(id string) bool {
	return s.N == 1 || uint64(crc32.ChecksumIEEE([]byte(id)))%uint64(s.N) == uint64(s.K-1)
}
