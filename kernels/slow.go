package kernels

import _ "embed" // for the source

// Slow has the kernel "slow_add_one", which computes for a while, and then copies 16 bytes and adds 1 to each.
//
//go:embed slow.cl
var Slow string
