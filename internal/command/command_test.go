package command

import (
	"os"
	"strings"
	"testing"

	"github.com/clconform/clconform/cl"
)

// A wrong field would silently keep a command out of tests, or give it the wrong ones.
func TestEachCommandAgreesWithItsFunction(t *testing.T) {
	named := map[string]bool{}
	for _, c := range All() {
		f := cl.Lookup(c.Call)
		if named[c.Name] || f == nil || !f.Enqueues {
			t.Fatalf("the name %s is taken, or %s enqueues nothing", c.Name, c.Call)
		}
		named[c.Name] = true
		takes := func(prefix string) (found bool) {
			for _, p := range f.Params {
				found = found || strings.HasPrefix(p.Name, prefix)
			}
			return found
		}
		for what, agrees := range map[string]bool{
			"CanBlock":   c.CanBlock == takes("blocking"),
			"NoWaitList": c.NoWaitList != takes("num_events"),
			"Effect":     (c.Effect != nil) == (c.Role == Writes),
			"Kernel":     (c.Kernel != nil) == takes("kernel"),
			"Promise":    c.Promise != "" || !c.Takes(Object),
		} {
			if !agrees {
				t.Errorf("the %s of %s is wrong", what, c.Name)
			}
		}
	}
}

func TestAccessFlagsForbidOnlyWhatTheHostOrAKernelDoes(t *testing.T) {
	for _, want := range []struct {
		command  *Command
		flags    cl.MapFlags
		src, dst cl.MemFlags
	}{
		{ReadImage, 0, noHostRead, 0},
		{WriteBufferRect, 0, 0, noHostWrite},
		{CopyBuffer, 0, 0, 0},
		{FillBuffer, 0, 0, 0},
		{NDRangeKernel, 0, cl.MemWriteOnly, cl.MemReadOnly},
		{MapBuffer, cl.MapRead, 0, noHostRead},
		{MapImage, cl.MapWriteInvalidateRegion, 0, noHostWrite},
		{MapBuffer, cl.MapRead | cl.MapWrite, 0, noHostRead | noHostWrite},
	} {
		if src, dst := want.command.ForbiddenBy(want.flags); src != want.src || dst != want.dst {
			t.Errorf("%s with %v is forbidden by %v and %v", want.command.Name, want.flags, src, dst)
		}
	}
}

func TestTheManualShowsARealCommand(t *testing.T) {
	page, _ := os.ReadFile("../../docs/adding-a-command.md")
	if source, err := os.ReadFile("task.go"); err != nil || !strings.Contains(string(page), string(source)) {
		t.Errorf("docs/adding-a-command.md does not show task.go as it is (%v)", err)
	}
}
