package cl

// SVMAlloc is clSVMAlloc.
func (c Context) SVMAlloc(flags MemFlags, size, alignment int) (Pointer, error) {
	made := invoke(clSVMAlloc, []any{c, flags, size, alignment}, func(call *Call, result uintptr) {
		if call.Result = result; result == 0 {
			call.Status = ErrNullResult
		}
	})
	return Pointer(made.Result), made.err()
}

// SVMFree is clSVMFree.
func (c Context) SVMFree(memory Pointer) {
	invoke(clSVMFree, []any{c, memory}, func(*Call, uintptr) {})
}
