// Package images tests image objects and samplers.
package images

import (
	"slices"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/axes"
)

// Suite is the images suite.
var Suite = &harness.Suite{
	Name:  "images",
	Needs: harness.Needs{harness.Images},
	Tests: slices.Concat([]harness.Test{
		create, createThin, createIgnores, longest, largest, aliasOfImage, aliasOfBuffer,

		own(read), own(write), own(mapRegion), own(fill), own(copyFrom), own(copyTo), own(toBuffer), own(fromBuffer),
		geometry(read, pitches), geometry(write, pitches), geometry(mapRegion, axes.MapFlags),
		transferFormat, fillFormat, copyTypes, copyWithin, mapPitches, mapHostPointer, mapTwice, mapSameRegion,
		migrateKeeps, migrateBacking, migrateList, migrateUndefined, twoDevices,
		waits, readAfterFailure, megabyte, otherQueue, eventType, access, destructor, releasePending, retain, outliveBuffer,

		own(loadInKernel), own(storeInKernel), readFormat, readEdges, writeFormat, writeExtremes,
		sample, sampleIntegers, sampleLinear, sampleBorder, sampleExactly, sampleLayer,
		samplerInfo, samplerInfoSize, samplerDefaults, samplerProperties, samplerLifetime,

		questionTest("info", "clGetImageInfo", imageQuery), infoSize, infoFormat,
		questionTest("mem_info", "clGetMemObjectInfo", memQuery), memProperties,
		formatsRequired, formatsUsable, formatsCount,

		readErrors.Test(), writeErrors.Test(), fillErrors.Test(), copyErrors().Test(), toBufferErrors.Test(), fromBufferErrors.Test(),
		unmapErrors.Test(), infoErrors.Test(), formatsErrors.Test(),
		createSamplerErrors, samplerPropertyErrors, samplerInfoErrors.Test(),
		samplerCountErrors("sampler_retain_errors", "clRetainSampler", cl.Sampler.Retain),
		samplerCountErrors("sampler_release_errors", "clReleaseSampler", cl.Sampler.Release),
	}, mapErrors(), createErrors(), foundTests),
}

// foundTests are for bugs that "clconform fuzz" has found in real drivers.
var foundTests = []harness.Test{migratePadded, unmapUnawaited, mapOutlivesQueue}
