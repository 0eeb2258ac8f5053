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
