//go:build !linux

package worker

import "os"

func newFlightFile() (*os.File, error) {
	file, err := os.CreateTemp("", "clconform-")
	if err == nil {
		os.Remove(file.Name()) // Windows refuses this until the file is closed
	}
	return file, err
}

func closeFlightFile(file *os.File) {
	file.Close()
	os.Remove(file.Name())
}

func isFull(string) bool                { return false }
func addressSpaceLimit() (uint64, bool) { return 0, false }
func limitedAddressSpace() uint64       { return 0 }

// AdoptOrphans does nothing here: only Linux hands a process its descendants.
func AdoptOrphans() (killThem func()) { return func() {} }
