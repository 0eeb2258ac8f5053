// Faults in shared virtual memory.
#include "layer.h"

FAULT(svm_fill_drops_last_pattern, context, "a fill of shared virtual memory stops one pattern short")
BEFORE(svm_fill_drops_last_pattern, clEnqueueSVMMemFill, if (size > pattern_size && fire()) size -= pattern_size;)
