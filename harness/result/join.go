package result

import (
	"maps"
	"slices"
)

// Origin is where a device of a joined run comes from.
type Origin struct {
	File      string
	Index     int // the device's own, in that file
	Seed      uint64
	Selection Selection
}

// Join puts unrelated runs side by side, to compare them. It numbers their devices in one series.
func Join(parts []Part) *Run {
	if len(parts) == 1 {
		return parts[0].Run
	}
	joined := &Run{
		Schema: Schema, Version: parts[0].Version, Seed: parts[0].Seed, Complete: true,
		Rules: map[string]Rule{}, Origins: map[int]Origin{},
	}
	total := 0
	for _, part := range parts {
		total += len(part.Cases)
	}
	joined.Cases = slices.Grow(joined.Cases, total)
	for _, part := range parts {
		part.Sort()
		joined.Complete = joined.Complete && part.Complete && part.CheckRoster() == nil
		joined.Selection.Thorough = joined.Selection.Thorough || part.Selection.Thorough
		joined.Seconds += part.Seconds
		maps.Copy(joined.Rules, part.Rules)
		for _, device := range part.Devices {
			index := len(joined.Devices)
			from, to := part.Span(device.Index)
			for _, c := range part.Cases[from:to] {
				c.Device = index
				joined.Cases = append(joined.Cases, c)
			}
			joined.Origins[index] = Origin{part.Name, device.Index, part.Seed, part.Selection}
			device.Index = index
			joined.Devices = append(joined.Devices, device)
		}
	}
	return joined
}

// Filter returns a run with only some of the cases. It passes [Run.CheckRoster] if the whole does.
func (r *Run) Filter(keep func(*Case) bool) *Run {
	part := *r
	part.Cases, part.Rules = nil, map[string]Rule{}
	roster := new(Roster)
	for i := range r.Cases {
		if c := &r.Cases[i]; keep(c) {
			part.Cases = append(part.Cases, *c)
			if rule, found := r.Rules[TestOf(c.ID)]; found {
				part.Rules[TestOf(c.ID)] = rule
			}
			if c.Device == r.Devices[0].Index {
				roster.Add(c.ID)
			}
		}
	}
	if r.Roster != nil && r.CheckRoster() == nil {
		part.Roster = roster
	}
	return &part
}
