// Faults of clEnqueueTask alone.
#include "layer.h"

FAULT(task_misses_sub_buffer_origin, buffers, "a task that stores to a sub-buffer spoils the first bytes of its parent")
AFTER(task_misses_sub_buffer_origin, clSetKernelArg,
    if (result == CL_SUCCESS && index == 2) note(kernel)->ptr = value && size == sizeof(cl_mem) ? *(const cl_mem *)value : NULL;
)
AFTER(task_misses_sub_buffer_origin, clEnqueueTask,
    cl_mem dst = result == CL_SUCCESS ? note(kernel)->ptr : NULL;
    if (dst && mem_offset(dst) && fire()) scribble(queue, sub_buffer_parent(dst), 0, 4);
)

FAULT(task_spoils_host_source, buffers, "a task spoils the first byte of the buffer that it loads from, if that is in host memory")
AFTER(task_spoils_host_source, clSetKernelArg,
    if (result == CL_SUCCESS && index == 0) note(kernel)->ptr = value && size == sizeof(cl_mem) ? *(const cl_mem *)value : NULL;
)
AFTER(task_spoils_host_source, clEnqueueTask,
    cl_mem src = result == CL_SUCCESS ? note(kernel)->ptr : NULL;
    if (src && mem_flags(src) & CL_MEM_USE_HOST_PTR && fire()) scribble(queue, src, 0, 1);
)
