// Faults in how devices, contexts and queues belong together, as real drivers had them.
#include "tracking.h"

#define PARENT_OF(device) QUERIED(cl_device_id, clGetDeviceInfo, device, CL_DEVICE_PARENT_DEVICE)

// https://github.com/kpet/clvk/commit/1ec854e6bb34
FAULT(device_type_is_no_mask, context, "clGetDeviceIDs finds nothing for a mask of several types")
BEFORE(device_type_is_no_mask, clGetDeviceIDs,
    if (type & (type - 1) && type < CL_DEVICE_TYPE_CUSTOM << 1 && fire()) return CL_DEVICE_NOT_FOUND;
)

// https://github.com/intel/compute-runtime/commit/a651625473d9
FAULT(queue_accepts_foreign_device, context, "a queue is made for a device that is not in its context")
#define TAKES_ANY_DEVICE(fn)                                                                                                   \
    AFTER(queue_accepts_foreign_device, fn,                                                                                    \
        cl_device_id devices[64];                                                                                              \
        if (!result && device && err && *err == CL_INVALID_DEVICE && fire() &&                                                 \
            real.clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices, devices, NULL) == CL_SUCCESS)                   \
            result = next(context, devices[0], props, err);)
TAKES_ANY_DEVICE(clCreateCommandQueue)
TAKES_ANY_DEVICE(clCreateCommandQueueWithProperties)

// https://github.com/pocl/pocl/commit/e3df41e95f0a
FAULT(queue_refuses_nested_sub_device, context, "no queue can be made for a sub-device of a sub-device")
#define REFUSES_NESTED(fn) \
    BEFORE(queue_refuses_nested_sub_device, fn, cl_device_id parent = PARENT_OF(device); if (PARENT_OF(parent) && fire()) REFUSE(CL_INVALID_DEVICE);)
REFUSES_NESTED(clCreateCommandQueue)
REFUSES_NESTED(clCreateCommandQueueWithProperties)

// https://github.com/pocl/pocl/commit/0919a8930499
// A sub-device's note has its latest context, whose note counts 1 while it is alive and 2 once the sub-device is gone.
FAULT(context_does_not_hold_sub_device, context, "a sub-device is freed before its context, whose release then crashes")
AFTER(context_does_not_hold_sub_device, clCreateContext,
    if (result && PARENT_OF(devices[0])) note(devices[0])->ptr = result, *note(result) = (struct note){.count = 1, .ptr = devices[0]};
)
ON_LAST_RELEASE(context_does_not_hold_sub_device, Device, device,
    struct note *context = note(note(device)->ptr);
    if (context->count && context->ptr == device) context->count = 2;
)
ON_LAST_RELEASE(context_does_not_hold_sub_device, Context, context, if (note(context)->count == 2 && fire()) abort();)

// https://gitlab.freedesktop.org/mesa/mesa/-/commit/9a3af6e1d8a8
FAULT(unwaited_queue_leaks, context, "a queue that is released without a blocking call after its last command is never freed")
ON_COMMAND(unwaited_queue_leaks, note(queue)->count = !blocks;)
AFTER(unwaited_queue_leaks, clFinish, note(queue)->count = 0;)
ON_LAST_RELEASE(unwaited_queue_leaks, CommandQueue, queue, if (note(queue)->count && fire()) real.clRetainCommandQueue(queue);)
