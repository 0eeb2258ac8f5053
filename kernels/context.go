package kernels

import _ "embed" // for the sources

// Multiply has the kernel "multiply", which multiplies bytes by a factor.
//
//go:embed context_multiply.cl
var Multiply string

// SampleAndMultiply has the kernel "sample_and_multiply", which does the same to the pixels of an image.
//
//go:embed context_sample.cl
var SampleAndMultiply string
