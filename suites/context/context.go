// Package context tests platforms, devices, contexts, command-queues and events.
package context

import (
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/registry"
)

// Suite is the context suite.
var Suite = &harness.Suite{Name: "context"}

// add takes each test. These names only keep the order of release 0.1.0, so a new test need not be among them.
var add = registry.For(Suite, `
	smoke platform_info_size platform_info_answer platform_info_no_value platform_info_errors platform_ids platform_ids_errors platform_values device_ids
	device_ids_errors device_info_size device_info_answer device_info_no_value device_info_errors device_booleans device_minimum device_capability
	device_text device_agreement sub_devices sub_device_info sub_device_context sub_devices_errors sub_devices_not_offered context_info_size
	context_info_answer context_info_no_value context_info_errors create create_from_type create_from_absent_type create_errors create_from_type_errors
	create_without_errcode foreign_queue queue_info_size queue_info_answer queue_info_no_value queue_info_errors queue queue_properties_array
	queue_device device_queue set_queue_property queue_errors queue_with_properties_errors in_order in_order_holds queue_order flush flush_two_queues
	finish finish_all event_info_size event_info_answer event_info_no_value event_info_errors event event_of_other_device event_status blocking wait_list
	wait_for_events wait_for_user_event user_event user_event_status user_event_waiters user_event_errors set_status_errors failed_status wait_for_failed
	failed_dependency callback_on_failure marker barrier after_barrier callback callback_status callback_not_early callback_of_command callback_calls
	callback_after_release profiling_info_size profiling_info_answer profiling_info_no_value profiling_info_errors profiling profiling_many
	profiling_times profiling_unavailable profiling_off timers timers_errors ndrange_kernel_errors task_errors native_kernel_errors marker_errors
	barrier_errors svm_memcpy_errors svm_fill_errors svm_map_errors svm_unmap_errors svm_migrate_errors svm_free_errors wait_for_events_errors
	wait_for_events_1.1_errors marker_1.1_errors callback_errors null_object retain release_order outlive destructor destructor_errors two_devices
	threads`)
