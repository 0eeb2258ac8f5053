// Package gate judges results against baselines, flakes and skips files, and against each other.
package gate

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/outfile"
	"github.com/clconform/clconform/internal/words"
)

// DevicePlaceholder stands for a device's slug in a path.
const DevicePlaceholder = "{device}"

// PathFor fills in the placeholder of a path.
func PathFor(path string, device result.Device) string {
	return strings.ReplaceAll(path, DevicePlaceholder, device.Slug)
}

// Options are the gate flags.
type Options struct {
	Baselines, Flakes, Skips []string // paths, which may hold DevicePlaceholder
	Strict                   bool
	FailOn                   result.Severity // the mildest that fails the gate; DefaultFailOn if empty
	// Only, if it is set, picks the cases to judge. Their bugs stay those of the whole run.
	Only   func(*result.Case) bool
	Update bool // the baseline is about to be written, so it need not exist
}

// Gate holds what is expected of each device. It is safe for concurrent use, except for Update.
type Gate struct {
	options   Options
	catalogue Catalogue
	source    *source
	devices   map[int]*expectations
}

type expectations struct {
	baseline      *baseline
	flakes, skips *expressions
	strict        bool
	bar           bar
}

// CheckFiles reads the files that are the same for every device, to refuse a bad one early.
// It leaves pipes alone, which can be read only once.
func (o Options) CheckFiles() error {
	shared := func(paths []string) (kept []string) {
		for _, path := range paths {
			if !strings.Contains(path, DevicePlaceholder) && !outfile.IsStream(path) {
				kept = append(kept, path)
			}
		}
		return kept
	}
	o.Baselines, o.Flakes, o.Skips = shared(o.Baselines), shared(o.Flakes), shared(o.Skips)
	_, err := Load(o, []result.Device{{}}, Catalogue{})
	return err
}

// Load reads the gate files of each device. An error names the file, the line and the cause.
func Load(options Options, devices []result.Device, catalogue Catalogue) (*Gate, error) {
	return load(options, devices, catalogue, newSource())
}

func load(options Options, devices []result.Device, catalogue Catalogue, source *source) (*Gate, error) {
	g := &Gate{options, catalogue, source, map[int]*expectations{}}
	for _, device := range devices {
		paths := func(templates []string) (paths []string) {
			for _, template := range templates {
				paths = append(paths, PathFor(template, device))
			}
			return paths
		}
		var files []*baselineFile
		for _, path := range paths(options.Baselines) {
			file, err := readBaseline(source, path)
			if errors.Is(err, fs.ErrNotExist) {
				if err = fmt.Errorf("%w; --update-baseline creates a baseline", err); options.Update {
					err = nil
				}
			}
			if err != nil {
				return nil, err
			}
			files = append(files, file)
		}
		flakes, errFlakes := readExpressions(source, paths(options.Flakes))
		skips, errSkips := readExpressions(source, paths(options.Skips))
		if err := errors.Join(errFlakes, errSkips); err != nil {
			return nil, err
		}
		if len(flakes.all) > 0 && catalogue.Matching != nil {
			if e, found := flakes.matchingAll(catalogue.Matching("*", false)); found {
				return nil, fmt.Errorf(`%s: "%s" matches every case, so it would excuse any failure`, e.Place, words.Clip(words.Line(e.Text), 200))
			}
		}
		g.devices[device.Index] = &expectations{newBaseline(files, catalogue), flakes, skips, options.Strict, barAt(options.FailOn)}
	}
	return g, nil
}

// Skipped reports whether a skips file lists a case, and says where.
func (g *Gate) Skipped(device int, id string) (reason string, skipped bool) {
	place, skipped := g.devices[device].skips.find(id)
	if !skipped {
		return "", false
	}
	return "listed in the skips file " + place.String(), true
}

// Listed reports whether a baseline or a flakes file says that a case, which need not have run, may break.
func (g *Gate) Listed(c result.Case) bool {
	e := g.devices[c.Device]
	return e.baseline.match(&c).listsBreakage() || e.flakes.has(c.ID)
}

// Unexpected reports whether a case is a failure, crash or timeout that nothing excuses.
func (g *Gate) Unexpected(c result.Case) bool { return c.Status.Broken() && g.outcome(&c).Regression() }

// Surprising reports whether running a case again could show it to be a flake.
func (g *Gate) Surprising(c result.Case) bool {
	outcome := g.outcome(&c)
	return outcome.Regression() || outcome == Improvement || outcome == KnownFlake && c.Status.Broken() && !c.Flaked()
}

func (g *Gate) outcome(c *result.Case) Outcome {
	e := g.devices[c.Device]
	return e.outcome(c, e.baseline.match(c))
}

// outcome judges a case as far as that can be done without the other results.
func (e *expectations) outcome(c *result.Case, m match) Outcome {
	switch {
	case c.Status == result.Skip && c.Reason == result.UserSkip, e.skips.has(c.ID):
		return Skip
	case leftOut(c) && m.listsBreakage():
		return Skip
	case leftOut(c): // it is judged by another baseline than it ran with
		return NotRun
	case e.bar.tolerates(c):
		return ExpectedFail
	case c.Flaked() && e.flakes.has(c.ID):
		return KnownFlake
	case c.Flaked():
		return Flake
	case c.Status == result.Pass && m.exact != nil && !e.bar.ignores(m.exact):
		if e.flakes.has(c.ID) {
			return KnownFlake
		}
		return Improvement
	case c.Status == result.Pass:
		return Pass
	case c.Status == result.Skip && e.strict && !m.lists(result.Skip) && (m.exact == nil || !e.bar.ignores(m.exact)):
		return UnlistedSkip
	case c.Status.Broken() && m.expects(c), behindTimeouts(c) && m.lists(result.Timeout):
		return ExpectedFail
	case c.Status.Broken() && len(c.Retries) == 0 && len(c.After) == 0 && e.flakes.has(c.ID):
		// The file vouches for the pass. A case that was retried has to show one itself.
		return KnownFlake
	}
	return unexcused[c.Status]
}
