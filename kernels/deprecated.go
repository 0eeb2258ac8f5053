package kernels

import _ "embed" // for the sources

// Increment has the kernel "increment", which copies a byte for each work-item and adds 1 to it.
//
// Deprecated: use [AddOne].
//
//go:embed increment.cl
var Increment string
