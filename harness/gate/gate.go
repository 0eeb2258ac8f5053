// Package gate judges results against baselines, flakes and skips files, and against each other.
package gate

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/clconform/clconform/harness/result"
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
	Update                   bool // the baseline is about to be written, so it need not exist
}

// Gate holds what is expected of each device. It is safe for concurrent use, except for Update.
type Gate struct {
	options   Options
	catalogue Catalogue
	devices   map[int]*expectations
}

type expectations struct {
	baseline      *baseline
	flakes, skips expressions
	strict        bool
}

// CheckFiles reads the files that are the same for every device, to refuse a bad one early.
func (o Options) CheckFiles() error {
	shared := func(paths []string) (kept []string) {
		for _, path := range paths {
			if !strings.Contains(path, DevicePlaceholder) {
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
	g := &Gate{options, catalogue, map[int]*expectations{}}
	for _, device := range devices {
		paths := func(templates []string) (paths []string) {
			for _, template := range templates {
				paths = append(paths, PathFor(template, device))
			}
			return paths
		}
		var files []*baselineFile
		for _, path := range paths(options.Baselines) {
			file, err := readBaseline(path)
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
		flakes, errFlakes := readExpressions(paths(options.Flakes))
		skips, errSkips := readExpressions(paths(options.Skips))
		if err := errors.Join(errFlakes, errSkips); err != nil {
			return nil, err
		}
		g.devices[device.Index] = &expectations{newBaseline(files, catalogue), flakes, skips, options.Strict}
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

// Unexpected reports whether a case is a failure, crash or timeout that nothing excuses.
func (g *Gate) Unexpected(c result.Case) bool { return c.Status.Broken() && g.outcome(&c).Regression() }

// Surprising reports whether running a case again could show it to be a flake.
func (g *Gate) Surprising(c result.Case) bool {
	outcome := g.outcome(&c)
	return outcome.Regression() || outcome == Improvement || outcome == KnownFlake && c.Status.Broken() && !flaked(&c)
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
	case flaked(c) && e.flakes.has(c.ID):
		return KnownFlake
	case flaked(c):
		return Flake
	case c.Status == result.Pass && m.exact != nil:
		if e.flakes.has(c.ID) {
			return KnownFlake
		}
		return Improvement
	case c.Status == result.Pass:
		return Pass
	case c.Status == result.Skip && e.strict && !m.allows(result.Skip):
		return UnlistedSkip
	case c.Status.Broken() && m.allows(c.Status), behindTimeouts(c) && m.allows(result.Timeout):
		return ExpectedFail
	case c.Status.Broken() && len(c.Retries) == 0 && e.flakes.has(c.ID):
		// The file vouches for the pass. A case that was retried has to show one itself.
		return KnownFlake
	}
	return unexcused[c.Status]
}
