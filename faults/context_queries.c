// Faults in what platforms, devices, contexts, queues and events say about themselves.
#include "layer.h"

#define OVERSIZE(fn) AFTER(sizes_one_too_large, fn, if (result == CL_SUCCESS && !value && size_ret && fire()) ++*size_ret;)

FAULT(sizes_one_too_large, context, "a query for the size alone gives one byte too many")
OVERSIZE(clGetPlatformInfo)
OVERSIZE(clGetContextInfo)
OVERSIZE(clGetCommandQueueInfo)
OVERSIZE(clGetEventInfo)
OVERSIZE(clGetEventProfilingInfo)

#define NEED_VALUE(fn) BEFORE(size_needs_value, fn, if (value_size && !value && fire()) return CL_INVALID_VALUE;)

FAULT(size_needs_value, context, "a query that has a param_value_size and no param_value is refused")
NEED_VALUE(clGetPlatformInfo)
NEED_VALUE(clGetDeviceInfo)
NEED_VALUE(clGetContextInfo)
NEED_VALUE(clGetCommandQueueInfo)
NEED_VALUE(clGetEventInfo)
NEED_VALUE(clGetEventProfilingInfo)

FAULT(platform_count_doubled, context, "clGetPlatformIDs counts each platform twice when it also stores them")
AFTER(platform_count_doubled, clGetPlatformIDs,
    if (result == CL_SUCCESS && platforms && count && fire()) *count *= 2;
)

FAULT(version_in_lower_case, context, "version strings start with a small letter")
AFTER(version_in_lower_case, clGetPlatformInfo,
    if (ANSWERED(CL_PLATFORM_VERSION) && fire()) *(char *)value = 'o';
)
AFTER(version_in_lower_case, clGetDeviceInfo,
    if (ANSWERED(CL_DEVICE_VERSION) && fire()) *(char *)value = 'o';
)

FAULT(device_bool_is_mask, context, "CL_DEVICE_ENDIAN_LITTLE has every bit set")
AFTER(device_bool_is_mask, clGetDeviceInfo,
    if (ANSWERED(CL_DEVICE_ENDIAN_LITTLE) && fire()) *(cl_bool *)value *= ~0u;
)

FAULT(device_lacks_profiling, context, "CL_DEVICE_QUEUE_PROPERTIES leaves out profiling")
AFTER(device_lacks_profiling, clGetDeviceInfo,
    if (ANSWERED(CL_DEVICE_QUEUE_PROPERTIES) && fire()) *(cl_command_queue_properties *)value &= ~CL_QUEUE_PROFILING_ENABLE;
)

FAULT(device_is_own_parent, context, "a device names itself as its parent")
AFTER(device_is_own_parent, clGetDeviceInfo,
    if (ANSWERED(CL_DEVICE_PARENT_DEVICE) && fire()) *(cl_device_id *)value = device;
)

FAULT(context_counts_extra_device, context, "CL_CONTEXT_NUM_DEVICES is one too many")
AFTER(context_counts_extra_device, clGetContextInfo,
    if (ANSWERED(CL_CONTEXT_NUM_DEVICES) && fire()) ++*(cl_uint *)value;
)

FAULT(queue_names_first_device, context, "CL_QUEUE_DEVICE is the first device of the queue's context")
AFTER(queue_names_first_device, clGetCommandQueueInfo,
    cl_context context;
    cl_device_id devices[64];
    if (ANSWERED(CL_QUEUE_DEVICE) && next(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL) == CL_SUCCESS &&
        real.clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices, devices, NULL) == CL_SUCCESS && fire())
        *(cl_device_id *)value = devices[0];
)

FAULT(queue_properties_ignored, context, "clCreateCommandQueueWithProperties ignores its properties")
BEFORE(queue_properties_ignored, clCreateCommandQueueWithProperties,
    if (props && fire()) props = NULL;
)

FAULT(queue_property_not_set, context, "clSetCommandQueueProperty succeeds and changes nothing")
BEFORE(queue_property_not_set, clSetCommandQueueProperty,
    if (fire()) return CL_SUCCESS;
)

FAULT(event_without_context, context, "CL_EVENT_CONTEXT is NULL")
AFTER(event_without_context, clGetEventInfo,
    if (ANSWERED(CL_EVENT_CONTEXT) && fire()) *(cl_context *)value = NULL;
)

FAULT(user_event_starts_queued, context, "a new user event is CL_QUEUED")
AFTER(user_event_starts_queued, clGetEventInfo,
    if (ANSWERED(CL_EVENT_COMMAND_EXECUTION_STATUS) && event_type(event) == CL_COMMAND_USER && *(cl_int *)value == CL_SUBMITTED && fire())
        *(cl_int *)value = CL_QUEUED;
)

FAULT(profiling_end_in_microseconds, context, "END is counted in microseconds")
AFTER(profiling_end_in_microseconds, clGetEventProfilingInfo,
    if (ANSWERED(CL_PROFILING_COMMAND_END) && fire()) *(cl_ulong *)value /= 1000;
)

FAULT(feature_queries_fail, process, "the queries for shared virtual memory and for the host timer give an error")
BEFORE(feature_queries_fail, clGetDeviceInfo, if (param == CL_DEVICE_SVM_CAPABILITIES && fire()) return CL_OUT_OF_RESOURCES;)
BEFORE(feature_queries_fail, clGetPlatformInfo, if (param == CL_PLATFORM_HOST_TIMER_RESOLUTION && fire()) return CL_OUT_OF_RESOURCES;)
