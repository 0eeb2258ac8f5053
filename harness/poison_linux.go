package harness

import "github.com/ebitengine/purego"

func setPoison(value int) {
	perturb := -6 // M_PERTURB
	if mallopt, err := purego.Dlsym(purego.RTLD_DEFAULT, "mallopt"); err == nil {
		purego.SyscallN(mallopt, uintptr(perturb), uintptr(value))
	}
}
