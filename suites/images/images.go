// Package images tests image objects and samplers.
package images

import (
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/registry"
)

// Suite is the images suite.
var Suite = &harness.Suite{Name: "images", Needs: harness.Needs{harness.Images}}

// add takes each test. These names only keep the order of release 0.1.0, so a new test need not be among them.
var add = registry.For(Suite, `
	create create_thin create_unused_fields longest largest alias_image alias_buffer read write map fill copy_from copy_to to_buffer from_buffer
	read_region write_region map_region transfer_format fill_format copy_types copy_within map_pitches map_host_ptr map_twice map_same_region migrate
	migrate_backing migrate_list migrate_undefined two_devices wait read_after_failure megabyte other_queue event_type access destructor release_pending
	retain outlive_buffer kernel_read kernel_write kernel_read_format kernel_read_edges kernel_write_format kernel_write_extremes sample sample_integers
	sample_linear sample_border sample_exactly sample_layer sampler_info sampler_info_size sampler_defaults sampler_properties sampler_lifetime info
	info_size info_format mem_info mem_properties formats_required formats_usable formats_count read_errors write_errors fill_errors copy_errors
	to_buffer_errors from_buffer_errors unmap_errors info_errors formats_errors sampler_errors sampler_with_properties_errors sampler_info_errors
	sampler_retain_errors sampler_release_errors map_errors map_image_errors create_errors create_with_properties_errors create_2d_errors
	create_3d_errors migrate_padded unmap_unawaited map_outlives_queue`)
