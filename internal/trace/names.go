package trace

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

// names knows what the C program calls each object, piece of memory and answer.
type names struct {
	counts  map[string]int
	handles map[uint64]string
	regions []region // oldest first
	outputs []output // oldest first
	size    reportedSize
	// points has the latest sync point with each number.
	points map[cl.SyncPoint]string
	// addresses are the device addresses that queries have given, oldest first.
	addresses []output
	// winners is how many of the threads that race to make a call have succeeded.
	winners uint64
}

type region struct {
	name      string
	start     cl.Pointer
	low, high int    // the offsets that may be addressed
	mappedOf  cl.Mem // 0 for host memory and shared virtual memory
	// pitches are those of a mapped image, the larger first. Another driver gives others.
	pitches []output
}

// output is something that the driver returned or stored.
type output struct {
	expression string
	number     uint64
	bytes      []byte // set for an array, in place of number
	// otherLength starts a condition that holds if the count that the driver gave for the array is another.
	otherLength string
	varies      bool // it may rightly be another number in another run
}

var stems = map[string]string{
	"cl_context": "context", "cl_command_queue": "queue", "cl_mem": "mem", "cl_sampler": "sampler",
	"cl_program": "program", "cl_kernel": "kernel", "cl_event": "user_event", "void *": "mapped",
	"cl_command_buffer_khr": "command_buffer", "cl_semaphore_khr": "semaphore",
}

func newNames(device *harness.Device) *names {
	n := &names{counts: map[string]int{}, points: map[cl.SyncPoint]string{}, handles: map[uint64]string{uint64(device.PlatformID): "platform"}}
	all, _ := device.PlatformID.Devices(cl.DeviceTypeAll)
	for i, id := range all {
		n.handles[uint64(id)] = fmt.Sprintf("devices[%d]", i)
	}
	n.handles[uint64(device.ID)] = "device"
	return n
}

func (n *names) fresh(stem string) string {
	n.counts[stem]++
	return fmt.Sprint(stem, n.counts[stem])
}

func (n *names) handle(object any) string { return n.literal(reflect.ValueOf(object)) }

func (n *names) addHost(memory []byte) string {
	name := n.fresh("host")
	n.regions = append(n.regions, region{name: name, start: cl.PointerTo(memory), low: -harness.GuardSize, high: len(memory) + harness.GuardSize})
	return name
}

// address writes a pointer as an offset from the nearest start of host memory or, if allowed, of a mapping.
func (n *names) address(p cl.Pointer, orMapped bool) (string, bool) {
	var best *region
	for i := range n.regions {
		r := &n.regions[i]
		if offset := int(p - r.start); offset < r.low || offset >= r.high || r.mappedOf != 0 && !orMapped {
			continue
		}
		// An image's mapping has no known end, so other memory may lie inside its bounds.
		if best == nil || r.start+cl.Pointer(r.low) >= best.start+cl.Pointer(best.low) {
			best = r
		}
	}
	if best == nil {
		return fmt.Sprintf("(void *)%#x", uintptr(p)), false
	}
	return best.at(int(p - best.start)), true
}

func (r *region) at(offset int) string {
	address := r.name
	for _, pitch := range r.pitches {
		if size := int(pitch.number); size > 0 && offset >= size {
			address += strings.Replace(fmt.Sprintf(" + %d * %s", offset/size, pitch.expression), " 1 * ", " ", 1)
			offset %= size
		}
	}
	if offset != 0 {
		address += strings.Replace(fmt.Sprintf(" + %d", offset), "+ -", "- ", 1)
	}
	return address
}

// mapped names a pointer, which for an unmap is one that a map of the object gave.
func (n *names) mapped(mem cl.Mem, p cl.Pointer) string {
	for _, r := range n.regions {
		if mem != 0 && r.mappedOf == mem && r.start == p {
			return r.name
		}
	}
	address, _ := n.address(p, true)
	return address
}

// learn notes what a call that has returned made and stored.
func (n *names) learn(s *statement) {
	call := s.call
	n.learnSize(s)
	for _, stored := range s.stores {
		n.learnStore(stored)
	}
	if s.result != "" {
		n.outputs = append(n.outputs, output{expression: s.result, number: uint64(call.Result)})
	}
	switch f := call.Func; {
	case f.Unmaps && call.Status == cl.Success:
		n.regions = slices.DeleteFunc(n.regions, func(r region) bool { return r.mappedOf != 0 && r.name == s.args[2] })
	case call.Result == 0 || s.result == "":
	case f.Allocates:
		n.regions = append(n.regions, region{name: s.result, start: cl.Pointer(call.Result), high: call.Arg("size").(int) + 1})
	case f.Maps && call.Arg("size") != nil:
		n.regions = append(n.regions, region{s.result, cl.Pointer(call.Result), 0, call.Arg("size").(int), call.Args[1].(cl.Mem), nil})
	case f.Maps:
		var pitches []output
		for _, stored := range slices.Backward(s.stores) {
			if stored.name != s.event {
				pitches = append(pitches, output{expression: stored.name, number: numberOf(stored.value.Elem())})
			}
		}
		n.regions = append(n.regions, region{s.result, cl.Pointer(call.Result), 0, 1 << 28, call.Args[1].(cl.Mem), pitches})
	default:
		n.handles[uint64(call.Result)] = s.result
	}
	if s.event != "" && call.Status == cl.Success {
		for _, stored := range s.stores {
			if stored.name == s.event {
				n.handles[stored.value.Elem().Uint()] = s.event
			}
		}
	}
}

