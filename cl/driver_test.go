package cl

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}

// callLog is an observer that keeps the calls that have returned.
type callLog struct{ calls []*Call }

func (*callLog) Before(*Call)    {}
func (l *callLog) After(c *Call) { l.calls = append(l.calls, c) }

func observe(t *testing.T) *callLog {
	log := &callLog{}
	Observe(log)
	t.Cleanup(func() { observer.Store(nil) })
	return log
}

// deviceWith returns the first of the machine's devices that has the extension.
func deviceWith(t *testing.T, name string) (Device, *Extension) {
	t.Helper()
	for _, platform := range must(Load()) {
		devices, _ := platform.Devices(DeviceTypeAll)
		for _, device := range devices {
			if x, err := device.Extension(name); !errors.Is(err, ErrNoSuchExtension) {
				return device, must(x, err)
			}
		}
	}
	t.Fatalf("no device has %s; install pocl-opencl-icd", name)
	return 0, nil
}

func TestACommandBufferRunsWithTheSignaturesOfItsRevision(t *testing.T) {
	device, x := deviceWith(t, CommandBuffers)
	t.Logf("revision %v", x.Revision)
	context := must(CreateContext(nil, 1, []Device{device}, Notify{}))
	queue := must(context.CreateQueue(device, 0))
	src, dst := must(context.CreateBuffer(0, 16, nil)), must(context.CreateBuffer(MemCopyHostPtr, 16, make([]byte, 16)))
	log := observe(t)

	buffer := must(x.CreateCommandBuffer(1, []Queue{queue}, nil))
	var filled, copied SyncPoint
	var event Event
	got := make([]byte, 16)
	if err := errors.Join(
		buffer.FillBuffer(src, []byte{1, 2}, 2, 0, 16, Recording{Out: &filled}),
		buffer.CopyBuffer(src, dst, 1, 2, 3, Recording{Wait: []SyncPoint{filled}}),
		buffer.CopyBufferRect(src, dst, &Vec{}, &Vec{0, 2, 0}, &Vec{2, 2, 1}, Pitch{}, Pitch{Row: 4}, Recording{Wait: []SyncPoint{filled}, Out: &copied}),
		buffer.Barrier(Recording{Wait: []SyncPoint{copied}}),
		buffer.Finalize(), buffer.Enqueue(0, nil, Events{Out: &event}), queue.Finish(),
		queue.ReadBuffer(dst, true, 0, 16, got), buffer.Retain(), buffer.Release(), buffer.Release(),
	); err != nil {
		t.Fatal(err)
	}
	if want := []byte{0, 0, 2, 1, 2, 0, 0, 0, 1, 2, 0, 0, 1, 2, 0, 0}; !bytes.Equal(got, want) || copied == filled {
		t.Errorf("the buffer holds %v, want %v; the sync points are %d and %d", got, want, filled, copied)
	}

	seen := func(name string) *Call {
		i := slices.IndexFunc(log.calls, func(c *Call) bool { return c.Func.Name == name })
		if i < 0 {
			t.Fatalf("the observer did not see %s", name)
		}
		return log.calls[i]
	}
	if made := seen("clCreateCommandBufferKHR").Created(); len(made) != 1 || made[0] != buffer {
		t.Errorf("the call created %v, want %v", made, buffer)
	}
	if got := seen("clEnqueueCommandBufferKHR").Event(); got != event || got == 0 {
		t.Errorf("the call's event is %v, want %v", got, event)
	}
	// A crash report has only the function's index and the first words.
	rect := seen("clCommandCopyBufferRectKHR")
	if text := (&Call{Func: &Funcs[rect.Func.ID], Words: rect.Words}).String(); !strings.Contains(text, "dst_row_pitch=4,") {
		t.Errorf("a crash would show %s", text)
	}
}

func TestAFunctionThatARevisionMayNotHaveIsNeverCalled(t *testing.T) {
	_, known := deviceWith(t, CommandBuffers)
	for _, revision := range []Version{0, MakeVersion(0, 9, 9), MakeVersion(2, 0, 0)} {
		x := &Extension{Name: CommandBuffers, Revision: revision, platform: known.platform}
		if _, err := x.CreateCommandBuffer(0, nil, nil); !errors.Is(err, ErrNoSuchFunction) {
			t.Errorf("revision %v gave %v", revision, err)
		}
	}
	if err := (CommandBuffer{}).Release(); !errors.Is(err, ErrNoSuchFunction) {
		t.Errorf("a command buffer of no extension gave %v", err)
	}
}

// revisionChanger is an observer that makes each device report another revision of every extension.
type revisionChanger struct{ to Version }

func (revisionChanger) Before(*Call) {}

func (r revisionChanger) After(c *Call) {
	if list, ok := c.Arg("param_value").([]nameVersion); ok {
		for i := range list {
			list[i].Version = r.to
		}
	}
}

func TestAnUnknownRevisionOrExtensionIsAnError(t *testing.T) {
	device, _ := deviceWith(t, CommandBuffers)
	for _, name := range []string{"cl_khr_nothing", "cl_khr_byte_addressable_store", ""} {
		if _, err := device.Extension(name); !errors.Is(err, ErrNoSuchExtension) {
			t.Errorf("%q gave %v", name, err)
		}
	}
	observe(t)
	Observe(revisionChanger{MakeVersion(0, 9, 9)})
	if _, err := device.Extension(CommandBuffers); !errors.Is(err, ErrUnknownRevision) {
		t.Errorf("got %v", err)
	}
}

func TestPathsNameTheLoaderAndEachDriver(t *testing.T) {
	platforms := must(Load())
	seen := []string{LoaderPath()}
	if !strings.HasPrefix(filepath.Base(seen[0]), "libOpenCL.so") || len(platforms) == 0 {
		t.Errorf("the loader is %q, with %d platforms", seen[0], len(platforms))
	}
	for _, platform := range platforms {
		path := platform.DriverPath()
		t.Log(path)
		if _, err := os.Stat(path); err != nil || slices.Contains(seen, path) {
			t.Errorf("a driver is %q, after %q: %v", path, seen, err)
		}
		if own := must(LoadDriver(path)); !slices.Contains(own, platform) {
			t.Errorf("%s does not offer the platform", path)
		}
		seen = append(seen, path)
	}
}
