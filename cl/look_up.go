package cl

// FunctionAddress is clGetExtensionFunctionAddressForPlatform.
func (p Platform) FunctionAddress(name string) uintptr {
	return prepare(clGetExtensionFunctionAddressForPlatform, []any{p, cString(name)}).invoke(settlePointer).Result
}

// FunctionAddress is clGetExtensionFunctionAddress.
func FunctionAddress(name string) uintptr {
	return prepare(clGetExtensionFunctionAddress, []any{cString(name)}).invoke(settlePointer).Result
}

// Functions names those that the device's revision of the extension has.
func (x *Extension) Functions() (names []string) {
	for i := range Funcs {
		if x.has(&Funcs[i]) {
			names = append(names, Funcs[i].Name)
		}
	}
	return names
}
