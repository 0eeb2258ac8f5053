package svm

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/operation"
	"github.com/clconform/clconform/suites/internal/past"
)

var _ = addPast(shared) && addPast(unified) && addAddressPast()

func addPast(f *family) bool {
	s := past.Subject{Operations: f.operations}
	for i, m := range f.allocators {
		memory := past.Memory{
			Name: m.Name, Needs: m.Needs, Kind: m.Kind, New: m.New, Rare: i > 0,
			Suits: func(op operation.Operation) bool { return suits(op, m) },
			// Whether another device can reach unified shared memory is optional, and the other side of a command is a device allocation.
			OneDevice: f == unified,
		}
		if m.Call != "" {
			memory.Untouched, memory.Free = m.Untouched, release
		}
		s.Memories = append(s.Memories, memory)
	}
	return f.add(past.Tests(s)...)
}

func addAddressPast() bool {
	addressed := func(name string, flags cl.MemFlags) past.Memory {
		return past.Memory{Name: name, Rare: flags != 0, New: func(t *harness.T, size int) command.Place {
			return command.OfBuffer(command.AddressedBuffer(t, flags, size))
		}}
	}
	plain := addressed("plain", 0)
	plain.Untouched = func(t *harness.T, size int) command.Place {
		return command.Window(harness.Must(t.Context().CreateBufferWithProperties(command.WithAddress, 0, size, nil)), 0, make([]byte, size))
	}
	for _, test := range past.Tests(past.Subject{
		Memories:   []past.Memory{plain, addressed("copy_host_ptr", cl.MemCopyHostPtr), addressed("use_host_ptr", cl.MemUseHostPtr)},
		Operations: addressOperations, Others: bufferOperations,
	}) {
		addAddressTest(test)
	}
	return true
}
