package kernels

import _ "embed" // for the sources

// Images has the kernels "read_TYPE" and "write_TYPE" for each type of image.
//
//go:embed images.cl
var Images string

// ImageArguments has the kernels "describe_ACCESS", which query an image of each type, and "swap_TYPE_KIND" for read_write images.
// Most are there only with the macro THOROUGH.
//
//go:embed image_arguments.cl
var ImageArguments string
