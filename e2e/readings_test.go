package e2e

import (
	"testing"

	"github.com/clconform/clconform/harness/result"
)

// expectSeverity runs the cases, and wants each to break with the severity or, without one, to pass.
func (m machine) expectSeverity(t *testing.T, severity result.Severity, patterns ...string) {
	t.Helper()
	out, run := m.run(t, append([]string{"--history-time", "0"}, patterns...)...)
	if severity == "" || severity == result.Advisory {
		out.expect(t, 0)
	} else {
		out.expect(t, 1)
	}
	for _, c := range run.Cases {
		if c.Severity != severity || (c.Status == result.Pass) != (severity == "") {
			t.Errorf("%s is %s with the severity %q, want %q: %s", c.ID, c.Status, c.Severity, severity, c.Message)
		}
	}
}

func TestWhatTheSpecificationLeavesOpenIsAdvisory(t *testing.T) {
	machine{fault: "other_readings"}.expectSeverity(t, result.Advisory,
		"context/svm_free_errors/error=foreign_event", "buffers/unmap_errors/error=foreign_event", "buffers/fill_errors/error=ragged_*",
		"buffers/read_errors/error=buffer_is_image", "images/info_errors/error=buffer_as_image", "buffers/*_rect_errors/*origin_wraps",
		"context/marker_1.1_errors/error=null_event", "images/info/query=row_pitch/type=1d_buffer", "buffers/read_errors/error=failed_event",
		"images/create_errors/*mip_levels", "images/create_errors/*samples", "context/callback_on_failure/check=status/event=already_failed",
		"context/device_minimum/query=max_write_image_args_2.0", "context/device_minimum/query=max_global_variable_size")
	machine{fault: "unmap_refuses_pending_map,unmap_refuses_pending_image_map"}.expectSeverity(t, result.Advisory,
		"buffers/unmap_unawaited/*wait=gate*", "images/unmap_unawaited")
}

func TestWhatOnlyLaterVersionsListIsAdvisory(t *testing.T) {
	machine{driver: "oclgrind"}.expectSeverity(t, result.Advisory,
		"images/read_errors/error=null_origin", "context/set_queue_property", "buffers/create_errors/*size_above_limit")
}

func TestCorrectedTestsSuitBothReadings(t *testing.T) {
	machine{fault: "other_readings"}.expectSeverity(t, "", "images/read_region/type=1d_array")
	machine{fault: "maps_share_pointer"}.expectSeverity(t, "", "buffers/map_simultaneous/maps=same_start_reads")
	machine{fault: "unmap_refuses_pending_map"}.expectSeverity(t, "", "buffers/map_after_unmap")
}

func TestAnInvalidCallHasTheSeverityOfWhatTheDriverDid(t *testing.T) {
	for severity, id := range map[result.Severity]string{
		result.OutOfBoundsAccepted: "buffers/sub_buffer_errors/error=size_wraps",
		result.InvalidCallCrashes:  "buffers/copy_rect_errors/error=src_null",
		result.InvalidCallAccepted: "buffers/map_errors/*unknown_flag",
		result.WrongErrorCode:      "images/create_2d_errors/*zero_x.2d",
	} {
		machine{}.expectSeverity(t, severity, id)
	}
}

func TestAFailedQueryForAFeatureIsNoSkip(t *testing.T) {
	machine{fault: "feature_queries_fail"}.expectSeverity(t, result.ValidCallFails,
		"buffers/create_on_svm", "context/finish/command=svm_fill", "context/timers")
}

func TestExplainLinksToTheRulesSection(t *testing.T) {
	for id, want := range map[string]string{
		"buffers/fill":         "OpenCL_API.html#clEnqueueFillBuffer\n       section 5.2.3, since 1.2",
		"images/sample_border": "OpenCL_C.html#determining-the-border-color-or-value",
	} {
		machine{}.clconform(t, "explain", id).expect(t, 0, want)
	}
}
