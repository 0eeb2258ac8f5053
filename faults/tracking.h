// Hooks on whole families of calls, for faults that depend on an object's past.
#pragma once
#include "layer.h"

#define QUERIED(type, fn, object, param) ({ type v = {0}; if (object) real.fn(object, param, sizeof v, &v, NULL); v; })
#define CONTEXT_OF(mem) QUERIED(cl_context, clGetMemObjectInfo, mem, CL_MEM_CONTEXT)
#define DEVICE_COUNT(context) QUERIED(cl_uint, clGetContextInfo, context, CL_CONTEXT_NUM_DEVICES)

// ON_LAST_RELEASE runs its body before the application gives up its last reference, and then clears the object's note.
#define ON_LAST_RELEASE(id, kind, object, ...)                        \
    AFTER(id, clRetain##kind, if (object) note(object)->refs++;)      \
    BEFORE(id, clRelease##kind, if (object && note(object)->refs-- <= 0) { __VA_ARGS__ *note(object) = (struct note){0}; })

// ON_COMMAND runs its body after each command that was enqueued. `blocks` tells whether the call waited for it.
#define ON_COMMAND(id, ...)                                           \
    ENQUEUED(id, clEnqueueReadBuffer, !result, blocking, __VA_ARGS__)  \
    ENQUEUED(id, clEnqueueWriteBuffer, !result, blocking, __VA_ARGS__) \
    ENQUEUED(id, clEnqueueReadBufferRect, !result, blocking, __VA_ARGS__)  \
    ENQUEUED(id, clEnqueueWriteBufferRect, !result, blocking, __VA_ARGS__) \
    ENQUEUED(id, clEnqueueReadImage, !result, blocking, __VA_ARGS__)   \
    ENQUEUED(id, clEnqueueWriteImage, !result, blocking, __VA_ARGS__)  \
    ENQUEUED(id, clEnqueueMapBuffer, result, blocking, __VA_ARGS__)    \
    ENQUEUED(id, clEnqueueMapImage, result, blocking, __VA_ARGS__)     \
    ENQUEUED(id, clEnqueueCopyBuffer, !result, false, __VA_ARGS__)     \
    ENQUEUED(id, clEnqueueCopyBufferRect, !result, false, __VA_ARGS__) \
    ENQUEUED(id, clEnqueueFillBuffer, !result, false, __VA_ARGS__)     \
    ENQUEUED(id, clEnqueueCopyImage, !result, false, __VA_ARGS__)      \
    ENQUEUED(id, clEnqueueFillImage, !result, false, __VA_ARGS__)      \
    ENQUEUED(id, clEnqueueNDRangeKernel, !result, false, __VA_ARGS__)
#define ENQUEUED(id, fn, accepted, waited, ...) AFTER(id, fn, if (accepted) { __attribute__((unused)) bool blocks = waited; __VA_ARGS__ })

// COUNTS_WAITS makes PERIOD change whenever the application has waited for anything. It is never 0.
#define COUNTS_WAITS(id)                                 \
    ON_COMMAND(id, if (blocks) note(NULL)->count++;)     \
    AFTER(id, clFinish, note(NULL)->count++;)            \
    AFTER(id, clWaitForEvents, note(NULL)->count++;)
#define PERIOD (note(NULL)->count + 1)

// REMEMBERS_ARGUMENTS lets ON_ARGUMENT run its body before a launch for each handle-sized argument, `given`, at `index`.
// A body that sets `other` has the kernel launched with that in its place, which `dispose` then releases.
#define REMEMBERS_ARGUMENTS(id) \
    AFTER(id, clSetKernelArg, if (result == CL_SUCCESS) ARGUMENT(index) = value && size == sizeof(void *) ? *(void *const *)value : NULL;)
#define ARGUMENT(index) note((char *)kernel + 1 + (index))->ptr
#define ON_ARGUMENT(id, dispose, ...) \
    LAUNCHES(id, clEnqueueNDRangeKernel, dispose, __VA_ARGS__) LAUNCHES(id, clEnqueueTask, dispose, __VA_ARGS__)
#define LAUNCHES(id, fn, dispose, ...)                                                                        \
    BEFORE(id, fn,                                                                                            \
        cl_uint arguments = queue ? QUERIED(cl_uint, clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS) : 0;        \
        for (cl_uint index = 0; index < arguments; index++) {                                                 \
            void *given = ARGUMENT(index), *other = NULL;                                                     \
            if (given) { __VA_ARGS__ }                                                                        \
            if (!other) continue;                                                                             \
            real.clSetKernelArg(kernel, index, sizeof other, &other);                                         \
            cl_int result = next(A_##fn);                                                                     \
            real.clSetKernelArg(kernel, index, sizeof given, &given);                                         \
            real.dispose(other);                                                                              \
            return result;                                                                                    \
        })

// LEAVES_ERRCODE makes a call that succeeds under `condition` leave errcode_ret as it was.
#define LEAVES_ERRCODE(id, fn, condition)              \
    BEFORE(id, fn,                                     \
        cl_int code, *errcode_ret = err;               \
        if (err && (condition) && fire()) {            \
            err = &code;                               \
            R_##fn result = next(A_##fn);              \
            if (!result) *errcode_ret = code;          \
            return result;                             \
        })
