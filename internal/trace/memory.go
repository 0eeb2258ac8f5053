package trace

import (
	"encoding/binary"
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

// Backed implements [harness.BackingRecorder].
func (r *Recorder) Backed(memory []byte, offset, size int, backing harness.Backing) {
	r.mu.Lock()
	defer r.mu.Unlock()
	protection, sharing, file := "PROT_READ | PROT_WRITE", "MAP_PRIVATE", "NULL"
	if backing.ReadOnly {
		protection = "PROT_READ"
	} else if backing.Fenced {
		protection = "PROT_NONE"
	}
	if backing.Shared {
		sharing = "MAP_SHARED"
	}
	if backing.File {
		file = "tmpfile()"
	}
	r.add("remap(%s + %d, %d, %s, %s, %s);", r.address(memory), offset, size, protection, sharing, file)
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
	r.add("memcpy(%s, %s, %d);", r.address(memory), r.names.stored(memory), len(memory))
}

// stored writes bytes that the case has chosen. An address among them is another in the program.
func (n *names) stored(data []byte) string {
	if len(data) == 8 {
		word := binary.NativeEndian.Uint64(data)
		address, found := n.deviceAddress(cl.DeviceAddress(word))
		if pointer, known := n.address(cl.Pointer(word), false); known {
			address, found = "(uintptr_t)("+pointer+")", true
		}
		if handle := n.handles[word]; handle != "" && word != 0 {
			address, found = "(uintptr_t)"+handle, true
		}
		if found {
			return "&(cl_ulong){" + address + "}"
		}
	}
	return bytesLiteral(data)
}

// deviceAddress writes an address as an offset from the nearest one below it that a query has given.
func (n *names) deviceAddress(address cl.DeviceAddress) (string, bool) {
	var base region
	offset := uint64(1 << 30) // no case reaches further into a buffer by its address
	for _, given := range n.addresses {
		if distance := uint64(address) - given.number; distance <= offset && given.number != 0 {
			base.name, offset = given.expression, distance
		}
	}
	if base.name == "" {
		return fmt.Sprintf("%#x", uint64(address)), false
	}
	return base.at(int(offset)), true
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
