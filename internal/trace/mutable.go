package trace

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/clconform/clconform/cl"
)

// dispatchTypes are laid out like those of cl_khr_command_buffer_mutable_dispatch.
const dispatchTypes = `typedef struct { cl_uint index; size_t size; const void *value; } dispatch_setting;
typedef struct {
    void *command;
    cl_uint num_args, num_svm_args, num_exec_infos, work_dim;
    const dispatch_setting *arg_list, *arg_svm_list, *exec_info_list;
    const size_t *global_work_offset, *global_work_size, *local_work_size;
} dispatch_config;`

// configs writes the last argument of clUpdateMutableCommandsKHR.
func (n *names) configs(configs []*cl.DispatchConfig) string {
	items := make([]string, len(configs))
	for i, config := range configs {
		if items[i] = "NULL"; config != nil {
			items[i] = "&(dispatch_config){" + n.dispatch(config.Dispatch) + "}"
		}
	}
	return "(const void *[]){" + strings.Join(items, ", ") + "}"
}

func (n *names) dispatch(d cl.Dispatch) string {
	fields := []string{".command = " + n.handle(d.Command)}
	add := func(name string, value any) { fields = append(fields, fmt.Sprintf(".%s = %v", name, value)) }
	if d.Dimensions != 0 {
		add("work_dim", d.Dimensions)
	}
	for i, list := range d.Lists() {
		if count := len(list) + d.Miscount[i]; count != 0 {
			add([]string{"num_args", "num_svm_args", "num_exec_infos"}[i], count)
		}
		if list != nil {
			add([]string{"arg_list", "arg_svm_list", "exec_info_list"}[i], n.settings(list))
		}
	}
	for i, vec := range []*cl.Vec{d.Offset, d.Global, d.Local} {
		if vec != nil {
			add([]string{"global_work_offset", "global_work_size", "local_work_size"}[i], n.input("size_t", reflect.ValueOf(vec)))
		}
	}
	return strings.Join(fields, ", ")
}

func (n *names) settings(list []cl.Setting) string {
	items := make([]string, len(list))
	for i, s := range list {
		value := "NULL"
		if pointer, ok := s.Value.(cl.Pointer); ok {
			value, _ = n.address(pointer, true)
		} else if held := reflect.ValueOf(s.Value); held.IsValid() {
			value = n.input(cType(held.Type().Elem()), held)
		}
		items[i] = fmt.Sprintf("{%d, %d, %s}", s.Index, s.Size, value)
	}
	return "(dispatch_setting[]){" + strings.Join(items, ", ") + "}"
}
