package fuzz

import (
	"fmt"
	"slices"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
)

// features is what a sequence uses, or a device offers, of the things that are optional.
type features struct {
	openCL12, images, compiler, outOfOrder, peer bool
	// origins has the bits of every sub-buffer's origin, or of every origin that is aligned.
	origins int
}

func offeredBy(device result.Device, all []result.Device, align int) features {
	has := func(r harness.Requirement) bool { return !slices.Contains(device.Lacks, r.What) }
	isPeer := func(d result.Device) bool { return d.PlatformIndex == device.PlatformIndex && d.Index != device.Index }
	return features{
		openCL12: device.Version >= "1.2", images: has(harness.Images), compiler: has(harness.Compiler),
		outOfOrder: has(harness.OutOfOrder), peer: slices.ContainsFunc(all, isPeer), origins: -align,
	}
}

func (f features) align() int { return f.origins & -f.origins }

func (f features) within(offered features) bool {
	return (offered.openCL12 || !f.openCL12) && (offered.images || !f.images) && (offered.compiler || !f.compiler) &&
		(offered.outOfOrder || !f.outOfOrder) && (offered.peer || !f.peer) && f.origins&^offered.origins == 0
}

func (f features) needs() (needs harness.Needs) {
	need := func(used bool, r harness.Requirement) {
		if used {
			needs = append(needs, r)
		}
	}
	need(f.openCL12, harness.OpenCL(1, 2))
	need(f.images, harness.Images)
	need(f.images, harness.LittleEndian)
	need(f.compiler, harness.Compiler)
	need(f.outOfOrder, harness.OutOfOrder)
	need(f.peer, harness.TwoDevices)
	need(f.origins != 0, harness.Requirement{
		What: fmt.Sprintf("sub-buffers at multiples of %d bytes", f.align()),
		Met:  func(d *harness.Device) bool { return f.align()%d.Align == 0 },
	})
	return needs
}
