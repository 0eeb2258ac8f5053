package imagemodel

import (
	"bytes"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/internal/model"
)

// Read returns what the image holds now, through [harness.T.Queue]. Commands on other queues must be complete.
func (m *Image) Read(t *harness.T) model.View {
	packed := model.Packed(m.Size, m.Format.Size)
	contents := t.Host(packed.End()).Bytes
	t.Helper(func() {
		switch {
		case m.Flags&(cl.MemHostWriteOnly|cl.MemHostNoAccess) == 0:
			t.Must(t.Queue().ReadImage(m.Mem, true, &cl.Vec{}, &m.Size, cl.Pitch{}, contents))
		case m.stagedInImage():
			staging := m.staging(contents)
			t.Must(t.Queue().CopyImage(m.Mem, staging, &cl.Vec{}, &cl.Vec{}, &m.Size))
			t.Must(t.Queue().ReadImage(staging, true, &cl.Vec{}, &m.Size, cl.Pitch{}, contents))
		default:
			staging := harness.Must(t.Context().CreateBuffer(0, len(contents), nil))
			t.Must(t.Queue().CopyImageToBuffer(m.Mem, staging, &cl.Vec{}, &m.Size, 0))
			t.Must(t.Queue().ReadBuffer(staging, true, 0, len(contents), contents))
		}
	})
	return packed.In(contents)
}

// Check compares the whole image with its model, and then the buffer that it was made on.
// A test that has released the buffer sets Buffer to nil.
func (m *Image) Check(t *harness.T) {
	got := m.Read(t)
	m.compare(t, "the image", got, m.Want, cl.Vec{}, ": no command had to change them")
	if m.Buffer != nil {
		model.Copy(m.Want, got) // takes over the bits that the format leaves open
		t.Check(m.Buffer)
	}
}

// Compare checks pixels that came from an origin in the image, and are in host or mapped memory.
// It ignores the bits that the format leaves open. What names them, as "the mapping".
func (m *Image) Compare(t *harness.T, what string, got, want model.View, origin cl.Vec) {
	m.compare(t, what, got, want, origin, "")
}

func (m *Image) compare(t *harness.T, what string, got, want model.View, origin cl.Vec, ifStray string) {
	original := m.original.Part(origin, want.Size)
	var wrong []cl.Vec
	var seen []byte // the first wrong pixel, as a command that is still running may yet change it
	stale, stray := true, true
	for start, row := range got.Rows() {
		if bytes.Equal(want.Row(start), row) {
			continue
		}
		for at := start; at[0] < want.Size[0]; at[0]++ {
			if pixel := bytes.Clone(got.Element(at)); !m.Format.Same(pixel, want.Element(at)) {
				if wrong = append(wrong, at); seen == nil {
					seen = pixel
				}
				stale = stale && bytes.Equal(pixel, original.Element(at))
				stray = stray && bytes.Equal(want.Element(at), original.Element(at))
			}
		}
	}
	if len(wrong) == 0 {
		return
	}
	fail, hint := t.Mismatch, ""
	if stale {
		fail, hint = t.Misplaced, ": they still hold the old data"
	} else if stray {
		hint = ifStray
	}
	first := wrong[0]
	fail(got.Element(first), want.Element(first), "%d of %d pixels of %s differ, from %v to %v%s\nwant  % x  %v\ngot   % x  %v",
		len(wrong), want.Count(), what, add(origin, first), add(origin, wrong[len(wrong)-1]), hint,
		want.Element(first), m.Format.Decode(want.Element(first)), seen, m.Format.Decode(seen))
}

func add(a, b cl.Vec) cl.Vec { return cl.Vec{a[0] + b[0], a[1] + b[1], a[2] + b[2]} }
