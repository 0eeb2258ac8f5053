package kernels

import _ "embed" // for the sources

// Increment has the kernel "increment", which copies a byte for each work-item and adds 1 to it.
//
// Deprecated: use [AddOne].
//
//go:embed increment.cl
var Increment string

// Multiply has the kernel "multiply", which multiplies bytes by a factor.
//
// Deprecated: use [AddOne].
//
//go:embed context_multiply.cl
var Multiply string