func (n *names) learnStore(stored store) {
	value, expression := stored.value, stored.name
	if value.Kind() == reflect.Pointer {
		value = value.Elem()
	}
	switch {
	case value.Kind() == reflect.Struct: // a cl_image_format
		n.learnNumber(expression+".image_channel_order", value.Field(0))
		n.learnNumber(expression+".image_channel_data_type", value.Field(1))
	case value.Kind() == reflect.Slice || value.Kind() == reflect.Array:
		size := int(value.Type().Elem().Size())
		raw := unsafe.Slice((*byte)(stored.value.UnsafePointer()), value.Len()*size)
		array := output{expression: "(unsigned char *)" + expression, bytes: bytes.Clone(raw)}
		if last := len(n.outputs) - 1; last >= 0 && value.Len() > 0 && n.outputs[last].number == uint64(value.Len()) {
			array.otherLength = fmt.Sprintf("%s != %d || ", n.outputs[last].expression, value.Len())
		}
		n.outputs = append(n.outputs, array)
		for i := 0; size > 1 && i < value.Len(); i++ {
			n.learnNumber(fmt.Sprintf("%s[%d]", expression, i), value.Index(i))
		}
	default:
		n.learnNumber(expression, value)
	}
}

func (n *names) learnNumber(expression string, value reflect.Value) {
	if !value.CanInt() && !value.CanUint() {
		return
	}
	number := numberOf(value)
	n.outputs = append(n.outputs, output{expression: expression, number: number})
	if _, isDevice := value.Interface().(cl.Device); isDevice && n.handles[number] == "" {
		n.handles[number] = expression
	}
	if _, isKernel := value.Interface().(cl.Kernel); isKernel && number != 0 && strings.HasPrefix(expression, "kernels") {
		n.handles[number] = expression
	}
	if _, isAddress := value.Interface().(cl.DeviceAddress); isAddress {
		n.addresses = append(n.addresses, output{expression: expression, number: number})
	}
	if command, ok := value.Interface().(cl.MutableCommand); ok && command != 0 {
		n.handles[number] = expression
	}
	if point, ok := value.Interface().(cl.SyncPoint); ok {
		n.points[point] = expression
	}
}

func (n *names) learnRace(won bool) {
	if won {
		n.winners++
	}
	n.outputs = append(n.outputs, output{expression: "winners", number: n.winners})
}

func numberOf(value reflect.Value) uint64 {
	if value.CanInt() {
		return uint64(value.Int())
	}
	return value.Uint()
}

// source finds the latest answer with the value. Checks follow their queries closely, so that is the one.
func (n *names) source(value any) output {
	const lookBack = 64
	number := numberOf(reflect.ValueOf(value))
	for _, out := range slices.Backward(n.outputs[max(0, len(n.outputs)-lookBack):]) {
		if out.bytes == nil && out.number == number {
			return out
		}
	}
	return output{}
}

// wanted writes the value that an answer is compared with. A large number that the driver
// gave itself, such as a time, differs in the next run.
func (n *names) wanted(value any) string {
	v := reflect.ValueOf(value)
	if p, ok := value.(cl.Pointer); ok && p != 0 {
		if address, found := n.address(p, false); found {
			return address
		}
	}
	if address, ok := value.(cl.DeviceAddress); ok {
		if pointer, found := n.address(cl.Pointer(address), false); found {
			return "(uintptr_t)(" + pointer + ")"
		}
	}
	if source := n.source(value); source.varies || source.expression != "" && numberOf(v) > 1<<24 && n.handles[numberOf(v)] == "" {
		return source.expression
	}
	if text := n.literal(v); !strings.Contains(text, "|") {
		return text
	}
	return "(" + n.literal(v) + ")"
}

// answerHolding returns the address of the data in the latest array that has it.
func (n *names) answerHolding(data []byte) (address string, answer output) {
	for _, out := range slices.Backward(n.outputs) {
		if at := bytes.Index(out.bytes, data); at >= 0 {
			return fmt.Sprintf("%s + %d", out.expression, at), out
		}
	}
	return "", output{}
}
