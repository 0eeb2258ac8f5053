//go:build !(linux && amd64)

package worker

import "os"

func trapCrashes(*trap, *os.File) {}
