//go:build !unix

package harness

import "errors"

func back([]byte, Backing) error { return errors.ErrUnsupported }
