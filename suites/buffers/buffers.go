// Package buffers tests buffer objects, and what all memory objects have in common.
package buffers

import (
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/registry"
)

// Suite is the buffers suite.
var Suite = &harness.Suite{Name: "buffers"}

// add takes each test. These names only keep the order of release 0.1.0, so a new test need not be among them.
var add = registry.For(Suite, `
	read read_async read_barrier write write_async map_read map_write fill copy copy_partial size_query flags_read_write flags_write_only flags_read_only
	flags_copy_host flags_alloc_host sub_buffers sub_buffers_overlapping sub_buffers_two_devices sub_buffer_alias sub_buffer_access migrate
	migrate_parent migrate_image migrate_undefined migrate_two_devices dependency two_devices burst first_use access read_random_size read_range
	write_range copy_from_range copy_to_range fill_range map_read_range map_write_range unmap_range migrate_range read_rect_range write_rect_range
	copy_rect_from_range copy_rect_to_range kernel_load_range kernel_store_range idle_command_waits migrate_after_unmap discard_after_copy
	map_after_unmap sub_buffer_replaced outer_sub_buffer_released read_rect_pitch read_rect_origin read_rect_fit write_rect_pitch write_rect_origin
	write_rect_fit copy_rect_pitch copy_rect_origin copy_rect_fit copy_within copy_rect_within fill_pattern map_host_ptr map_refreshes_host
	map_simultaneous map_while_reading map_again map_as_pointer transfer_in_place create create_copies create_copies_large create_many
	create_null_errcode create_on_svm info info_size info_inherited_flags info_reference_count retain_release parent_released sub_buffer_released
	release_in_flight destructor_order destructor_waits no_leak kernel_argument threads threads_retain immutable_read immutable_flags medium large far
	far_migrate fill_huge largest read_errors write_errors copy_errors fill_errors map_errors read_rect_errors write_rect_errors copy_rect_errors
	create_errors create_with_properties_errors sub_buffer_errors unmap_errors migrate_errors info_errors retain_errors release_errors destructor_errors
	copy_rect_past_pitch unmap_unawaited finish_flushed busy_parent_released kernel_arguments_kept read_before_marker`)
