package main

import "slices"

// extension is one whose functions are bound.
type extension struct {
	name string
	// revisions lists, oldest first, those whose signatures are known. It is nil if they never change.
	revisions []string
	changes   []change
}

// change is what a revision added, which the registry no longer shows. It comes from the extension's version history.
type change struct {
	revision string
	param    string // or "" for the functions themselves
	to       func(command) bool
}

var extensions = []extension{
	{name: "cl_khr_create_command_queue"},
	{name: "cl_khr_suggested_local_work_size"},
	{name: "cl_khr_semaphore"},
	{name: "cl_intel_unified_shared_memory"},
	{name: "cl_ext_buffer_device_address", revisions: []string{"1.0.2"}}, // the drafts before it differ in constants too
	{
		name: "cl_khr_command_buffer",
		// Intel's CPU runtime reports 1.0.0, and has the signatures of 0.9.5.
		revisions: []string{"0.9.0", "0.9.1", "0.9.2", "0.9.3", "0.9.4", "0.9.5", "0.9.6", "0.9.7", "0.9.8", "1.0.0"},
		changes: []change{
			{"0.9.4", "", among("clCommandSVMMemcpyKHR", "clCommandSVMMemFillKHR")},
			{"0.9.5", "properties", func(c command) bool { return records(c) && c.Proto.Name != "clCommandNDRangeKernelKHR" }},
		},
	},
	{name: "cl_khr_command_buffer_mutable_dispatch", revisions: []string{"0.9.2", "0.9.3", "0.9.4", "0.9.5"}}, // before these, an update was a linked list
	{name: "cl_khr_command_buffer_multi_device", revisions: []string{"0.9.0", "0.9.1", "0.9.2"}},
}

// signature is a command as some revisions have it.
type signature struct {
	command
	revisions []string
}

// signatures lists those of one of the extension's commands, newest first.
func (x extension) signatures(c command) []signature {
	all := []signature{{c, x.revisions}}
	for _, change := range slices.Backward(x.changes) {
		if !change.to(c) {
			continue
		}
		oldest := &all[len(all)-1]
		at := slices.Index(oldest.revisions, change.revision)
		before := signature{oldest.command, oldest.revisions[:at]}
		oldest.revisions = oldest.revisions[at:]
		if change.param == "" {
			break
		}
		before.Params = slices.DeleteFunc(slices.Clone(before.Params), func(p declaration) bool { return p.Name == change.param })
		all = append(all, before)
	}
	return all
}
