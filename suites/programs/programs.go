// Package programs tests the host's side of programs and kernels. The compiler is tested only as far as that needs.
package programs

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/registry"
)

// Suite is the programs suite.
var Suite = &harness.Suite{Name: "programs", Needs: harness.Needs{harness.Compiler, harness.LittleEndian}}

// add takes each test. A failure may cost a context, and the first compilation in each context is slow. So the tests
// that drivers fail most are in the middle, which the workers, starting from either end, reach with their programs compiled.
var add = registry.For(Suite, `
	argument_types argument_history argument_limits argument_threads argument_walk arg_info arg_info_rebuilt long_kernel_name local_memory_of_groups
	launch_history launch_large launch_largest_group task_range launch_empty launch link_errors pointer_argument clone clone_types clone_pointer
	launch_required_size argument_errors launch_errors task_errors native_kernel_errors sub_group_info_errors source_errors binary_errors binaries_size
	built_in_kernels specialization_errors all_kernels_errors create_kernel_errors program_info_errors unload_compiler build_errors compile_errors`)

var (
	cl12 = harness.OpenCL(1, 2)
	cl20 = harness.OpenCL(2, 0)
	cl21 = harness.OpenCL(2, 1)
	cl22 = harness.OpenCL(2, 2)
	cl30 = harness.OpenCL(3, 0)
	cl31 = harness.OpenCL(3, 1)

	linker      = command.Feature("a linker", harness.Needs{cl12}, cl.InfoDeviceLinkerAvailable, ^uint32(0))
	fullProfile = harness.Requirement{What: "the full profile", Met: func(d *harness.Device) bool { return !d.Embedded }}
	peerBuilds  = harness.Requirement{What: "a second device with a compiler", Met: func(d *harness.Device) bool {
		return harness.TwoDevices.Met(d) && harness.Compiler.Met(d.Peer) && harness.LittleEndian.Met(d.Peer)
	}}
)

const wrongQuery, wrongData, wrongCode = result.WrongQuery, result.WrongData, result.WrongErrorCode

// noName is the name of no query.
const noName = 0x7fff

func deviceValue[V any](d *harness.Device, name cl.DeviceInfo) V {
	return harness.Must(cl.Value[V](d.ID.Info(name)))
}

func before(major, minor int) func(*harness.Device) bool {
	return func(d *harness.Device) bool { return !d.AtLeast(major, minor) }
}

// onlyWithout skips a case whose rule is for devices that lack the feature.
func onlyWithout(t *harness.T, feature harness.Requirement) {
	if feature.Met(t.Device) {
		t.Skip("the rule is for devices without %s", feature.What)
	}
}

// sharedProgram returns a program that is built once for each worker. Never change or release it.
func sharedProgram(t *harness.T, p harness.Program, kernel string) (program cl.Program) {
	t.Helper(func() { program = harness.Must(cl.Value[cl.Program](t.Kernel(p, kernel).Info(cl.InfoKernelProgram))) })
	return program
}

// newKernel makes a kernel of a shared program. No argument is set.
func newKernel(t *harness.T, p harness.Program, name string) (kernel cl.Kernel) {
	t.Helper(func() { kernel = harness.Must(sharedProgram(t, p, name).CreateKernel(name)) })
	return kernel
}

// holding returns host memory with the data.
func holding(t *harness.T, data []byte) *harness.Host {
	host := t.Host(len(data))
	t.Store(host.Bytes, data)
	copy(host.Want, data)
	return host
}

func word(value uint32) []byte { return binary.LittleEndian.AppendUint32(nil, value) }

// expectText checks an answer that is a string, with its size and its NUL.
func expectText(t *harness.T, query cl.Query, want string) {
	var size int
	t.Must(query.Raw(0, nil, &size))
	harness.Equal(t, "the size of "+query.String(), size, len(want)+1)
	answer := t.Host(size).Bytes
	t.Must(query.Raw(size, answer, nil))
	t.As(wrongQuery, func() { t.Compare(query.String(), answer, cl.CText(want)) })
}

// expectList checks a string that lists some items in any order.
func expectList(t *harness.T, query cl.Query, separator rune, want ...string) {
	answer := harness.Must(cl.List[byte](query))
	text, _, ended := strings.Cut(string(answer), "\x00")
	got := strings.FieldsFunc(text, func(r rune) bool { return r == separator })
	if slices.Sort(got); !ended || !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.As(wrongQuery, func() { t.Reject(answer, "%v is wrong\nit is %.200q, want %.200q in any order", query, answer, want) })
	}
}

// scenario is a value of an axis that is a piece of a test.
type scenario[S any] func(*harness.T, S)

// of gives a function literal the type of its axis.
func of[S any](name string, run func(*harness.T, S), needs ...harness.Requirement) harness.Value[scenario[S]] {
	return harness.V(name, scenario[S](run), needs...)
}
