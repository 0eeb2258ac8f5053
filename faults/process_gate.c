// Faults for the tests of retries, journals and reports. They are not scored.
#include "layer.h"

#include <fcntl.h>

FAULT(first_write_lost, process, "the write that creates the file $CLFAULT_ONCE is not carried out; later ones are")
BEFORE(first_write_lost, clEnqueueWriteBuffer,
    int marker = open(getenv("CLFAULT_ONCE") ?: "", O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (marker >= 0 && close(marker) == 0 && fire()) return enqueue_nothing(queue, event);
)

FAULT(segfault_in_write, process, "every write to a buffer segfaults")
BEFORE(segfault_in_write, clEnqueueWriteBuffer,
    if (fire()) *(volatile int *)8 = 0;
)

FAULT(hang_in_write, process, "every write to a buffer hangs")
BEFORE(hang_in_write, clEnqueueWriteBuffer,
    while (fire()) pause();
)
