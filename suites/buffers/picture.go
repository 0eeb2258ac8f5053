package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/pixel"
)

// newPicture makes a 2D image in a format that every device with images has, for the rules that hold for any memory object.
func newPicture(t *harness.T, flags cl.MemFlags) *imagemodel.Image {
	return imagemodel.New(t, imagemodel.Spec{
		Shape:  imagemodel.Shape{Type: cl.MemObjectImage2D, Size: cl.Vec{16, 9, 1}},
		Format: pixel.Of(cl.OrderRGBA, cl.ChannelUnormInt8),
		Flags:  flags,
	})
}
