package result

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func split(run *Run, n int) (parts []Part) {
	for k := 1; k <= n; k++ {
		shard, part := Shard{k, n}, *run
		part.Selection.Shard, part.Devices = shard.String(), slices.Clone(run.Devices)
		part.Cases = slices.DeleteFunc(slices.Clone(run.Cases), func(c Case) bool { return !shard.Has(c.ID) })
		if run.Roster != nil {
			part.Roster = new(Roster)
			for _, c := range part.Cases {
				if c.Device == run.Devices[0].Index {
					part.Roster.Add(c.ID)
				}
			}
		}
		parts = append(parts, Part{fmt.Sprintf("%d.json", k), &part})
	}
	return parts
}

func TestMergedShardsEqualTheRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		run := anyRun(t)
		parts := split(run, rapid.IntRange(1, 9).Draw(t, "n"))
		for _, part := range parts[1:] { // another machine may number its devices otherwise
			for i := range part.Devices {
				part.Devices[i].Index = 9 - part.Devices[i].Index
			}
			for i := range part.Cases {
				part.Cases[i].Device = 9 - part.Cases[i].Device
			}
		}
		if merged, err := Merge(rapid.Permutation(parts).Draw(t, "order")); err != nil || !reflect.DeepEqual(merged, run) {
			t.Fatalf("got %+v, %v\nwant %+v", merged, err, run)
		}
	})
}

func TestMergeRefusesAForeignShard(t *testing.T) {
	run, _ := readText(t.TempDir(), sample)
	for want, spoil := range map[string]func(*Run){
		"the seed is 0 in one and 5":   func(r *Run) { r.Seed = 5 },
		"the selection is":             func(r *Run) { r.Selection.Thorough = true },
		"the version of clconform":     func(r *Run) { r.Version = "9" },
		"the driver is":                func(r *Run) { r.Devices[0].Driver = "2.0" },
		"the devices are":              func(r *Run) { r.Devices = append(r.Devices, Device{Index: 1, Slug: "cpu"}) },
		"the number of shards differs": func(r *Run) { r.Selection.Shard = "3/4" },
		"shard 2/3 is repeated":        func(r *Run) { r.Selection.Shard = "2/3" },
		"case a/":                      func(r *Run) { r.Cases = run.Cases },
	} {
		parts := split(run, 3)
		spoil(parts[2].Run)
		if _, err := Merge(parts); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "3.json") {
			t.Errorf("got %v, want 3.json and %q", err, want)
		}
	}
}

func TestMergeOfAnUnfinishedRun(t *testing.T) {
	run, _ := readText(t.TempDir(), sample)
	parts := split(run, 4)
	if _, err := Merge(parts[1:3]); !errors.Is(err, ErrMissingShard) || !strings.HasSuffix(err.Error(), "missing: 1/4, 4/4") {
		t.Errorf("two shards of four gave %v", err)
	}
	parts[2].Complete = false
	if merged, err := Merge(parts); err != nil || merged.Complete {
		t.Errorf("an interrupted shard gave %+v, %v", merged, err)
	}
}

func TestMergeNoticesAnyCaseThatIsDeletedOrReplaced(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := split(anyRun(t), rapid.IntRange(1, 3).Draw(t, "n"))
		part := parts[slices.IndexFunc(parts, func(p Part) bool { return len(p.Cases) > 0 })]
		if i := rapid.IntRange(0, len(part.Cases)-1).Draw(t, "case"); rapid.Bool().Draw(t, "delete") {
			part.Cases = slices.Delete(part.Cases, i, i+1)
		} else {
			part.Cases[i].ID = "z/foreign"
		}
		if _, err := Merge(parts); !errors.Is(err, ErrOtherCases) || !strings.Contains(err.Error(), part.Name) {
			t.Fatalf("got %v", err)
		}
	})
}

func TestMergeWithoutARosterNoticesAMissingTest(t *testing.T) {
	run, _ := readText(t.TempDir(), strings.Replace(sample, `"cases"`, `"rules": {"a/b": {}, "a/gone": {}}, "cases"`, 1))
	if _, err := Merge([]Part{{"old.json", run}}); !errors.Is(err, ErrOtherCases) {
		t.Errorf("got %v", err)
	}
}
