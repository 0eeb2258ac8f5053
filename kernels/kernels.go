// Package kernels embeds the OpenCL C of the suites. Each program is built once per worker, and
// some drivers compile every kernel anew at its first launch, so there are few of both.
package kernels
