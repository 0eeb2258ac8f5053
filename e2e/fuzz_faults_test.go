//go:build reference

package e2e

import "testing"

func TestFuzzFindsEachFaultThatCorruptsBufferData(t *testing.T) {
	for _, fault := range []string{
		"read_ignores_offset", "read_overruns_host", "write_unaligned_host", "write_drops_last_chunk", "blocking_write_returns_early",
		"copy_swaps_offsets", "copy_ignores_wait_list", "fill_truncates_pattern", "fill_short_pattern_alignment", "fill_reads_pattern_late",
		"read_rect_ignores_host_origin", "write_rect_default_pitch", "map_ignores_offset", "map_write_hides_contents", "map_moves_host_ptr",
		"alloc_copy_skips_copy", "sub_buffer_kernel_origin", "sub_buffer_fill_origin", "migrate_to_host_loses_tail",
		"task_spoils_host_source", "staged_rect_misplaces_rows",
	} {
		t.Run(fault, func(t *testing.T) {
			m := inFolder(t).with(fault)
			m.driver = "reference"
			m.expectFaultsOwn(t, m.fuzzUntilFinding(t, aroundPoCL))
		})
	}
}
