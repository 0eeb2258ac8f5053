// No driver at hand has cl_ext_immutable_memory_objects, so these faults add it: once as the
// specification has it, to show that its tests can pass, and once in name only.
#include "layer.h"

#define IMMUTABLE ((cl_mem_flags)1 << 6)
#define WRITABLE (CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_HOST_WRITE_ONLY)

#define ADVERTISES(id) LISTS_EXTENSION(id, "cl_ext_immutable_memory_objects")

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

FAULT(immutable_images_writable, images, "the device lists cl_ext_immutable_memory_objects and ignores its flag for images")
ADVERTISES(immutable_images_writable)
BEFORE(immutable_images_writable, clGetSupportedImageFormats, if (flags == IMMUTABLE) flags = CL_MEM_READ_ONLY;)
BEFORE(immutable_images_writable, clCreateImage, flags &= ~IMMUTABLE;)
BEFORE(immutable_images_writable, clCreateBuffer, flags &= ~IMMUTABLE;)

FAULT(immutable_images_blank, images, "an immutable image does not take the host's pixels, as nothing may write to it")
ADVERTISES(immutable_images_blank)
BEFORE(immutable_images_blank, clGetSupportedImageFormats, if (flags == IMMUTABLE) flags = CL_MEM_READ_ONLY;)
BEFORE(immutable_images_blank, clCreateImage, if (flags & IMMUTABLE) flags = 0, host = NULL;)

FAULT(immutable_buffer_blank, buffers, "an immutable buffer does not take the host's data, as nothing may write to it")
ADVERTISES(immutable_buffer_blank)
BEFORE(immutable_buffer_blank, clCreateBuffer, if (flags & IMMUTABLE) flags = 0, host = NULL;)
