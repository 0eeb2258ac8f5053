package devices

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/suggest"
)

var textKeys = map[string]func(result.Device) []string{
	"platform":  func(d result.Device) []string { return []string{d.Platform} },
	"name":      func(d result.Device) []string { return []string{d.Name} },
	"slug":      func(d result.Device) []string { return []string{d.Slug} },
	"vendor":    func(d result.Device) []string { return []string{d.Vendor} },
	"driver":    func(d result.Device) []string { return []string{d.Driver} },
	"version":   func(d result.Device) []string { return []string{d.Version} },
	"type":      func(d result.Device) []string { return d.Types },
	"extension": func(d result.Device) []string { return d.Extensions },
}

var numberKeys = map[string]func(result.Device) float64{
	"index":         func(d result.Device) float64 { return float64(d.Index) },
	"local_mem":     func(d result.Device) float64 { return float64(d.LocalMem) },
	"global_mem":    func(d result.Device) float64 { return float64(d.GlobalMem) },
	"max_alloc":     func(d result.Device) float64 { return float64(d.MaxAlloc) },
	"compute_units": func(d result.Device) float64 { return float64(d.ComputeUnits) },
	"version": func(d result.Device) float64 {
		version, _ := strconv.ParseFloat(d.Version, 64)
		return version
	},
}

// signs says which results of cmp.Compare satisfy each operator.
var signs = map[string][]int{"=": {0}, "!=": {-1, 1}, "<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}}

var (
	condition = regexp.MustCompile(`^(\w+)\s*(!=|<=|>=|=|<|>|~)\s*(.+)$`)
	index     = regexp.MustCompile(`^\d+$`)
	types     = []string{"cpu", "gpu", "accelerator", "custom"}
)

// ParseSelector reads the value of --device: an index, a type, or conditions joined by commas.
func ParseSelector(text string) (Predicate, error) {
	var all []Predicate
	for part := range strings.SplitSeq(strings.ToLower(text), ",") {
		holds, err := parseCondition(strings.TrimSpace(part))
		if err != nil {
			return nil, fmt.Errorf("device selector %q: %w", text, err)
		}
		all = append(all, holds)
	}
	return func(d result.Device) bool {
		return !slices.ContainsFunc(all, func(holds Predicate) bool { return !holds(d) })
	}, nil
}

func parseCondition(text string) (Predicate, error) {
	if index.MatchString(text) {
		text = "index=" + text
	} else if slices.Contains(types, text) {
		text = "type=" + text
	}
	parts := condition.FindStringSubmatch(text)
	if parts == nil {
		return nil, fmt.Errorf("%q is not an index, a type or a condition such as vendor~amd%s", text, suggest.Hint(text, types))
	}
	key, operator, value := parts[1], parts[2], parts[3]
	number, texts := numberKeys[key], textKeys[key]
	switch {
	case number != nil && operator != "~":
		limit, err := parseNumber(value)
		if err != nil {
			return nil, fmt.Errorf("%q is not a number or a size such as 32KiB", value)
		}
		return func(d result.Device) bool { return slices.Contains(signs[operator], cmp.Compare(number(d), limit)) }, nil
	case texts != nil && (operator == "=" || operator == "!=" || operator == "~"):
		matches := func(text string) bool {
			text = strings.ToLower(text)
			return text == value || operator == "~" && strings.Contains(text, value)
		}
		return func(d result.Device) bool { return slices.ContainsFunc(texts(d), matches) != (operator == "!=") }, nil
	case number != nil || texts != nil:
		return nil, fmt.Errorf("%s cannot be compared with %s", key, operator)
	}
	keys := slices.AppendSeq(slices.Collect(maps.Keys(textKeys)), maps.Keys(numberKeys))
	return nil, unknownKey(key, keys)
}

func parseNumber(text string) (float64, error) {
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		return number, nil
	}
	size, err := humanize.ParseBytes(text)
	return float64(size), err
}

// ParseKey reads the value of --best.
func ParseKey(key string) (Comparator, error) {
	key = strings.ToLower(strings.TrimSpace(key))
	number := numberKeys[key]
	if number == nil {
		return nil, fmt.Errorf("--best: %w", unknownKey(key, slices.Collect(maps.Keys(numberKeys))))
	}
	return func(a, b result.Device) int { return cmp.Compare(number(a), number(b)) }, nil
}

func unknownKey(key string, keys []string) error {
	slices.Sort(keys)
	return fmt.Errorf("%q is not one of the keys (%s)%s", key, strings.Join(slices.Compact(keys), ", "), suggest.Hint(key, keys))
}
