package worker

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/clconform/clconform/internal/symbols"
)

// backtrace names the frames of a crash, down to where clconform called the driver.
func (t *trap) backtrace(memoryMap []byte) (frames []string) {
	const mostShown = 16
	if t.signal == 0 {
		return nil
	}
	addresses := []uint64{t.pc}
	if at := slices.Index(t.frames[:], t.pc); at >= 0 {
		for _, returnAddress := range t.frames[at+1:] {
			if returnAddress != 0 {
				addresses = append(addresses, returnAddress-1) // within the call
			}
		}
	}
	self, _ := os.Executable()
	for _, address := range addresses[:min(len(addresses), mostShown)] {
		path, offset := mappedAt(string(memoryMap), address)
		switch path {
		case self:
			return frames
		case "":
			frames = append(frames, fmt.Sprintf("%#x, which is in no library", address))
		default:
			frames = append(frames, symbols.Describe(path, offset))
		}
	}
	return frames
}

// mappedAt looks an address up in the text of /proc/PID/maps.
func mappedAt(memoryMap string, address uint64) (path string, fileOffset uint64) {
	for line := range strings.Lines(memoryMap) {
		var start, end, offset uint64
		var permissions string
		if _, err := fmt.Sscanf(line, "%x-%x %s %x", &start, &end, &permissions, &offset); err != nil || address < start || address >= end {
			continue
		}
		if at := strings.IndexByte(line, '/'); at >= 0 {
			return strings.TrimSuffix(line[at:], "\n"), offset + address - start
		}
	}
	return "", 0
}
