package result

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"
)

func TestParseShardRefusesWhatIsNoShard(t *testing.T) {
	for _, text := range []string{"", "1", "0/2", "3/2", "1/0", "-1/2", "1/2/3", "a/b", "1/99999999999999999999"} {
		if shard, err := ParseShard(text); err == nil {
			t.Errorf("%q reads as %v", text, shard)
		}
	}
}

func TestACaseIsInExactlyOneShard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		id, n := anyID.Draw(t, "id"), rapid.IntRange(1, 50).Draw(t, "n")
		owners := 0
		for k := 1; k <= n; k++ {
			if (Shard{k, n}).Has(id) {
				owners++
			}
		}
		if owners != 1 {
			t.Fatalf("%s is in %d of %d shards", id, owners, n)
		}
	})
}

func TestShardsAreAboutEqual(t *testing.T) {
	const cases = 20_000
	for _, n := range []int{2, 3, 8, 16} {
		size := 0
		for i := range cases {
			if (Shard{n, n}).Has(fmt.Sprintf("buffers/test%d/size=%d", i/100, i%100)) {
				size++
			}
		}
		if fair := cases / n; size < fair*9/10 || size > fair*11/10 {
			t.Errorf("shard %d/%d has %d of %d cases", n, n, size, cases)
		}
	}
}
