package command

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

// Queries returns every query of an object that the device's version has.
func (p Place) Queries(t *harness.T) (list []cl.Query) {
	names := []cl.MemInfo{
		cl.InfoMemType, cl.InfoMemFlags, cl.InfoMemSize, cl.InfoMemHostPtr, cl.InfoMemMapCount, cl.InfoMemReferenceCount,
		cl.InfoMemContext, cl.InfoMemAssociatedMemobject, cl.InfoMemOffset,
	}
	ofImages := []cl.ImageInfo{
		cl.InfoImageFormat, cl.InfoImageElementSize, cl.InfoImageRowPitch, cl.InfoImageSlicePitch, cl.InfoImageWidth, cl.InfoImageHeight, cl.InfoImageDepth,
	}
	if t.Device.AtLeast(1, 2) {
		ofImages = append(ofImages, cl.InfoImageArraySize, cl.InfoImageBuffer, cl.InfoImageNumMipLevels, cl.InfoImageNumSamples)
	}
	if t.Device.AtLeast(2, 0) {
		names = append(names, cl.InfoMemUsesSVMPointer)
	}
	if t.Device.AtLeast(3, 0) {
		names = append(names, cl.InfoMemProperties)
	}
	for _, name := range names {
		list = append(list, p.Mem.Info(name))
	}
	for _, name := range ofImages {
		if p.Kind == Image {
			list = append(list, p.Mem.ImageInfo(name))
		}
	}
	return list
}

// Ask asks every query of an object, and judges no answer.
func (p Place) Ask(t *harness.T) {
	for _, query := range p.Queries(t) {
		harness.Must(cl.List[byte](query))
	}
}

// MustRefuse leaves the error's code to the call's own test.
func MustRefuse(t *harness.T, err error, code cl.Error) {
	if err == nil {
		t.Refused(err, code)
	}
}

// Provoke makes calls that are found invalid only after a look at a whole object. None would touch memory if it were accepted.
func (p Place) Provoke(t *harness.T) {
	MustRefuse(t, t.Invalid(func() error { return p.Mem.Info(0).Raw(0, nil, new(int)) }), cl.ErrInvalidValue)
	if p.Kind == Image {
		MustRefuse(t, t.Invalid(func() error { return p.Mem.ImageInfo(0).Raw(0, nil, new(int)) }), cl.ErrInvalidValue)
		return
	}
	if p.Whole.(*harness.Buffer).Parent != nil {
		return // some drivers look only at the parent's size, which has its own test
	}
	MustRefuse(t, t.Invalid(func() error {
		_, err := p.Mem.CreateSubBuffer(0, cl.BufferCreateTypeRegion, &cl.Region{})
		return err
	}), cl.ErrInvalidBufferSize)
	beyond := Map(t, p, cl.MapRead)
	beyond.Dst.Offset = p.Len()
	MustRefuse(t, t.OutOfBounds(func() error { return beyond.Issue(t.Queue(), cl.Events{}) }), cl.ErrInvalidValue)
}
