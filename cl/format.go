package cl

import (
	"fmt"
	"strconv"
	"strings"
)

// String shows the arguments that tell one call from another, and the outcome. It leaves out
// addresses, so that the text is the same in every run. A Call with only Func and Words works too.
func (c *Call) String() string {
	var shown []string
	for i, p := range c.Func.Params {
		if text := c.argText(i); text != "" {
			shown = append(shown, p.Name+"="+text)
		}
	}
	text := c.Func.Name + "(" + strings.Join(shown, ", ") + ")"
	if c.Returned {
		text += " = " + c.Status.Error()
	}
	return text
}

func (c *Call) argText(i int) string {
	p, value := c.Func.Params[i], c.Word(i)
	if c.Args != nil && value != 0 {
		switch arg := c.Args[i].(type) {
		case *Vec, *Region, *ImageFormat, *ImageDesc, ExecStatus:
			return fmt.Sprint(arg)
		}
	}
	for _, e := range Enums {
		if e.CType == p.Type {
			return e.Name(int64(value))
		}
	}
	switch {
	case value == 0 && (p.Name == "num_events_in_wait_list" || p.Name == "num_sync_points_in_wait_list"):
		return ""
	case p.Type == "cl_bool":
		return strconv.FormatBool(value != 0)
	case p.Type == "cl_int":
		return strconv.Itoa(int(int32(value)))
	case p.Type == "size_t" || p.Type == "cl_uint":
		return strconv.FormatUint(value, 10)
	case value == 0 && !usuallyNull[p.Name]:
		return "NULL"
	}
	return ""
}

var usuallyNull = map[string]bool{
	"event_wait_list": true, "event": true, "param_value_size_ret": true, "user_data": true,
	"host_ptr": true, "global_work_offset": true, "lengths": true,
	"sync_point_wait_list": true, "sync_point": true, "mutable_handle": true,
}

func (v Vec) String() string { return fmt.Sprintf("(%d,%d,%d)", uint(v[0]), uint(v[1]), uint(v[2])) }
func (r Region) String() string {
	return fmt.Sprintf("{origin %d, size %d}", uint(r.Origin), uint(r.Size))
}

func (f ImageFormat) String() string { return fmt.Sprintf("{%v, %v}", f.Order, f.Type) }

func (d ImageDesc) String() string {
	return fmt.Sprintf("{%v, %dx%dx%d, %d layers, pitches %d/%d}", d.Type, d.Width, d.Height, d.Depth, d.ArraySize, d.RowPitch, d.SlicePitch)
}
