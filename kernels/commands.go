package kernels

import _ "embed" // for the sources

// AddOne has the kernel "add_one", which copies bytes and adds 1 to each.
//
//go:embed add_one.cl
var AddOne string

// MovePixels has the kernels "from_image" and "to_image", which copy between a 2D image and a buffer.
//
//go:embed move_pixels.cl
var MovePixels string
