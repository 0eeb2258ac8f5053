package cl

// SVMAlloc is clSVMAlloc.
func (c Context) SVMAlloc(flags MemFlags, size, alignment int) (Pointer, error) {
	made := prepare(clSVMAlloc, []any{c, flags, size, alignment}).invoke(settlePointer)
	return Pointer(made.Result), made.err()
}

// SVMFree is clSVMFree.
func (c Context) SVMFree(memory Pointer) {
	prepare(clSVMFree, []any{c, memory}).invoke(func(*Call, uintptr) {})
}

// Allocation is shared virtual memory, or with Through unified shared memory.
type Allocation struct {
	Context Context
	Pointer Pointer
	Through *Extension
}

// Release frees the memory. No command may be using it.
func (a Allocation) Release() error {
	if a.Through != nil {
		return a.Through.MemFree(a.Context, a.Pointer)
	}
	a.Context.SVMFree(a.Pointer)
	return nil
}

// Allocation returns what a successful call of a function that allocates has made.
func (c *Call) Allocation() Allocation {
	context, _ := c.Arg("context").(Context)
	return Allocation{context, Pointer(c.Result), c.Through}
}

// Freed returns what a successful call of a function that frees has handed back. With a callback, that is nothing.
func (c *Call) Freed() (freed []Pointer) {
	for _, arg := range c.Args {
		switch arg := arg.(type) {
		case Pointer:
			freed = []Pointer{arg}
		case []Pointer:
			freed = arg
		case Callback:
			return nil
		}
	}
	return freed
}
