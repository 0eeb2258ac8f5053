package trace

import (
	"fmt"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

// Allocated implements [harness.Recorder].
func (r *Recorder) Allocated(memory []byte, noise harness.Noise) {
	r.mu.Lock()
	defer r.mu.Unlock()
	name := r.names.addHost(memory)
	code := fmt.Sprintf("unsigned char *%s = %s(host_memory(%d, %d), %[3]d, %#[5]x);", name, noiseFunction(noise), len(memory), cl.PointerTo(memory)%4096, noise.Seed)
	r.send(r.lane(), Step{Index: r.next(), Code: code, OnlyFor: []string{name}})
}

// Randomized implements [harness.Recorder].
func (r *Recorder) Randomized(memory []byte, noise harness.Noise) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.add("%s(%s, %d, %#x);", noiseFunction(noise), r.address(memory), len(memory), noise.Seed)
}

func noiseFunction(noise harness.Noise) string {
	if noise.Finite {
		return "random_finite"
	}
	return "random_bytes"
}

// Stored implements [harness.Recorder].
func (r *Recorder) Stored(memory []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.add("memcpy(%s, %s, %d);", r.address(memory), bytesLiteral(memory), len(memory))
}

func (r *Recorder) address(memory []byte) string {
	address, found := r.names.address(cl.PointerTo(memory), true)
	if !found {
		r.emit(Step{Inexpressible: "the case writes to memory that the trace does not know"})
	}
	return address
}

// Poisoned implements [harness.Recorder].
func (r *Recorder) Poisoned() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.add("#ifdef M_PERTURB\nmallopt(M_PERTURB, %#x); /* overwrites freed memory */\n#endif", harness.PoisonByte)
}
