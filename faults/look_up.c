// Faults in the looking up of extension functions.
#include "layer.h"

FAULT(extension_function_missing, context, "a rarely used function of a listed extension cannot be looked up")
BEFORE(extension_function_missing, clGetExtensionFunctionAddressForPlatform, if (strstr(name, "MemAdvise") && fire()) return NULL;)

FAULT(look_up_matches_prefix, context, "a name that only starts like that of a function gets its address")
BEFORE(look_up_matches_prefix, clGetExtensionFunctionAddressForPlatform,
    if (strcmp(name, "clIcdGetPlatformIDsKHRKHR") == 0 && fire()) return real.clGetPlatformIDs;
)
