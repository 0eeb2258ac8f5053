package kernels

import _ "embed" // for the sources

// Increment has the kernel "increment", which copies bytes and adds 1 to each.
//
//go:embed increment.cl
var Increment string

// MovePixels has the kernels "from_image" and "to_image", which copy between a 2D image and a buffer.
//
//go:embed move_pixels.cl
var MovePixels string
