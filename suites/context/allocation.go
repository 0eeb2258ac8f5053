package context

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/internal/imagemodel"
	"github.com/clconform/clconform/internal/model"
)

// A large object has no model. It is written in strips of whole rows, each from another place in the same host memory.
const (
	stripRows   = 16
	stripShifts = 251
	probeSize   = 256
)

// slab is a large buffer or 2D image, seen as rows.
type slab struct {
	mem           cl.Mem
	isImage       bool
	rowSize, rows int
	data          []byte
}

func newSlab(t *harness.T, isImage bool, size int) slab {
	s := slab{isImage: isImage, rowSize: 64 * kib}
	if isImage {
		s.rowSize = min(s.rowSize, int(deviceValue[uint](t, cl.InfoDeviceImage2DMaxWidth))*command.PlainFormat.Size)
		size = min(size, min(int(deviceValue[uint](t, cl.InfoDeviceImage2DMaxHeight)), 1<<14)*s.rowSize)
	}
	s.rows = max(1, size/s.rowSize/stripRows) * stripRows
	s.data = t.Host(stripRows*s.rowSize + stripShifts*command.PlainFormat.Size).Bytes
	if !isImage {
		s.mem = harness.Must(t.Context().CreateBuffer(0, s.rows*s.rowSize, nil))
		return s
	}
	spec := imagemodel.Spec{Shape: imagemodel.ShapeOf(cl.MemObjectImage2D, s.pixels(s.rows)), Format: command.PlainFormat}.Resolve(t)
	s.mem = harness.Must(spec.Create(spec.Flags, &spec.Format.ImageFormat, new(spec.Desc()), nil))
	return s
}

func (s slab) pixels(rows int) cl.Vec { return cl.Vec{s.rowSize / command.PlainFormat.Size, rows, 1} }

// strip returns what the strip that starts at a row is filled with.
func (s slab) strip(row int) []byte {
	return s.data[row/stripRows%stripShifts*command.PlainFormat.Size:][:stripRows*s.rowSize]
}

func (s slab) write(queue cl.Queue, blocking bool, row int) error {
	if s.isImage {
		return queue.WriteImage(s.mem, blocking, &cl.Vec{0, row, 0}, new(s.pixels(stripRows)), cl.Pitch{}, s.strip(row))
	}
	return queue.WriteBuffer(s.mem, blocking, row*s.rowSize, stripRows*s.rowSize, s.strip(row))
}

func (s slab) read(queue cl.Queue, row int, into []byte) error {
	if s.isImage {
		return queue.ReadImage(s.mem, true, &cl.Vec{0, row, 0}, new(s.pixels(stripRows)), cl.Pitch{}, into)
	}
	return queue.ReadBuffer(s.mem, true, row*s.rowSize, len(into), into)
}

// probe has a kernel load the start of a strip and store other bytes there.
func (s slab) probe(t *harness.T, row int, got []byte) {
	want := append([]byte(nil), s.strip(row)...)
	own, load, store := command.Window(s.mem, row*s.rowSize, want[:probeSize]), command.NDRangeKernel, command.NDRangeKernel
	if s.isImage {
		pixels := model.Packed(cl.Vec{probeSize / command.PlainFormat.Size, 1, 1}, command.PlainFormat.Size)
		own.Kind, own.Origin, own.Want = command.Image, &cl.Vec{0, row, 0}, pixels.In(want)
		load, store = command.KernelFromImage, command.KernelToImage
	}
	loaded := command.Buffer.New(t, probeSize)
	load.On(t, own, loaded).Start(t.Queue(), cl.Events{})
	store.On(t, command.Buffer.New(t, probeSize), own).Start(t.Queue(), cl.Events{})
	t.Check(loaded)
	t.Must(s.read(t.Queue(), row, got))
	t.Compare("a strip that a kernel stored to", got, want)
}

// The limits leave a shared machine usable.
var allocationSizes = harness.NewAxis("size",
	harness.V("two_of_4m", func(d *harness.Device) []uint64 { return []uint64{min(4*mib, d.MaxAlloc/2), min(4*mib, d.MaxAlloc/2)} }),
	harness.V("half_limit", func(d *harness.Device) []uint64 { return []uint64{min(d.MaxAlloc/2, d.GlobalMem/8, 1024*mib)} }).Thorough(),
	harness.V("four_large", func(d *harness.Device) []uint64 {
		size := min(d.MaxAlloc/2, d.GlobalMem/16, 256*mib)
		return []uint64{size, size, size, size}
	}).Thorough(),
)

var allocatedMemory = harness.NewAxis("memory", harness.V("buffer", false), harness.V("image", true, harness.Images, harness.LittleEndian))

var _ = add(harness.Test{
	Name:  "allocation",
	Rule:  harness.Rule{Call: "clCreateBuffer, clCreateImage", Text: "give large objects that keep all that is written to them, and that kernels load from and store to"},
	Needs: compiler,
	Axes:  harness.Axes{allocatedMemory, allocationSizes, blocking},
	Run: func(t *harness.T) {
		var slabs []slab
		for _, size := range allocationSizes.Of(t)(t.Device) {
			if size > 16*mib {
				t.MayRunOut()
			}
			s := newSlab(t, allocatedMemory.Of(t), int(size))
			for row := 0; row < s.rows; row += stripRows {
				t.Must(s.write(t.Queue(), blocking.Of(t), row))
			}
			slabs = append(slabs, s)
		}
		for _, s := range slabs {
			got := t.Host(stripRows * s.rowSize).Bytes
			for row := 0; row < s.rows; row += stripRows {
				t.Must(s.read(t.Queue(), row, got))
				t.Compare("a strip", got, s.strip(row))
			}
			s.probe(t, s.rows-stripRows, got)
		}
	},
})
