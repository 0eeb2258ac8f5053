// Faults in what events wait for and report, as real drivers had them.
#include "tracking.h"

#define QUEUE_OF(event) QUERIED(cl_command_queue, clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE)
#define STATUS_ANSWERED (ANSWERED(CL_EVENT_COMMAND_EXECUTION_STATUS) && *(cl_int *)value >= CL_COMPLETE)

// https://github.com/intel/compute-runtime/commit/1985035f908f
FAULT(marker_accepts_foreign_event, context, "a marker accepts an event of another context")
AFTER(marker_accepts_foreign_event, clEnqueueMarkerWithWaitList, if (result == CL_INVALID_CONTEXT && fire()) result = enqueue_nothing(queue, event);)

// https://github.com/pocl/pocl/commit/ec2f18762ccf
FAULT(barrier_gives_no_event, context, "a barrier does not store its event")
BEFORE(barrier_gives_no_event, clEnqueueBarrierWithWaitList, if (event && fire()) event = NULL;)

// https://github.com/pocl/pocl/issues/201
FAULT(wait_skips_user_events, context, "clWaitForEvents does not wait for a user event")
BEFORE(wait_skips_user_events, clWaitForEvents,
    for (cl_uint i = 0; wait && i < nwait; i++)
        if (event_type(wait[i]) == CL_COMMAND_USER && event_status(wait[i]) > CL_COMPLETE && fire()) {
            if (i > 0) next(i, wait);
            return i + 1 < nwait ? next(nwait - i - 1, wait + i + 1) : CL_SUCCESS;
        }
)

// A driver holds back on the host whatever depends on a user event, so the next two need work that is really running.
#define RUNNING_ELSEWHERE (nwait == 1 && wait && !gated() && QUEUE_OF(wait[0]) != queue && event_status(wait[0]) > CL_COMPLETE)

// https://github.com/intel/compute-runtime/commit/dd63f96836ad
FAULT(profiled_marker_skips_other_queues, context, "a marker of a profiling queue does not wait for a running command of another queue")
BEFORE(profiled_marker_skips_other_queues, clEnqueueMarkerWithWaitList,
    if (event && QUERIED(cl_command_queue_properties, clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES) & CL_QUEUE_PROFILING_ENABLE &&
        RUNNING_ELSEWHERE && fire())
        nwait = 0, wait = NULL;
)

// https://github.com/intel/compute-runtime/commit/9d91e85f5c5f
FAULT(marker_without_event_dropped, context, "a marker without an event does not make an in-order queue wait for a running command of another")
BEFORE(marker_without_event_dropped, clEnqueueMarkerWithWaitList,
    if (queue && !event && !out_of_order(queue) && RUNNING_ELSEWHERE && fire()) return CL_SUCCESS;
)

// https://github.com/intel/compute-runtime/commit/2e249d819e23
FAULT(map_event_overtakes_running_work, buffers, "the event of a map is complete at once, although earlier commands of its queue still run")
BEFORE(map_event_overtakes_running_work, clEnqueueMapBuffer,
    bool behind = queue && note(queue)->count && !blocking && event && !nwait && !gated() && !out_of_order(queue);
    void *result = next(A_clEnqueueMapBuffer);
    if (result && behind && fire()) note(*event)->size = 1;
    return result;
)
ON_COMMAND(map_event_overtakes_running_work, note(queue)->count = !blocks;)
AFTER(map_event_overtakes_running_work, clFinish, note(queue)->count = 0;)
ON_LAST_RELEASE(map_event_overtakes_running_work, Event, event)
BEFORE(map_event_overtakes_running_work, clWaitForEvents, if (nwait == 1 && wait && note(wait[0])->size) return CL_SUCCESS;)
AFTER(map_event_overtakes_running_work, clGetEventInfo, if (STATUS_ANSWERED && note(event)->size) *(cl_int *)value = CL_COMPLETE;)

// A queue's note has the event of its last command that nothing has flushed.
#define KNOWS_LAST_EVENT(id, ...) \
    ON_COMMAND(id, __VA_ARGS__ note(queue)->ptr = event && !blocks ? *event : NULL; if (event) *note(*event) = (struct note){.ptr = queue};)

