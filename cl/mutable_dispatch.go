package cl

import (
	"reflect"
	"unsafe"
)

// MutableCommand is a cl_mutable_command_khr.
type MutableCommand uintptr

// Dispatch is what an update changes of one recorded kernel.
type Dispatch struct {
	Command               MutableCommand
	Dimensions            int
	Offset, Global, Local *Vec
	Args, SVMArgs         []Setting
	ExecInfos             []Setting
	// Miscount is added to the lengths of the three lists, for negative tests.
	Miscount [3]int
}

// Setting is a cl_mutable_dispatch_arg_khr or a cl_mutable_dispatch_exec_info_khr.
type Setting struct {
	Index, Size int
	// Value is a pointer, a slice, a [Pointer] or nil.
	Value any
}

// ArgumentOf returns the setting for a handle, a number of fixed size, or an array of numbers.
func ArgumentOf[V any](index int, value V) Setting {
	return Setting{index, int(unsafe.Sizeof(value)), &value}
}

// DispatchConfig starts with a cl_mutable_dispatch_config_khr.
type DispatchConfig struct {
	command               MutableCommand
	counts                [3]uint32
	dimensions            uint32
	lists                 [3]*setting
	offset, global, local *Vec
	// Dispatch keeps the values alive.
	Dispatch Dispatch
}

type setting struct {
	index uint32
	size  int
	value uintptr
}

// Lists returns the three lists, in the order of the C struct.
func (d Dispatch) Lists() [3][]Setting { return [3][]Setting{d.Args, d.SVMArgs, d.ExecInfos} }

// Config lays the update out for a driver.
func (d Dispatch) Config() *DispatchConfig {
	c := &DispatchConfig{command: d.Command, dimensions: uint32(d.Dimensions), offset: d.Offset, global: d.Global, local: d.Local, Dispatch: d}
	for i, list := range d.Lists() {
		var laidOut []setting
		for _, s := range list {
			laidOut = append(laidOut, setting{uint32(s.Index), s.Size, uintptr(word(s.Value))})
		}
		c.counts[i], c.lists[i] = uint32(len(list)+d.Miscount[i]), unsafe.SliceData(laidOut)
	}
	return c
}

// Overwrite spoils the sizes and the values that the configuration points to, as a program may once the update has returned.
func (c *DispatchConfig) Overwrite() {
	for _, vec := range []*Vec{c.offset, c.global, c.local} {
		if vec != nil {
			*vec = Vec{1, 1, 1}
		}
	}
	for _, s := range c.Dispatch.Args {
		if value := reflect.ValueOf(s.Value); value.Kind() == reflect.Pointer {
			value.Elem().SetZero()
		}
	}
}

// UpdateMutableCommands is clUpdateMutableCommandsKHR, of cl_khr_command_buffer_mutable_dispatch.
func (x *Extension) UpdateMutableCommands(b CommandBuffer, count int, types []UpdateType, configs []*DispatchConfig) error {
	return x.call(clUpdateMutableCommandsKHR, b, count, types, configs)
}

// MutableCommandInfo is clGetMutableCommandInfoKHR.
func (x *Extension) MutableCommandInfo(command MutableCommand, name MutableCommandInfo) Query {
	return Query{id: clGetMutableCommandInfoKHR, subject: []any{command, name}, through: x}
}
