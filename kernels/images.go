package kernels

import _ "embed" // for the sources

// Images has the kernels "read_TYPE" and "write_TYPE" for each type of image.
//
//go:embed images.cl
var Images string
