// The reference driver has no pipes, so its faults of pipes are about saying so.
#include "program_calls.h"

FAULT(pipes_in_name_only, buffers, "the device says that it has pipes, and makes none")
AFTER(pipes_in_name_only, clGetDeviceInfo, if (ANSWERED(CL_DEVICE_MAX_PIPE_ARGS) && fire()) *(cl_uint *)value = 16;)

FAULT(buffers_pass_for_pipes, buffers, "a device without pipes makes a buffer for one, and answers for it")
BEFORE(buffers_pass_for_pipes, clCreatePipe, if (fire()) return real.clCreateBuffer(context, 0, (size_t)size * packets, NULL, err);)
BEFORE(buffers_pass_for_pipes, clGetPipeInfo, if (fire()) return CL_SUCCESS;)
