//go:build reference

package e2e

import "testing"

func TestReferenceDriverMatchesItsBaseline(t *testing.T) { gateOn(t, "reference", "pocl7", "1/1") }
