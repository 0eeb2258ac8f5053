package runner

import (
	"fmt"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/releases"
)

// AsOf returns the catalogue as a release had it: its cases, which of them were thorough, and their CTS names.
// No version means this one.
func (c *Catalogue) AsOf(version string) (*Catalogue, error) {
	if version == "" || version == releases.Current {
		return c, nil
	}
	release, err := releases.Load(version)
	return &Catalogue{Suites: c.Suites, release: release}, err
}

func releasedCases(release *releases.Release, suite *harness.Suite, test *harness.Test, thorough bool) (planned []Planned) {
	for _, entry := range release.Cases(suite.Name + "/" + test.Name) {
		if entry.Thorough && !thorough {
			continue
		}
		c, err := harness.Find([]*harness.Suite{suite}, entry.ID)
		if err != nil {
			panic(err) // a test of the suites keeps every released ID
		}
		planned = append(planned, Planned{entry.ID, entry.CTS, c})
	}
	return planned
}

func (c *Catalogue) today() *Catalogue { return &Catalogue{Suites: c.Suites} }

func (c *Catalogue) cameLater(typed string) error {
	return fmt.Errorf("%.200q matches no case of release %s, only newer ones, which --as-of leaves out", typed, c.release.Version)
}
