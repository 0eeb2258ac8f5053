package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

// picture is a 2D image in a format that every device with images has, for the rules that hold for any memory object.
type picture struct {
	mem  cl.Mem
	data *harness.Host
}

var (
	pictureFormat = cl.ImageFormat{Order: cl.OrderRGBA, Type: cl.ChannelUnormInt8}
	pictureRegion = cl.Vec{16, 9, 1}
)

func newPicture(t *harness.T, flags cl.MemFlags) (p picture) {
	p.data = t.Host(4 * pictureRegion[0] * pictureRegion[1])
	var initial []byte
	if flags&(cl.MemUseHostPtr|cl.MemCopyHostPtr) != 0 {
		initial = p.data.Bytes
	}
	t.Aside(func() {
		p.mem = harness.Must(t.Context().CreateImage2D(flags, &pictureFormat, pictureRegion[0], pictureRegion[1], 0, initial))
		if initial == nil {
			t.Must(t.Queue().WriteImage(p.mem, true, &cl.Vec{}, &pictureRegion, cl.Pitch{}, p.data.Bytes))
		}
	})
	return p
}

// Check reads the image back.
func (p picture) Check(t *harness.T) {
	got := t.Host(len(p.data.Want)).Bytes
	t.Aside(func() { t.Must(t.Queue().ReadImage(p.mem, true, &cl.Vec{}, &pictureRegion, cl.Pitch{}, got)) })
	t.Compare("the image", got, p.data.Want)
}
