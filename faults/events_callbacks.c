// Faults in event callbacks, as real drivers had them.
#include "tracking.h"

// https://gitlab.freedesktop.org/mesa/mesa/-/commit/a8296dbd5a7d
FAULT(callback_only_for_complete, context, "a callback for CL_SUBMITTED or CL_RUNNING is refused")
BEFORE(callback_only_for_complete, clSetEventCallback,
    if (event && (status == CL_SUBMITTED || status == CL_RUNNING) && fire()) return CL_INVALID_VALUE;
)

// https://github.com/kpet/clvk/commit/7e8dcb72088d
FAULT(callback_for_past_status_dropped, context, "a callback for CL_SUBMITTED or CL_RUNNING never runs if the command has got that far already")
BEFORE(callback_for_past_status_dropped, clSetEventCallback,
    if (event && notify && (status == CL_SUBMITTED || status == CL_RUNNING) && event_status(event) <= status && fire()) return CL_SUCCESS;
)

struct callback { event_notify notify; void *user_data; struct fault *silences_failure; };
static __thread cl_event notified; // whose callback this thread is in

static void CL_CALLBACK relay(cl_event event, cl_int status, void *data) {
    struct callback callback = *(struct callback *)data;
    if (callback.silences_failure && event_status(event) < 0 && fire_fault(callback.silences_failure)) return;
    cl_event outer = notified;
    notified = event;
    callback.notify(event, status, callback.user_data);
    notified = outer;
}

#define RELAYS(id, silences_failure)                                                                                         \
    BEFORE(id, clSetEventCallback,                                                                                           \
        if (notify) {                                                                                                        \
            struct callback *callback = malloc(sizeof *callback);                                                            \
            *callback = (struct callback){notify, user_data, silences_failure};                                              \
            notify = relay, user_data = callback;                                                                            \
        })

// https://github.com/pocl/pocl/issues/1430
FAULT(waiting_callback_dropped_on_failure, context, "a callback never runs if its event fails after it was set")
RELAYS(waiting_callback_dropped_on_failure, event_status(event) > CL_COMPLETE ? self : NULL)

// https://github.com/pocl/pocl/issues/1431
FAULT(callback_cannot_release_user_event, context, "the last release of a user event in its own callback crashes the driver")
RELAYS(callback_cannot_release_user_event, NULL)
ON_LAST_RELEASE(callback_cannot_release_user_event, Event, event, if (event == notified && event_type(event) == CL_COMMAND_USER && fire()) abort();)

// https://github.com/intel/compute-runtime/issues/869
FAULT(callback_cannot_open_gate, context, "a user event that a command's callback completes does not let its dependants run")
RELAYS(callback_cannot_open_gate, NULL)
BEFORE(callback_cannot_open_gate, clSetUserEventStatus, if (notified && event_type(notified) != CL_COMMAND_USER && fire()) return CL_SUCCESS;)
