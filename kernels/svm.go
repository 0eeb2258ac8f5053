package kernels

import _ "embed" // for the sources

// Pointers has kernels that compare, store and follow addresses.
//
//go:embed pointers.cl
var Pointers string

// Tickets has the kernel "draw_ticket", which uses atomics that the host shares. It needs OpenCL C 2.0 or 3.0.
//
//go:embed tickets.cl
var Tickets string
