package cl

// Build is the arguments that clBuildProgram, clCompileProgram and clLinkProgram share. The zero value passes 0 or NULL for each.
type Build struct {
	Devices []Device
	// Miscount is added to num_devices, for negative tests.
	Miscount int
	Options  CString
	Notify   func(Program)
	// StrayUserData passes user_data without a function, which is an error.
	StrayUserData bool
}

// around puts the arguments that only one of the calls has between the shared ones.
func (b Build) around(first any, own ...any) []any {
	entry, userData := Notify{StrayUserData: b.StrayUserData}.args()
	if b.Notify != nil {
		entry, userData = register(destructorEntry, func(program, _ uintptr) { b.Notify(Program(program)) })
	}
	return append(append([]any{first, len(b.Devices) + b.Miscount, b.Devices, b.Options}, own...), entry, userData)
}

// BuildWith is clBuildProgram.
func (p Program) BuildWith(b Build) error { return call(clBuildProgram, b.around(p)...) }

// Compile is clCompileProgram.
func (p Program) Compile(b Build, count int, headers []Program, names Texts) error {
	return call(clCompileProgram, b.around(p, count, headers, names)...)
}

// Link is clLinkProgram.
func (c Context) Link(b Build, count int, inputs []Program) (Program, error) {
	return create[Program](clLinkProgram, b.around(c, count, inputs)...)
}

// UnloadCompiler is clUnloadPlatformCompiler.
func (p Platform) UnloadCompiler() error { return call(clUnloadPlatformCompiler, p) }

// UnloadCompiler is clUnloadCompiler.
func UnloadCompiler() error { return call(clUnloadCompiler) }
