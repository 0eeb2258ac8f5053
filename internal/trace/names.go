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
}

type region struct {
	name      string
	start     cl.Pointer
	low, high int    // the offsets that may be addressed
	mappedOf  cl.Mem // 0 for host memory
	// pitches are those of a mapped image, the larger first. Another driver gives others.
	pitches []output
}

// output is something that the driver returned or stored.
type output struct {
	expression string
	number     uint64
	bytes      []byte // set for an array, in place of number
}

var stems = map[string]string{
	"cl_context": "context", "cl_command_queue": "queue", "cl_mem": "mem", "cl_sampler": "sampler",
	"cl_program": "program", "cl_kernel": "kernel", "cl_event": "user_event", "void *": "mapped",
}

func newNames(device *harness.Device) *names {
	n := &names{counts: map[string]int{}, handles: map[uint64]string{uint64(device.PlatformID): "platform"}}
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

// mapped names the argument of an unmap.
func (n *names) mapped(mem cl.Mem, p cl.Pointer) string {
	for _, r := range n.regions {
		if r.mappedOf == mem && r.start == p {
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
	switch name := call.Func.Name; {
	case name == "clEnqueueUnmapMemObject" && call.Status == cl.Success:
		n.regions = slices.DeleteFunc(n.regions, func(r region) bool { return r.mappedOf != 0 && r.name == s.args[2] })
	case call.Result == 0:
	case name == "clEnqueueMapBuffer":
		n.regions = append(n.regions, region{s.result, cl.Pointer(call.Result), 0, call.Args[5].(int), call.Args[1].(cl.Mem), nil})
	case name == "clEnqueueMapImage":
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
		n.outputs = append(n.outputs, output{expression: "(unsigned char *)" + expression, bytes: bytes.Clone(raw)})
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
}

func numberOf(value reflect.Value) uint64 {
	if value.CanInt() {
		return uint64(value.Int())
	}
	return value.Uint()
}

// source finds the latest answer with the value. Checks follow their queries closely, so that is the one.
func (n *names) source(value any) string {
	const lookBack = 64
	number := numberOf(reflect.ValueOf(value))
	for _, out := range slices.Backward(n.outputs[max(0, len(n.outputs)-lookBack):]) {
		if out.bytes == nil && out.number == number {
			return out.expression
		}
	}
	return ""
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
	if source := n.source(value); source != "" && numberOf(v) > 1<<24 && n.handles[numberOf(v)] == "" {
		return source
	}
	if text := n.literal(v); !strings.Contains(text, "|") {
		return text
	}
	return "(" + n.literal(v) + ")"
}

func (n *names) answerHolding(data []byte) (string, bool) {
	for _, out := range slices.Backward(n.outputs) {
		if at := bytes.Index(out.bytes, data); at >= 0 {
			return fmt.Sprintf("%s + %d", out.expression, at), true
		}
	}
	return "", false
}
