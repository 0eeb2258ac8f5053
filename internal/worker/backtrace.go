package worker

import (
	"fmt"
	"os"
	"strings"

	"github.com/clconform/clconform/internal/symbols"
)

// backtrace names the frames of a crash, down to where clconform called the driver.
func (t *trap) backtrace(memoryMap []byte) (frames []string) {
	const mostShown = 16
	if t.signal == 0 {
		return nil
	}
	// The first frame is the return from a signal. A driver's own handler that passes the signal on leaves another.
	addresses := []uint64{t.pc}
	for i, address := range t.frames[1:] {
		switch {
		case address == 0 || address == t.frames[0]:
		case t.frames[i] == t.frames[0]:
			addresses = []uint64{address}
		default:
			addresses = append(addresses, address-1) // a return address, so the call is just before it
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
