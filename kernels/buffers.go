package kernels

import _ "embed" // for the sources

// Transform has the kernel "transform", which loads and stores elements of any one type.
//
//go:embed transform.cl
var Transform string

// TransformHalf has the same kernel for halves.
//
//go:embed transform_half.cl
var TransformHalf string
