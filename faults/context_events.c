// Faults in when commands run, when callbacks come, and how long objects live.
#include "layer.h"

FAULT(wait_lists_ignored, context, "reads, writes and copies ignore their wait lists")
#define IGNORE_WAIT_LIST(fn) BEFORE(wait_lists_ignored, fn, if (nwait && wait && fire()) nwait = 0, wait = NULL;)
IGNORE_WAIT_LIST(clEnqueueReadBuffer)
IGNORE_WAIT_LIST(clEnqueueWriteBuffer)
IGNORE_WAIT_LIST(clEnqueueCopyBuffer)

FAULT(kernel_waits_for_first_event, context, "a kernel waits for the first event of its list only")
BEFORE(kernel_waits_for_first_event, clEnqueueNDRangeKernel,
    if (nwait > 1 && wait && fire()) nwait = 1;
)

FAULT(kernel_runs_one_item_short, context, "a kernel's last work-item does not run")
BEFORE(kernel_runs_one_item_short, clEnqueueNDRangeKernel,
    size_t fewer = dims == 1 && global ? global[0] - 1 : 0;
    if (fewer && local && local[0] == 1 && fire()) global = &fewer;
)

FAULT(marker_waits_for_nothing, context, "a marker on an out-of-order queue ignores its wait list")
BEFORE(marker_waits_for_nothing, clEnqueueMarkerWithWaitList,
    if (nwait && wait && out_of_order(queue) && fire()) nwait = 0, wait = NULL;
)

FAULT(queues_out_of_order, context, "every queue that clCreateCommandQueue makes is out-of-order")
BEFORE(queues_out_of_order, clCreateCommandQueue,
    if (fire()) props |= CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
)

FAULT(flush_refused, context, "clFlush gives CL_OUT_OF_RESOURCES")
BEFORE(flush_refused, clFlush,
    if (queue && fire()) return CL_OUT_OF_RESOURCES;
)

FAULT(failure_is_success, context, "a negative status completes a user event")
BEFORE(failure_is_success, clSetUserEventStatus,
    if (status < 0 && fire()) status = CL_COMPLETE;
)

FAULT(callbacks_called_at_once, context, "a callback is called when it is set, with the status CL_QUEUED")
BEFORE(callbacks_called_at_once, clSetEventCallback,
    if (event && notify && fire()) notify(event, CL_QUEUED, user_data);
)

FAULT(callback_dropped_on_failure, context, "a callback set on an event that has failed never runs")
BEFORE(callback_dropped_on_failure, clSetEventCallback,
    if (notify && event_status(event) < 0 && fire()) return CL_SUCCESS;
)

FAULT(destructor_called_at_once, context, "a context's destructor callback is called when it is set")
BEFORE(destructor_called_at_once, clSetContextDestructorCallback,
    if (context && notify && fire()) return notify(context, user_data), CL_SUCCESS;
)

FAULT(retain_context_does_nothing, context, "clRetainContext adds no reference")
BEFORE(retain_context_does_nothing, clRetainContext,
    if (context && fire()) return CL_SUCCESS;
)
