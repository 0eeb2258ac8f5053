// No driver at hand has cl_ext_immutable_memory_objects, so these faults add it: once as the
// specification has it, to show that its tests can pass, and once in name only.
#include "layer.h"

#define IMMUTABLE ((cl_mem_flags)1 << 6)
#define WRITABLE (CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_HOST_WRITE_ONLY)

#define ADVERTISES(id)                                                                  \
    BEFORE(id, clGetDeviceInfo,                                                         \
        static const char name[] = "cl_ext_immutable_memory_objects ";                  \
        const size_t extra = sizeof name - 1;                                           \
        if (param == CL_DEVICE_EXTENSIONS && (!value || value_size > extra) && fire()) { \
            char *rest = value ? (char *)memcpy(value, name, extra) + extra : NULL;     \
            cl_int result = next(device, param, value ? value_size - extra : 0, rest, size_ret); \
            if (result == CL_SUCCESS && size_ret) *size_ret += extra;                   \
            return result;                                                              \
        })

FAULT(immutable_in_name_only, buffers, "the device lists cl_ext_immutable_memory_objects and refuses its flag")
ADVERTISES(immutable_in_name_only)
BEFORE(immutable_in_name_only, clCreateBuffer, if (flags & IMMUTABLE && fire()) REFUSE(CL_INVALID_VALUE);)

FAULT(immutable_emulated, process, "not a bug: buffers honour cl_ext_immutable_memory_objects")
ADVERTISES(immutable_emulated)

#define IS_IMMUTABLE(mem) ((mem) && note(mem)->count)
#define CREATES(fn)                                                                                               \
    BEFORE(immutable_emulated, fn,                                                                                \
        bool immutable = flags & IMMUTABLE && fire();                                                             \
        if (immutable && (flags & WRITABLE || !(flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)))) REFUSE(CL_INVALID_VALUE); \
        if (immutable) flags &= ~IMMUTABLE;                                                                       \
        cl_mem made = next(A_##fn);                                                                               \
        note(made)->count = immutable;                                                                            \
        return made;)
CREATES(clCreateBuffer)
CREATES(clCreateBufferWithProperties)
BEFORE(immutable_emulated, clCreateSubBuffer, if (IS_IMMUTABLE(mem) && flags & WRITABLE) REFUSE(CL_INVALID_VALUE);)
AFTER(immutable_emulated, clCreateSubBuffer, note(result)->count = IS_IMMUTABLE(mem);)
AFTER(immutable_emulated, clCreateImage2D, note(result)->count = 0;) // it may have a dead buffer's address
AFTER(immutable_emulated, clGetMemObjectInfo, if (ANSWERED(CL_MEM_FLAGS) && IS_IMMUTABLE(mem)) *(cl_mem_flags *)value |= IMMUTABLE;)

#define PROTECTS(fn, mem) BEFORE(immutable_emulated, fn, if (IS_IMMUTABLE(mem)) return CL_INVALID_OPERATION;)
PROTECTS(clEnqueueWriteBuffer, mem)
PROTECTS(clEnqueueWriteBufferRect, mem)
PROTECTS(clEnqueueFillBuffer, mem)
PROTECTS(clEnqueueCopyBuffer, dst)
PROTECTS(clEnqueueCopyBufferRect, dst)
BEFORE(immutable_emulated, clEnqueueMapBuffer, if (IS_IMMUTABLE(mem) && flags != CL_MAP_READ) REFUSE(CL_INVALID_OPERATION);)
