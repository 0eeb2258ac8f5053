// Faults of the queries and the errors of command buffers. An address is that of the report or the fix of a real driver.
#include "command_buffer_calls.h"

// https://github.com/pocl/pocl/commit/546fb7df164f
FAULT(properties_lack_terminator, command_buffers, "the size of a command buffer's properties has one byte for their terminator")
AFTER_EXT(properties_lack_terminator, clGetCommandBufferInfoKHR,
    if (result == CL_SUCCESS && param == BUFFER_PROPERTIES && size_ret && *size_ret && fire()) *size_ret -= 7;
)

// https://github.com/pocl/pocl/pull/1276
FAULT(queues_from_wrong_address, command_buffers, "the list of a command buffer's queues starts with something else")
AFTER_EXT(queues_from_wrong_address, clGetCommandBufferInfoKHR, if (ANSWERED(BUFFER_QUEUES) && fire()) *(void **)value = buffer;)

// https://github.com/pocl/pocl/commit/672f4c166f0f
FAULT(recording_ignores_queue, command_buffers, "a command is recorded whatever queue is given")
#define IGNORES_QUEUE(fn) BEFORE_EXT(recording_ignores_queue, fn, if (queue && fire()) queue = NULL;)
EACH_RECORDING(IGNORES_QUEUE)

FAULT(state_never_shows_recording, command_buffers, "a command buffer always says that it is executable")
AFTER_EXT(state_never_shows_recording, clGetCommandBufferInfoKHR, if (ANSWERED(BUFFER_STATE) && *(cl_uint *)value != 1 && fire()) *(cl_uint *)value = 1;)

FAULT(command_buffer_count_stays, command_buffers, "the reference count of a command buffer is always 1")
AFTER_EXT(command_buffer_count_stays, clGetCommandBufferInfoKHR, if (ANSWERED(BUFFER_REFERENCE_COUNT) && fire()) *(cl_uint *)value = 1;)

FAULT(finalized_twice, command_buffers, "a command buffer can be finalized twice")
AFTER_EXT(finalized_twice, clFinalizeCommandBufferKHR, if (result == CL_INVALID_OPERATION && fire()) result = CL_SUCCESS;)

FAULT(command_buffer_codes_are_generic, command_buffers, "the errors of the extension's own are given as CL_INVALID_VALUE")
#define GENERIC(fn) AFTER_EXT(command_buffer_codes_are_generic, fn, if (result <= INVALID_COMMAND_BUFFER && fire()) result = CL_INVALID_VALUE;)
EACH_RECORDING(GENERIC)
GENERIC(clRetainCommandBufferKHR)
GENERIC(clReleaseCommandBufferKHR)
GENERIC(clEnqueueCommandBufferKHR)
GENERIC(clGetCommandBufferInfoKHR)
GENERIC(clUpdateMutableCommandsKHR)
GENERIC(clGetMutableCommandInfoKHR)

FAULT(command_buffer_errcode_is_generic, command_buffers, "making a command buffer gives CL_OUT_OF_HOST_MEMORY for every error")
AFTER_EXT(command_buffer_errcode_is_generic, clCreateCommandBufferKHR, if (!result && err && fire()) *err = CL_OUT_OF_HOST_MEMORY;)
AFTER_EXT(command_buffer_errcode_is_generic, clRemapCommandBufferKHR, if (!result && err && fire()) *err = CL_OUT_OF_HOST_MEMORY;)

FAULT(replay_times_are_zero, command_buffers, "every time of a replay is 0, with or without profiling")
AFTER_EXT(replay_times_are_zero, clEnqueueCommandBufferKHR, if (result == CL_SUCCESS && event) note(*event)->count = 1;)
BEFORE(replay_times_are_zero, clReleaseEvent, note(event)->count = 0;)
BEFORE(replay_times_are_zero, clGetEventProfilingInfo, if (note(event)->count && value && fire()) return memset(value, 0, value_size), CL_SUCCESS;)

FAULT(replay_event_has_no_queue, command_buffers, "the event of a replay has no queue")
AFTER_EXT(replay_event_has_no_queue, clEnqueueCommandBufferKHR, if (result == CL_SUCCESS && event) note(*event)->count = 1;)
BEFORE(replay_event_has_no_queue, clReleaseEvent, note(event)->count = 0;)
AFTER(replay_event_has_no_queue, clGetEventInfo, if (ANSWERED(CL_EVENT_COMMAND_QUEUE) && note(event)->count && fire()) *(void **)value = NULL;)

FAULT(replays_lack_profiling, command_buffers, "the device says that command buffers do not support queues with profiling")
AFTER(replays_lack_profiling, clGetDeviceInfo, if (ANSWERED(SUPPORTED_QUEUE_PROPERTIES) && fire()) *(cl_ulong *)value &= ~CL_QUEUE_PROFILING_ENABLE;)

FAULT(dispatch_answers_too_little, command_buffers, "a recorded kernel gives one number of its global size, and no properties")
AFTER_EXT(dispatch_answers_too_little, clGetMutableCommandInfoKHR,
    if (result == CL_SUCCESS && param == DISPATCH_GLOBAL_SIZE && size_ret && fire()) *size_ret = sizeof(size_t);
    if (param == COMMAND_PROPERTIES && fire()) result = CL_INVALID_VALUE;
)
