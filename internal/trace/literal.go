package trace

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/clconform/clconform/cl"
)

var handleTypes = map[reflect.Type]string{
	reflect.TypeFor[cl.Platform](): "cl_platform_id", reflect.TypeFor[cl.Device](): "cl_device_id",
	reflect.TypeFor[cl.Context](): "cl_context", reflect.TypeFor[cl.Queue](): "cl_command_queue",
	reflect.TypeFor[cl.Mem](): "cl_mem", reflect.TypeFor[cl.Sampler](): "cl_sampler",
	reflect.TypeFor[cl.Program](): "cl_program", reflect.TypeFor[cl.Kernel](): "cl_kernel",
	reflect.TypeFor[cl.Event](): "cl_event", reflect.TypeFor[cl.Pointer](): "void *",
	reflect.TypeFor[cl.MutableCommand]():  "cl_mutable_command_khr",
	reflect.TypeFor[cl.SemaphoreHandle](): "cl_semaphore_khr",
}

var numberTypes = map[reflect.Kind]string{
	reflect.Uint8: "cl_uchar", reflect.Int32: "cl_int", reflect.Uint32: "cl_uint", reflect.Int64: "cl_long",
	reflect.Uint64: "cl_ulong", reflect.Float32: "cl_float", reflect.Int: "size_t", reflect.Uint: "size_t",
	reflect.Uintptr: "intptr_t", reflect.Uint16: "cl_ushort", reflect.Int16: "cl_short", reflect.Int8: "cl_char",
}

// cType names the C type of what a void pointer points to.
func cType(t reflect.Type) string {
	switch {
	case handleTypes[t] != "":
		return handleTypes[t]
	case t.Kind() == reflect.Array:
		return cType(t.Elem())
	case t == reflect.TypeFor[cl.Region]():
		return "cl_buffer_region"
	case t == reflect.TypeFor[cl.ImageFormat]():
		return "cl_image_format"
	case t.Kind() == reflect.Struct:
		return "cl_name_version"
	}
	return numberTypes[t.Kind()]
}

var descFields = []string{
	"image_type", "image_width", "image_height", "image_depth", "image_array_size",
	"image_row_pitch", "image_slice_pitch", "num_mip_levels", "num_samples", "buffer",
}

// literal writes a value; for a struct, what goes between the braces.
func (n *names) literal(v reflect.Value) string {
	if enum, ok := v.Interface().(interface{ Enum() *cl.Enum }); ok {
		return strings.ReplaceAll(enum.Enum().Name(int64(numberOf(v))), "|", " | ")
	}
	switch value := v.Interface().(type) {
	case cl.Semaphore:
		return n.handle(value.Handle)
	case cl.CommandBuffer:
		return cmp.Or(n.handles[uint64(value.Handle)], fmt.Sprintf("(cl_command_buffer_khr)%#x", value.Handle))
	case cl.DeviceAddress:
		address, _ := n.deviceAddress(value)
		return address
	case cl.SyncPoint:
		return cmp.Or(n.points[value], fmt.Sprint(value))
	}
	switch {
	case handleTypes[v.Type()] != "" && v.IsZero():
		return "NULL"
	case handleTypes[v.Type()] != "":
		if name := n.handles[v.Uint()]; name != "" {
			return name
		}
		return fmt.Sprintf("(%s)%#x", handleTypes[v.Type()], v.Uint())
	case v.Kind() == reflect.Struct:
		return n.fields(v)
	case v.Kind() == reflect.Bool:
		return "CL_" + strings.ToUpper(strconv.FormatBool(v.Bool()))
	case v.Kind() == reflect.Int && v.Int() < 0:
		return fmt.Sprintf("(size_t)%dLL", v.Int())
	case v.CanFloat() && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)):
		return strings.NewReplacer("NaN", "CL_NAN", "Inf", "CL_INFINITY").Replace(fmt.Sprint(v.Float()))
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'e', -1, 32)
	case v.CanUint() && v.Uint() > math.MaxInt64:
		return fmt.Sprintf("%#x", v.Uint())
	}
	return fmt.Sprint(v.Interface())
}

func (n *names) fields(v reflect.Value) string {
	var fields []string
	for i := range v.NumField() {
		if v.Type() != reflect.TypeFor[cl.ImageDesc]() {
			fields = append(fields, n.literal(v.Field(i)))
		} else if !v.Field(i).IsZero() || i == 0 {
			fields = append(fields, "."+descFields[i]+" = "+n.literal(v.Field(i)))
		}
	}
	return strings.Join(fields, ", ")
}

// property writes one item of a property list: a handle, a name from any enumeration, or a number.
func (n *names) property(kind string, item uint64) string {
	if name := n.handles[item]; name != "" && item != 0 {
		return "(" + kind + ")" + name
	}
	const firstName = 0x1000
	for _, enum := range cl.Enums {
		if name := enum.Name(int64(item)); item >= firstName && !enum.Bitfield && strings.HasPrefix(name, "CL_") {
			return name
		}
	}
	return strconv.FormatInt(int64(item), 10)
}

func bytesLiteral(data []byte) string {
	var text strings.Builder
	for i, b := range data {
		if i > 0 && i%24 == 0 {
			text.WriteString("\"\n    \"")
		}
		fmt.Fprintf(&text, `\x%02x`, b)
	}
	return `"` + text.String() + `"`
}

// stringLiteral writes text up to its NUL, one literal for each line. Octal escapes cannot run on.
func stringLiteral(text cl.CString) string {
	var out strings.Builder
	text = text[:len(text)-1]
	for i, b := range text {
		switch {
		case b == '\n' && i+1 < len(text):
			out.WriteString("\\n\"\n\"")
		case b == '\n':
			out.WriteString(`\n`)
		case b == '"' || b == '\\' || b == '?' && i > 0 && text[i-1] == '?':
			out.WriteString(`\` + string(b))
		case b < ' ' || b > '~':
			fmt.Fprintf(&out, `\%03o`, b)
		default:
			out.WriteByte(b)
		}
	}
	return `"` + out.String() + `"`
}
