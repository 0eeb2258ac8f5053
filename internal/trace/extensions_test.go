package trace

import (
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
)

func must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}

// run builds and runs a program, and returns what it printed and its exit status.
func run(t *testing.T, source string) (string, int) {
	t.Helper()
	program := filepath.Join(t.TempDir(), "bug")
	compile := exec.Command("cc", "-Wall", "-Werror", "-x", "c", "-o", program, "-", "-lOpenCL")
	compile.Stdin = strings.NewReader(source)
	if output, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s\n%s", err, output, source)
	}
	cmd := exec.Command(program)
	output, _ := cmd.CombinedOutput()
	return string(output), cmd.ProcessState.ExitCode()
}

// recordCommandBuffer fills and copies through a command buffer on a real driver. Its check wants the byte that it is given.
func recordCommandBuffer(t *testing.T, want byte) (*Recording, Subject, *cl.Extension) {
	const name = "cl_khr_command_buffer"
	devices, _ := harness.Discover(must(cl.Load()))
	i := slices.IndexFunc(devices, func(d *harness.Device) bool { return d.HasExtension(name) })
	if i < 0 {
		t.Fatalf("no device has %s; install pocl-opencl-icd", name)
	}
	device, recording, host := devices[i], &Recording{}, make([]byte, 8)
	recorder := NewRecorder(device, recording.Add)
	cl.Observe(recorder)
	defer cl.Observe(NewRecorder(device, func(Step) {}))

	recorder.Allocated(host, harness.Noise{})
	context := must(cl.CreateContext(nil, 1, []cl.Device{device.ID}, cl.Notify{}))
	queue, mem := must(context.CreateQueue(device.ID, 0)), must(context.CreateBuffer(0, 8, nil))
	x := must(device.ID.Extension(name))
	buffer := must(x.CreateCommandBuffer(1, []cl.Queue{queue}, nil))
	var filled cl.SyncPoint
	if err := errors.Join(
		buffer.FillBuffer(mem, []byte{7}, 1, 0, 4, cl.Recording{Out: &filled}),
		buffer.CopyBuffer(mem, mem, 0, 4, 4, cl.Recording{Wait: []cl.SyncPoint{filled}}),
		buffer.Finalize(), buffer.Enqueue(0, nil), queue.Finish(), queue.ReadBuffer(mem, true, 0, 8, host),
	); err != nil {
		t.Fatal(err)
	}
	recorder.Failed(harness.WantBytes{Memory: host[7:], Want: []byte{want}})
	subject := Subject{Device: device.Device}
	subject.Ending.Status = result.Fail
	recording.End(subject.Ending)
	return recording, subject, x
}

func TestAProgramLooksUpExtensionFunctions(t *testing.T) {
	recording, subject, x := recordCommandBuffer(t, 7)
	if call := "(cl_sync_point_khr[]){sync_point1}, NULL, NULL) = CL_SUCCESS"; !strings.Contains(recording.Trace(), call) {
		t.Errorf("the trace lacks %q:\n%s", call, recording.Trace())
	}
	source := recording.Program(subject)
	if output, status := run(t, source); status != 0 {
		t.Errorf("exit status %d: %s\n%s", status, output, source)
	}
	ofOtherRevisions := strings.ReplaceAll(source, " "+x.Revision.String()+" ", " ")
	if output, status := run(t, ofOtherRevisions); status != 2 || !strings.Contains(output, "the device lacks") {
		t.Errorf("with the signatures of other revisions, exit status %d: %s", status, output)
	}
	recording, subject, _ = recordCommandBuffer(t, 8)
	if output, status := run(t, recording.Program(subject)); status != 1 {
		t.Errorf("with a check that fails, exit status %d: %s", status, output)
	}
}
