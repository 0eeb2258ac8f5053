package imagemodel

import (
	"bytes"
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/model"
	"github.com/clconform/clconform/internal/pixel"
)

// KernelFlags are the flags that say what kernels may do with an image.
const KernelFlags = cl.MemReadWrite | cl.MemReadOnly | cl.MemWriteOnly

// Creator is clCreateImage, or another call in its place.
type Creator func(cl.MemFlags, *cl.ImageFormat, *cl.ImageDesc, []byte) (cl.Mem, error)

// Spec describes an image to make.
type Spec struct {
	Shape
	Format pixel.Format
	// Flags without a kernel access gain CL_MEM_READ_ONLY if the device has the format only with that.
	Flags cl.MemFlags
	// Pitch is that of the host memory or the buffer that the image is made from, if any.
	Pitch cl.Pitch
	// Create, if nil, is the call of the device's version.
	Create Creator
	// Backing is that of the host memory that the image is made from.
	Backing harness.Backing
}

// Image is an image, with the pixels that it must hold.
type Image struct {
	Mem cl.Mem
	// Spec's Flags include those of the buffer.
	Spec
	// Want is the model. That of an image on a buffer is a part of the buffer's.
	Want model.View
	// Host is the memory that was passed at creation, or nil.
	Host *harness.Host
	// Buffer is what the image was made on, or nil.
	Buffer *harness.Buffer

	original model.View
}

// Supported reports whether the device advertises a format.
func Supported(t *harness.T, flags cl.MemFlags, kind cl.MemType, format cl.ImageFormat) (supported bool) {
	if flags&(KernelFlags|cl.MemKernelReadAndWrite) == 0 {
		flags = cl.MemReadWrite
	}
	t.Helper(func() {
		supported = slices.Contains(harness.Must(t.Context().ImageFormats(flags&(KernelFlags|cl.MemKernelReadAndWrite), kind)), format)
	})
	return supported
}

// Resolve returns the spec as it suits the device, or skips the case if the device lacks the format.
func (s Spec) Resolve(t *harness.T) Spec {
	if !Supported(t, s.Flags, s.Type, s.Format.ImageFormat) {
		if s.Flags&KernelFlags != 0 || !Supported(t, cl.MemReadOnly, s.Type, s.Format.ImageFormat) {
			t.Skip("the device lacks this format for this type of image")
		}
		s.Flags |= cl.MemReadOnly
	}
	if s.Create == nil {
		s.Create = t.Context().CreateImage
		if !t.Device.AtLeast(1, 2) {
			s.Create = Legacy(t.Context())
		}
	}
	if s.Format.FloatingPoint() {
		t.FiniteData() // a driver may move pixels with a kernel, which need not keep NaNs and denormals
	}
	if unpadded := s.Format.Unpadded(); unpadded.Size != s.Format.Size && s.probeSize(t) == unpadded.Size {
		s.Format = unpadded
	}
	return s
}

func (s Spec) probeSize(t *harness.T) (size int) {
	t.Helper(func() {
		desc := cl.ImageDesc{Type: cl.MemObjectImage2D, Width: 1, Height: 1}
		probe := harness.Must(s.Create(s.Flags&KernelFlags, &s.Format.ImageFormat, &desc, nil))
		size = harness.Must(cl.Value[int](probe.ImageInfo(cl.InfoImageElementSize)))
	})
	return size
}

// Legacy makes 2D and 3D images with the calls of OpenCL 1.1.
func Legacy(context cl.Context) Creator {
	return func(flags cl.MemFlags, format *cl.ImageFormat, d *cl.ImageDesc, host []byte) (cl.Mem, error) {
		if d.Type == cl.MemObjectImage3D {
			return context.CreateImage3D(flags, format, d.Width, d.Height, d.Depth, cl.Pitch{Row: d.RowPitch, Slice: d.SlicePitch}, host)
		}
		return context.CreateImage2D(flags, format, d.Width, d.Height, d.RowPitch, host)
	}
}

// New makes an image that holds random pixels, or skips the case if the device lacks the format.
// A 1D buffer image gets a buffer of its own, which takes the flags.
func New(t *harness.T, spec Spec) *Image { return NewWith(t, spec, nil) }

