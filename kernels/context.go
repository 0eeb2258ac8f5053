package kernels

import _ "embed" // for the sources

// SampleAndMultiply has the kernel "sample_and_multiply", which multiplies the pixels of an image by a factor.
//
//go:embed context_sample.cl
var SampleAndMultiply string
