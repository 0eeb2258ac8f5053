// Only a GPU at hand has cl_khr_semaphore, so these faults add it: once as the specification has it,
// to show that its tests can pass, and then with bugs. A signal is a marker, and a wait is a marker behind those.
#include "layer.h"

enum { CONTEXT = 0x2039, PROPERTIES = 0x203B, PAYLOAD, TYPE, COMMAND_WAIT = 0x2042, COMMAND_SIGNAL, INVALID_SEMAPHORE = -1142, MOST_EVENTS = 64 };

FAULT(semaphores_emulated, process, "not a bug: the device has cl_khr_semaphore")
FAULT(semaphore_wait_takes_first, context, "a wait for several semaphores waits only for the first")
FAULT(semaphores_careless, context, "semaphores give wrong error codes, event types and payloads")

static struct fault *chosen;

struct semaphore {
    cl_context context;
    cl_event signal;
    int references;
};

static cl_int miscoded(cl_int code) { return chosen == &semaphores_careless ? CL_OUT_OF_RESOURCES : code; }

static void *CL_API_CALL create(cl_context context, const cl_ulong *props, cl_int *err) {
    if (!context) REFUSE(miscoded(CL_INVALID_CONTEXT));
    if (!props || !*props) REFUSE(CL_INVALID_VALUE);
    if (props[0] != TYPE || props[1] != 1 || props[2]) REFUSE(CL_INVALID_PROPERTY);
    struct semaphore *made = malloc(sizeof *made);
    *made = (struct semaphore){context, NULL, 1};
    if (err) *err = CL_SUCCESS;
    return made;
}

static cl_int CL_API_CALL retain(struct semaphore *s) { return s ? (s->references++, CL_SUCCESS) : INVALID_SEMAPHORE; }

static cl_int CL_API_CALL release(struct semaphore *s) {
    if (!s) return INVALID_SEMAPHORE;
    if (--s->references) return CL_SUCCESS;
    if (s->signal) real.clReleaseEvent(s->signal);
    free(s);
    return CL_SUCCESS;
}

static cl_int CL_API_CALL info(struct semaphore *s, cl_uint param, size_t value_size, void *value, size_t *size_ret) {
    cl_ulong answer[3] = {TYPE, 1, 0};
    size_t size = param == PROPERTIES ? sizeof answer : param == TYPE ? sizeof(cl_uint) : sizeof *answer;
    if (param == CONTEXT) *answer = (uintptr_t)s->context;
    if (param == TYPE) *answer = 1;
    if (param == PAYLOAD) *answer = s->signal && event_status(s->signal) == CL_COMPLETE && chosen != &semaphores_careless;
    if (value && value_size < size) return CL_INVALID_VALUE;
    if (value) memcpy(value, answer, size);
    if (size_ret) *size_ret = size;
    return CL_SUCCESS;
}

static cl_int enqueue(cl_uint type, cl_command_queue queue, cl_uint count, struct semaphore **list, cl_uint nwait, const cl_event *wait, cl_event *event) {
    cl_context context;
    cl_event all[MOST_EVENTS], done;
    if (!queue) return miscoded(CL_INVALID_COMMAND_QUEUE);
    if (!count) return CL_INVALID_VALUE;
    if (!wait != !nwait) return CL_INVALID_EVENT_WAIT_LIST;
    if (nwait + count > MOST_EVENTS) return CL_OUT_OF_RESOURCES;
    real.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
    if (nwait) memcpy(all, wait, nwait * sizeof *wait);
    for (cl_uint i = 0; i < count; i++) {
        if (!list[i]) return INVALID_SEMAPHORE;
        if (list[i]->context != context) return CL_INVALID_CONTEXT;
        if (type == COMMAND_WAIT && list[i]->signal && (i == 0 || chosen != &semaphore_wait_takes_first)) all[nwait++] = list[i]->signal;
    }
    cl_int result = real.clEnqueueMarkerWithWaitList(queue, nwait, nwait ? all : NULL, &done);
    if (result != CL_SUCCESS) return result;
    for (cl_uint i = 0; i < count; i++) {
        if (list[i]->signal) real.clReleaseEvent(list[i]->signal);
        if ((list[i]->signal = type == COMMAND_SIGNAL ? done : NULL)) real.clRetainEvent(done);
    }
    if (!event) return real.clReleaseEvent(done);
    fault_note(chosen, *event = done)->count = type;
    return CL_SUCCESS;
}

#define ENQUEUES(name, type)                                                                                                             \
    static cl_int CL_API_CALL name(cl_command_queue queue, cl_uint count, struct semaphore **list, const cl_ulong *payloads, cl_uint nwait, \
                                   const cl_event *wait, cl_event *event) {                                                              \
        return enqueue(type, queue, count, list, nwait, wait, event);                                                                    \
    }
ENQUEUES(enqueue_signal, COMMAND_SIGNAL)
ENQUEUES(enqueue_wait, COMMAND_WAIT)

static const struct { const char *name; void *address; } functions[] = {
    {"clCreateSemaphoreWithPropertiesKHR", create}, {"clRetainSemaphoreKHR", retain}, {"clReleaseSemaphoreKHR", release},
    {"clGetSemaphoreInfoKHR", info}, {"clEnqueueSignalSemaphoresKHR", enqueue_signal}, {"clEnqueueWaitSemaphoresKHR", enqueue_wait},
};

#define EMULATES(id)                                                                                                   \
    LISTS_EXTENSION(id, "cl_khr_semaphore")                                                                            \
    BEFORE(id, clGetExtensionFunctionAddressForPlatform,                                                               \
        for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)                                              \
            if (strcmp(name, functions[i].name) == 0 && fire()) return chosen = self, functions[i].address;)           \
    AFTER(id, clGetEventInfo,                                                                                          \
        if (ANSWERED(CL_EVENT_COMMAND_TYPE) && note(event)->count && self != &semaphores_careless) *(cl_uint *)value = note(event)->count;) \
    BEFORE(id, clReleaseEvent, note(event)->count = 0;)
EMULATES(semaphores_emulated)
EMULATES(semaphore_wait_takes_first)
EMULATES(semaphores_careless)
