// Faults in how the context suite's calls refuse what is invalid.
#include "layer.h"

#define MISCODE(id, fn) AFTER(id, fn, if (result != CL_SUCCESS && fire()) result = CL_OUT_OF_RESOURCES;)
#define MISCODE_CREATION(id, fn) AFTER(id, fn, if (!result && err && fire()) *err = CL_OUT_OF_RESOURCES;)

FAULT(platform_errors_miscoded, context, "every error about a platform or a device is CL_OUT_OF_RESOURCES")
MISCODE(platform_errors_miscoded, clGetPlatformIDs)
MISCODE(platform_errors_miscoded, clGetPlatformInfo)
MISCODE(platform_errors_miscoded, clGetDeviceIDs)
MISCODE(platform_errors_miscoded, clGetDeviceInfo)
MISCODE(platform_errors_miscoded, clCreateSubDevices)
MISCODE(platform_errors_miscoded, clGetDeviceAndHostTimer)

FAULT(object_errors_miscoded, context, "every error about a context, a queue or an event is CL_OUT_OF_RESOURCES")
MISCODE_CREATION(object_errors_miscoded, clCreateContext)
MISCODE_CREATION(object_errors_miscoded, clCreateContextFromType)
MISCODE_CREATION(object_errors_miscoded, clCreateCommandQueue)
MISCODE_CREATION(object_errors_miscoded, clCreateCommandQueueWithProperties)
MISCODE_CREATION(object_errors_miscoded, clCreateUserEvent)
MISCODE(object_errors_miscoded, clGetContextInfo)
MISCODE(object_errors_miscoded, clSetContextDestructorCallback)
MISCODE(object_errors_miscoded, clGetCommandQueueInfo)
MISCODE(object_errors_miscoded, clGetEventInfo)
MISCODE(object_errors_miscoded, clGetEventProfilingInfo)
MISCODE(object_errors_miscoded, clSetUserEventStatus)
MISCODE(object_errors_miscoded, clSetEventCallback)
MISCODE(object_errors_miscoded, clWaitForEvents)

FAULT(command_errors_miscoded, context, "every error of a kernel, a marker, a barrier or an SVM command is CL_OUT_OF_RESOURCES")
MISCODE(command_errors_miscoded, clEnqueueNDRangeKernel)
MISCODE(command_errors_miscoded, clEnqueueTask)
MISCODE(command_errors_miscoded, clEnqueueNativeKernel)
MISCODE(command_errors_miscoded, clEnqueueMarker)
MISCODE(command_errors_miscoded, clEnqueueMarkerWithWaitList)
MISCODE(command_errors_miscoded, clEnqueueBarrierWithWaitList)
MISCODE(command_errors_miscoded, clEnqueueSVMFree)
MISCODE(command_errors_miscoded, clEnqueueSVMMemcpy)
MISCODE(command_errors_miscoded, clEnqueueSVMMemFill)
MISCODE(command_errors_miscoded, clEnqueueSVMMap)
MISCODE(command_errors_miscoded, clEnqueueSVMUnmap)
MISCODE(command_errors_miscoded, clEnqueueSVMMigrateMem)

FAULT(context_accepts_stray_user_data, context, "user_data without a callback is accepted")
BEFORE(context_accepts_stray_user_data, clCreateContext,
    if (!notify && user_data && fire()) user_data = NULL;
)

FAULT(context_needs_errcode, context, "no context is made when errcode_ret is NULL")
BEFORE(context_needs_errcode, clCreateContext, if (!err && fire()) return NULL;)
BEFORE(context_needs_errcode, clCreateContextFromType, if (!err && fire()) return NULL;)

FAULT(enqueued_wait_checks_nothing, context, "clEnqueueWaitForEvents accepts any arguments")
BEFORE(enqueued_wait_checks_nothing, clEnqueueWaitForEvents,
    if (fire()) return CL_SUCCESS;
)

FAULT(user_event_set_twice, context, "the status of a user event can be set again")
AFTER(user_event_set_twice, clSetUserEventStatus,
    if (result == CL_INVALID_OPERATION && fire()) result = CL_SUCCESS;
)