// NewWith is [New] for an image whose first pixels are the given ones.
func NewWith(t *harness.T, spec Spec, first [][]byte) *Image {
	spec = spec.Resolve(t)
	if spec.Type == cl.MemObjectImage1DBuffer {
		const spare = 24 // bytes past the image, which no command on it may touch
		buffer := t.PageAlignedBuffer(spec.Flags, spec.Size[0]*spec.Format.Size+spare)
		spec.Flags, spec.Pitch = spec.Flags&KernelFlags, cl.Pitch{}
		image := OnBuffer(t, spec, buffer)
		if first != nil {
			host := image.data(t, first)
			t.Must(t.Queue().WriteBuffer(buffer.Mem, true, 0, len(host.Bytes), host.Bytes))
			copy(buffer.Want, host.Want)
		}
		return image
	}
	fromHost := spec.Flags&(cl.MemUseHostPtr|cl.MemCopyHostPtr) != 0
	if !fromHost {
		spec.Pitch = cl.Pitch{}
	}
	data := spec.data(t, first)
	image := &Image{Spec: spec, Want: spec.layout().In(bytes.Clone(data.Want))}
	image.original = image.Want.Clone()
	if fromHost {
		image.Host = data
		image.create(spec.Flags, 0, data.Bytes)
		return image
	}
	image.create(spec.Flags, 0, nil)
	t.Helper(func() {
		switch {
		case spec.Flags&(cl.MemHostReadOnly|cl.MemHostNoAccess) == 0:
			t.Must(t.Queue().WriteImage(image.Mem, false, &cl.Vec{}, &spec.Size, cl.Pitch{}, data.Bytes))
		case spec.stagedInImage():
			t.Must(t.Queue().CopyImage(spec.staging(data.Bytes), image.Mem, &cl.Vec{}, &cl.Vec{}, &spec.Size))
		default:
			source := harness.Must(t.Context().CreateBuffer(cl.MemCopyHostPtr, len(data.Bytes), data.Bytes))
			t.Must(t.Queue().CopyBufferToImage(source, image.Mem, 0, &cl.Vec{}, &spec.Size))
		}
		t.Must(t.Queue().Finish())
	})
	return image
}

// stagedInImage says how pixels get past the host-access flags. Some drivers cannot copy between a buffer and a 1D array.
func (s Spec) stagedInImage() bool { return s.Type == cl.MemObjectImage1DArray }

// staging makes an image of the same shape and format that the host may access.
func (s Spec) staging(packed []byte) cl.Mem {
	return harness.Must(s.Create(s.Flags&KernelFlags|cl.MemCopyHostPtr, &s.Format.ImageFormat, new(s.Desc()), packed))
}

func (s Spec) layout() model.Region { return s.Layout(s.Format.Size, s.Pitch) }

// HostSize returns how much memory creation may read: the last row and slice count with their padding.
func (s Spec) HostSize() int { return s.layout().Step[2] * s.Size[2] }

func (s Spec) data(t *harness.T, first [][]byte) *harness.Host {
	// A whole page suits CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, which some read as a rule for host pointers.
	host := t.HostIn(s.Backing, s.HostSize(), 0)
	for at := range model.Points(s.Size) {
		if len(first) == 0 {
			break
		}
		t.Store(s.layout().In(host.Bytes).Element(at), first[0])
		first = first[1:]
	}
	copy(host.Want, host.Bytes)
	return host
}

// Untouched makes an image with memory of its own that nothing has been stored in. Its model holds only what commands store.
func Untouched(t *harness.T, spec Spec) *Image {
	spec = spec.Resolve(t)
	image := &Image{Spec: spec, Want: spec.layout().In(make([]byte, spec.HostSize()))}
	image.original = image.Want.Clone()
	image.create(spec.Flags, 0, nil)
	return image
}

// OnBuffer makes an image whose pixels are the bytes of a buffer or sub-buffer.
func OnBuffer(t *harness.T, spec Spec, buffer *harness.Buffer) *Image {
	spec = spec.Resolve(t)
	image := &Image{Spec: spec, Buffer: buffer, Want: spec.layout().In(buffer.Want)}
	image.original = image.Want.Clone()
	image.create(spec.Flags, buffer.Mem, nil)
	image.Flags |= buffer.Flags
	return image
}

func (m *Image) create(flags cl.MemFlags, buffer cl.Mem, host []byte) {
	desc := m.Desc()
	desc.RowPitch, desc.SlicePitch, desc.Mem = m.Pitch.Row, m.Pitch.Slice, buffer
	m.Mem = harness.Must(m.Create(flags, &m.Format.ImageFormat, &desc, host))
}
