// Package trace turns what a case does into a call trace and a standalone C program.
package trace

// Step is a piece of a case. It is sent before the driver is called, as that may be the end of
// the process, and again with the same Index once more is known.
type Step struct {
	Index int
	Code  string `json:",omitempty"` // C statements
	// Function is the C function that the code belongs in: that of a thread or a callback, or "" for main.
	Function string `json:",omitempty"`
	// Extension is 1 + the index in cl.Funcs of the extension function that the code calls.
	Extension int `json:",omitempty"`
	// Drain is the C that makes the driver carry out all that has been enqueued so far.
	Drain string `json:",omitempty"`
	// Text goes on the end of the call trace.
	Text          string `json:",omitempty"`
	Inexpressible string `json:",omitempty"`
	// OnlyFor, if set, has the variables that the code is there to set. It has no other effect.
	OnlyFor []string `json:",omitempty"`
	// Until marks a check that failed, and is the index of the last step that its program needs.
	// It takes the place of the step with its own index only in that program.
	Until int    `json:",omitempty"`
	Cause string `json:",omitempty"` // of a check
}
