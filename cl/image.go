package cl

// ImageFormat is a cl_image_format.
type ImageFormat struct {
	Order ChannelOrder
	Type  ChannelType
}

// ImageDesc is a cl_image_desc.
type ImageDesc struct {
	Type                            MemType
	Width, Height, Depth, ArraySize int
	RowPitch, SlicePitch            int
	MipLevels, Samples              uint32
	Mem                             Mem
}

// CreateImage is clCreateImage.
func (c Context) CreateImage(flags MemFlags, format *ImageFormat, desc *ImageDesc, host []byte) (Mem, error) {
	return create[Mem](clCreateImage, c, flags, format, desc, host)
}

// CreateImageWithProperties is clCreateImageWithProperties.
func (c Context) CreateImageWithProperties(properties []MemProperty, flags MemFlags, format *ImageFormat, desc *ImageDesc, host []byte) (Mem, error) {
	return create[Mem](clCreateImageWithProperties, c, properties, flags, format, desc, host)
}

// CreateImage2D is clCreateImage2D.
func (c Context) CreateImage2D(flags MemFlags, format *ImageFormat, width, height, rowPitch int, host []byte) (Mem, error) {
	return create[Mem](clCreateImage2D, c, flags, format, width, height, rowPitch, host)
}

// CreateImage3D is clCreateImage3D.
func (c Context) CreateImage3D(flags MemFlags, format *ImageFormat, width, height, depth int, pitch Pitch, host []byte) (Mem, error) {
	return create[Mem](clCreateImage3D, c, flags, format, width, height, depth, pitch.Row, pitch.Slice, host)
}

// GetSupportedImageFormats is clGetSupportedImageFormats.
func (c Context) GetSupportedImageFormats(flags MemFlags, kind MemType, capacity int, formats []ImageFormat, count *uint32) error {
	return call(clGetSupportedImageFormats, c, flags, kind, capacity, formats, count)
}

// ImageFormats lists the supported formats.
func (c Context) ImageFormats(flags MemFlags, kind MemType) ([]ImageFormat, error) {
	return enumerate(func(capacity int, formats []ImageFormat, count *uint32) error {
		return c.GetSupportedImageFormats(flags, kind, capacity, formats, count)
	})
}

// ImageInfo is clGetImageInfo.
func (m Mem) ImageInfo(name ImageInfo) Query { return query(clGetImageInfo, m, name) }

// ReadImage is clEnqueueReadImage.
func (q Queue) ReadImage(image Mem, blocking bool, origin, region *Vec, pitch Pitch, host []byte, events ...Events) error {
	return call(clEnqueueReadImage, withEvents(events, q, image, blocking, origin, region, pitch.Row, pitch.Slice, host)...)
}

// WriteImage is clEnqueueWriteImage.
func (q Queue) WriteImage(image Mem, blocking bool, origin, region *Vec, pitch Pitch, host []byte, events ...Events) error {
	return call(clEnqueueWriteImage, withEvents(events, q, image, blocking, origin, region, pitch.Row, pitch.Slice, host)...)
}

// FillImage is clEnqueueFillImage.
func (q Queue) FillImage(image Mem, color []byte, origin, region *Vec, events ...Events) error {
	return call(clEnqueueFillImage, withEvents(events, q, image, color, origin, region)...)
}

// CopyImage is clEnqueueCopyImage.
func (q Queue) CopyImage(src, dst Mem, srcOrigin, dstOrigin, region *Vec, events ...Events) error {
	return call(clEnqueueCopyImage, withEvents(events, q, src, dst, srcOrigin, dstOrigin, region)...)
}

// CopyImageToBuffer is clEnqueueCopyImageToBuffer.
func (q Queue) CopyImageToBuffer(image, buffer Mem, origin, region *Vec, offset int, events ...Events) error {
	return call(clEnqueueCopyImageToBuffer, withEvents(events, q, image, buffer, origin, region, offset)...)
}

// CopyBufferToImage is clEnqueueCopyBufferToImage.
func (q Queue) CopyBufferToImage(buffer, image Mem, offset int, origin, region *Vec, events ...Events) error {
	return call(clEnqueueCopyBufferToImage, withEvents(events, q, buffer, image, offset, origin, region)...)
}

// MapImage is clEnqueueMapImage.
func (q Queue) MapImage(image Mem, blocking bool, flags MapFlags, origin, region *Vec, rowPitch, slicePitch *int, events ...Events) (Pointer, error) {
	return create[Pointer](clEnqueueMapImage, withEvents(events, q, image, blocking, flags, origin, region, rowPitch, slicePitch)...)
}
