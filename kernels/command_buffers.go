package kernels

import _ "embed" // for the source

// CommandBuffers has the kernels "survey", which stores what it sees of its launch, and "sample_outside".
//
//go:embed command_buffers.cl
var CommandBuffers string
