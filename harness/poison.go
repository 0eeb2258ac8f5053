package harness

import (
	"os"
	"strconv"
)

// PoisonByte is what freed memory is overwritten with, where the C library can do that.
const PoisonByte = 0x5a

// PoisonFreedMemory has the C library overwrite what the driver frees while f runs,
// so that a use after free fails soon and every time. Only glibc can.
func (t *T) PoisonFreedMemory(f func()) {
	t.session.recorder.Poisoned()
	usual, _ := strconv.Atoi(os.Getenv("MALLOC_PERTURB_"))
	setPoison(PoisonByte)
	defer setPoison(usual)
	f()
}
