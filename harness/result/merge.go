package result

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/clconform/clconform/internal/words"
)

// ErrMissingShard is in the error of a merge whose parts agree, but are not all there.
var ErrMissingShard = errors.New("the merge is incomplete")

// Part is the results of one shard, with the name that errors give it.
type Part struct {
	Name string
	*Run
}

func (p Part) shard() Shard {
	shard, _ := p.Selection.ParsedShard() // ReadFile has checked it
	return shard
}

func (p Part) String() string { return fmt.Sprintf("%s (shard %s)", p.Name, p.shard()) }

// Merge joins every shard of one run. It refuses a missing, repeated or foreign shard by name,
// and one whose cases are not those that it selected.
func Merge(parts []Part) (*Run, error) {
	parts = slices.Clone(parts)
	slices.SortStableFunc(parts, func(a, b Part) int { return cmp.Compare(a.shard().K, b.shard().K) })
	first, total := parts[0], 0
	for i, part := range parts {
		if what := first.difference(part); what != "" {
			return nil, fmt.Errorf("%s and %s are not shards of one run: %s", first, part, what)
		}
		if i > 0 && part.shard() == parts[i-1].shard() {
			return nil, fmt.Errorf("shard %s is repeated: it is both %s and %s", part.shard(), parts[i-1].Name, part.Name)
		}
		total += len(part.Cases)
	}
	if err := refuseGaps(parts); err != nil {
		return nil, err
	}

	merged := *first.Run
	merged.Selection.Shard = Shard{1, 1}.String()
	merged.Seconds, merged.Timing, merged.Rules, merged.Cases = 0, Timing{}, map[string]Rule{}, make([]Case, 0, total)
	merged.Roster = joinRosters(parts)
	for _, part := range parts {
		merged.Complete = merged.Complete && part.Complete
		merged.Seconds += part.Seconds
		merged.Timing.add(part.Timing)
		maps.Copy(merged.Rules, part.Rules)
		pairs := PairDevices(part.Devices, first.Devices)
		for _, c := range part.Cases {
			c.Device = pairs[c.Device].Index
			merged.Cases = append(merged.Cases, c)
		}
	}
	merged.Sort()
	for i := 1; i < total; i++ {
		if compareCases(merged.Cases[i-1], merged.Cases[i]) == 0 {
			return nil, repeatedCase(parts, merged.Cases[i].ID)
		}
	}
	for _, part := range parts {
		part.Sort()
		err := part.CheckRoster()
		if part.Roster == nil {
			err = part.checkTests()
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", part, err)
		}
	}
	return &merged, nil
}

// joinRosters returns nil unless every part has one.
func joinRosters(parts []Part) *Roster {
	var whole Roster
	for _, part := range parts {
		if part.Roster == nil {
			return nil
		}
		whole.join(*part.Roster)
	}
	return &whole
}

// PairDevices finds, by the index of a device of one run, the same device in another:
// the one with its slug, or the only one when both runs have only one.
func PairDevices(these, those []Device) map[int]Device {
	pairs := map[int]Device{}
	for _, this := range these {
		for _, that := range those {
			if this.Slug == that.Slug || len(these) == 1 && len(those) == 1 {
				pairs[this.Index] = that
			}
		}
	}
	return pairs
}

// difference says why two parts cannot be of the same run, or returns "".
func (p Part) difference(q Part) string {
	set := func(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }
	selection := func(s Selection) string {
		return fmt.Sprintf("patterns %q, suites %q, thorough %t", set(s.Patterns), set(s.Suites), s.Thorough)
	}
	driver := func(d Device) string { return fmt.Sprintf("%q %q (OpenCL %q)", d.Platform, d.Driver, d.Version) }
	slugs := func(devices []Device) (list []string) {
		for _, device := range devices {
			list = append(list, device.Slug)
		}
		return list
	}
	switch {
	case p.shard().N != q.shard().N:
		return "the number of shards differs"
	case p.Seed != q.Seed:
		return fmt.Sprintf("the seed is %d in one and %d in the other", p.Seed, q.Seed)
	case p.Version != q.Version:
		return fmt.Sprintf("the version of clconform is %q in one and %q in the other", p.Version, q.Version)
	case p.Selection.AsOf != q.Selection.AsOf:
		return fmt.Sprintf("--as-of is %.100q in one and %.100q in the other", p.Selection.AsOf, q.Selection.AsOf)
	case selection(p.Selection) != selection(q.Selection):
		return fmt.Sprintf("the selection is %s in one and %s in the other", selection(p.Selection), selection(q.Selection))
	case !slices.Equal(p.Selection.Cases, q.Selection.Cases):
		return "the selection is another list of --cases in each"
	}
	pairs := PairDevices(p.Devices, q.Devices)
	if len(pairs) != len(p.Devices) || len(pairs) != len(q.Devices) {
		return fmt.Sprintf("the devices are %v in one and %v in the other", slugs(p.Devices), slugs(q.Devices))
	}
	for _, device := range p.Devices {
		if this, that := driver(device), driver(pairs[device.Index]); this != that {
			return fmt.Sprintf("the driver is %s in one and %s in the other", this, that)
		}
	}
	return ""
}

func refuseGaps(sorted []Part) error {
	const mostNamed = 20
	n := sorted[0].shard().N
	absent := n - len(sorted)
	if absent == 0 {
		return nil
	}
	var names []string
	for k := 1; len(names) < min(absent, mostNamed); k++ {
		if len(sorted) > 0 && sorted[0].shard().K == k {
			sorted = sorted[1:]
		} else {
			names = append(names, Shard{k, n}.String())
		}
	}
	if absent > mostNamed {
		names = append(names, "...")
	}
	return fmt.Errorf("%w: %s missing: %s", ErrMissingShard, words.Count(absent, "shard"), strings.Join(names, ", "))
}

func repeatedCase(parts []Part, id string) error {
	var names []string
	for _, part := range parts {
		if slices.ContainsFunc(part.Cases, func(c Case) bool { return c.ID == id }) {
			names = append(names, part.String())
		}
	}
	return fmt.Errorf("case %s is repeated: it is in %s", id, strings.Join(names, " and "))
}
