package gate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/clconform/clconform/harness/devices"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/words"
)

// Header is a comment by which a baseline says what device it is for: "# device: SELECTOR".
type Header struct {
	Place
	Selector string
}

var headerLine = regexp.MustCompile(`^\s*"?#\s*(?i:device)\s*:\s*(.*?)[\s",]*$`)

// foreignHeader returns a file's first header if none of them selects the device.
// A comment that only looks like a header, and holds no selector, stays a comment.
func (f *baselineFile) foreignHeader(device result.Device) (first Header, foreign bool) {
	for i, line := range f.lines {
		if !strings.Contains(line, ":") {
			continue
		}
		parts := headerLine.FindStringSubmatch(line)
		if parts == nil {
			continue
		}
		switch selects, err := devices.ParseSelector(parts[1]); {
		case err != nil:
		case selects(device):
			return Header{}, false
		case !foreign:
			first, foreign = Header{Place{f.path, i + 1}, parts[1]}, true
		}
	}
	return first, foreign
}

// headerFor names the platform and the kind of device. It leaves out the driver's version and the
// device's name, which change while a baseline is in use. It returns "" if there is nothing to name.
func headerFor(device result.Device) string {
	var conditions []string
	notInSelector := func(r rune) bool { return r < ' ' || r > '~' || r == ',' || r == '"' }
	if parts := strings.FieldsFunc(device.Platform, notInSelector); len(parts) > 0 && strings.TrimSpace(parts[0]) != "" {
		conditions = append(conditions, "platform~"+strings.TrimSuffix(words.Clip(strings.TrimSpace(parts[0]), 100), "..."))
	}
	for _, kind := range []string{"cpu", "gpu", "accelerator", "custom"} {
		if slices.Contains(device.Types, kind) {
			conditions = append(conditions, "type="+kind)
			break
		}
	}
	if conditions == nil {
		return ""
	}
	return fmt.Sprint("# device: ", strings.Join(conditions, ","))
}
