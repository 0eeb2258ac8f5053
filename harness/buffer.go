package harness

import (
	"github.com/clconform/clconform/cl"
)

// Buffer is a buffer or sub-buffer, with the bytes that it must hold.
type Buffer struct {
	Mem cl.Mem
	// Want is the model. A sub-buffer's is a part of its parent's.
	Want []byte
	// Flags are those given at creation, and for a sub-buffer those of its parent too.
	Flags cl.MemFlags
	// Storage is the host memory behind a CL_MEM_USE_HOST_PTR buffer, or nil.
	Storage []byte
	Parent  *Buffer
	Origin  int

	initial *Host // for a sub-buffer, its parent's
	queue   cl.Queue
}

// Buffer makes a buffer that holds random data.
func (t *T) Buffer(flags cl.MemFlags, size int) *Buffer {
	return t.BufferBy(t.Context().CreateBuffer, flags, size)
}

// BufferBy is [T.Buffer] with another call in place of clCreateBuffer.
func (t *T) BufferBy(create func(cl.MemFlags, int, []byte) (cl.Mem, error), flags cl.MemFlags, size int) *Buffer {
	return t.bufferOf(t.Host(size), create, flags).ready(t)
}

// PageAlignedBuffer is [T.Buffer] with host memory that is aligned enough for an image on the buffer.
func (t *T) PageAlignedBuffer(flags cl.MemFlags, size int) *Buffer {
	return t.bufferOf(t.HostAt(size, 0), t.Context().CreateBuffer, flags).ready(t)
}

// BufferFrom is [T.Buffer] with data of the caller's, whose model it takes over.
func (t *T) BufferFrom(data *Host, flags cl.MemFlags) *Buffer {
	return t.bufferOf(data, t.Context().CreateBuffer, flags).ready(t)
}

// UntouchedBuffer makes a buffer in which nothing has been stored. Its model holds only what commands store.
func (t *T) UntouchedBuffer(flags cl.MemFlags, size int) *Buffer {
	data := t.Host(size)
	return &Buffer{Mem: Must(t.Context().CreateBuffer(flags, size, nil)), Want: data.Want, Flags: flags, initial: data, queue: t.Queue()}
}

// QueuedBuffer is [T.Buffer] for a test that uses only [T.Queue]. It saves the wait for the buffer's data.
func (t *T) QueuedBuffer(flags cl.MemFlags, size int) *Buffer {
	return t.bufferOf(t.Host(size), t.Context().CreateBuffer, flags)
}

func (b *Buffer) ready(t *T) *Buffer {
	if b.Flags&(cl.MemUseHostPtr|cl.MemCopyHostPtr) == 0 {
		t.Helper(func() { t.Must(b.queue.Finish()) })
	}
	return b
}

func (t *T) bufferOf(data *Host, create func(cl.MemFlags, int, []byte) (cl.Mem, error), flags cl.MemFlags) *Buffer {
	size := len(data.Bytes)
	b := &Buffer{Want: data.Want, Flags: flags, initial: data, queue: t.Queue()}
	t.Helper(func() {
		if flags&(cl.MemUseHostPtr|cl.MemCopyHostPtr) != 0 {
			b.Mem = Must(create(flags, size, data.Bytes))
			return
		}
		b.Mem = Must(create(flags, size, nil))
		if flags&(cl.MemHostReadOnly|cl.MemHostNoAccess) != 0 {
			t.Must(b.queue.CopyBuffer(Must(t.Context().CreateBuffer(cl.MemCopyHostPtr, size, data.Bytes)), b.Mem, 0, 0, size))
		} else {
			t.Must(b.queue.WriteBuffer(b.Mem, false, 0, size, data.Bytes))
		}
	})
	if flags&cl.MemUseHostPtr != 0 {
		b.Storage = data.Bytes
	}
	return b
}

// SubBuffer makes a sub-buffer. Its origin is a multiple of [Device.Align].
func (t *T) SubBuffer(parent *Buffer, flags cl.MemFlags, origin, size int) *Buffer {
	b := &Buffer{
		Want: parent.Want[origin : origin+size : origin+size], Flags: parent.Flags | flags,
		Parent: parent, Origin: origin, initial: parent.initial, queue: parent.queue,
	}
	if parent.Storage != nil {
		b.Storage = parent.Storage[origin:][:size]
	}
	t.Helper(func() {
		b.Mem = Must(parent.Mem.CreateSubBuffer(flags, cl.BufferCreateTypeRegion, &cl.Region{Origin: origin, Size: size}))
	})
	return b
}

// Read returns what the buffer holds now, through [T.Queue]. Commands on other queues must be complete.
func (b *Buffer) Read(t *T) []byte { return b.read(t, true) }

// ReadLater is [Buffer.Read] without the wait: the bytes are there after the next blocking call on [T.Queue].
func (b *Buffer) ReadLater(t *T) []byte { return b.read(t, false) }

func (b *Buffer) read(t *T, blocking bool) []byte {
	size, source := len(b.Want), b.Mem
	contents := t.junk(size)
	t.Helper(func() {
		if b.Flags&(cl.MemHostWriteOnly|cl.MemHostNoAccess) != 0 {
			source = Must(t.Context().CreateBuffer(0, size, nil))
			t.Must(b.queue.CopyBuffer(b.Mem, source, 0, 0, size))
		}
		t.Must(b.queue.ReadBuffer(source, blocking, 0, size, contents))
	})
	return contents
}

// Check compares the whole buffer with its model. For a sub-buffer, it compares the parent as
// well; a test that has released the parent sets Parent to nil.
func (b *Buffer) Check(t *T) {
	what := "the buffer"
	if b.Parent != nil {
		t.compare("the parent buffer", b.Parent.Read(t), b.Parent.Want, b.Parent.original)
		what = "the sub-buffer"
	}
	t.compare(what, b.Read(t), b.Want, b.original)
}

// Compare is [Buffer.Check] for contents that the test has read itself.
func (b *Buffer) Compare(t *T, contents []byte) {
	t.compare("the buffer", contents, b.Want, b.original)
}

func (b *Buffer) original() []byte { return b.initial.original()[b.Origin:][:len(b.Want)] }