// https://gitlab.freedesktop.org/mesa/mesa/-/commit/ed3f7eadad15
FAULT(release_does_not_flush, context, "a command stays queued after the release of its queue, until it is waited for")
KNOWS_LAST_EVENT(release_does_not_flush)
AFTER(release_does_not_flush, clFlush, note(queue)->ptr = NULL;)
AFTER(release_does_not_flush, clFinish, note(queue)->ptr = NULL;)
BEFORE(release_does_not_flush, clWaitForEvents,
    for (cl_uint i = 0; wait && i < nwait; i++) note(wait[i])->count = 0, note(note(wait[i])->ptr)->ptr = NULL;
)
ON_LAST_RELEASE(release_does_not_flush, Event, event)
BEFORE(release_does_not_flush, clReleaseCommandQueue,
    struct note *last = note(note(queue)->ptr);
    if (queue && last->ptr == queue && fire()) last->count = 1;
)
AFTER(release_does_not_flush, clGetEventInfo, if (STATUS_ANSWERED && note(event)->count) *(cl_int *)value = CL_QUEUED;)
BEFORE(release_does_not_flush, clSetEventCallback, if (notify && note(event)->count) return CL_SUCCESS;)

// https://gitlab.freedesktop.org/mesa/mesa/-/commit/da4b27452b3c
FAULT(finish_updates_last_event_first, context, "right after clFinish, a command that another followed is still running")
KNOWS_LAST_EVENT(finish_updates_last_event_first,
    struct note *earlier = note(note(queue)->ptr);
    if (earlier->ptr == queue && !blocks) earlier->count = 1;
)
AFTER(finish_updates_last_event_first, clFinish, note(queue)->ptr = NULL, note(NULL)->count = 1;)
AFTER(finish_updates_last_event_first, clWaitForEvents, note(NULL)->count = 0;)
ON_COMMAND(finish_updates_last_event_first, note(NULL)->count = 0;)
ON_LAST_RELEASE(finish_updates_last_event_first, Event, event)
AFTER(finish_updates_last_event_first, clGetEventInfo,
    if (STATUS_ANSWERED && *(cl_int *)value == CL_COMPLETE && note(NULL)->count && note(event)->count && fire())
        *(cl_int *)value = CL_RUNNING, note(event)->count = 0;
)

#define TIME_ANSWERED (result == CL_SUCCESS && value)

// https://github.com/intel/llvm/pull/22641
FAULT(marker_timed_when_queued, context, "a marker or a barrier is timed when it is enqueued, so it ends before the commands that it waits for")
AFTER(marker_timed_when_queued, clGetEventProfilingInfo,
    if (TIME_ANSWERED && (event_type(event) == CL_COMMAND_MARKER || event_type(event) == CL_COMMAND_BARRIER) && fire())
        next(event, CL_PROFILING_COMMAND_QUEUED, value_size, value, NULL);
)

// https://github.com/kpet/clvk/commit/2de7810b46f8
FAULT(kernel_ends_when_it_starts, context, "a kernel's END time is its START time")
AFTER(kernel_ends_when_it_starts, clGetEventProfilingInfo,
    if (TIME_ANSWERED && param >= CL_PROFILING_COMMAND_END && event_type(event) == CL_COMMAND_NDRANGE_KERNEL && fire())
        next(event, CL_PROFILING_COMMAND_START, value_size, value, NULL);
)

// https://github.com/intel/compute-runtime/commit/ffc218d8a2a4
FAULT(idle_command_has_no_submit_time, context, "the SUBMIT time of a migration or a barrier is 0")
AFTER(idle_command_has_no_submit_time, clGetEventProfilingInfo,
    if (ANSWERED(CL_PROFILING_COMMAND_SUBMIT) &&
        (event_type(event) == CL_COMMAND_MIGRATE_MEM_OBJECTS || event_type(event) == CL_COMMAND_BARRIER) && fire())
        *(cl_ulong *)value = 0;
)
