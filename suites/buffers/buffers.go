// Package buffers tests buffer objects, and what all memory objects have in common.
package buffers

import (
	"slices"

	"github.com/clconform/clconform/harness"
)

// Suite is the buffers suite.
var Suite = &harness.Suite{
	Name: "buffers",
	Tests: slices.Concat(
		[]harness.Test{
			readTyped, readAsync, readAfterBarrier, writeTyped, writeAsync, mapReadTyped, mapWriteTyped, fillTyped,
			copyWhole, copyPartial, sizeQuery,
		},
		memoryFlagTests,
		[]harness.Test{
			subBufferTiles, subBuffersOverlapping, subBuffersOnTwoDevices, subBufferAlias, subBufferAccess,
			migrateSeveral, migrateParent, migrateImage, migrateUndefined, migrateBetweenDevices,
			dependency, twoDevices, burst, firstUse, access, readRandomSize,
		},
		rangeTests(),
		overtakingTests,
		nestedTests,
		rectTests,
		[]harness.Test{
			copyWithin, copyRectWithin, fillPattern,
			mapHostPointer, mapRefreshesHost, mapSimultaneous, mapWhileReading, mapAgain, mapAsPointer, transferInPlace,
			create, createCopies, createCopiesLarge, createMany, createWithoutErrcode, createOnSVM, info, infoSize, infoFlags, infoCounts,
			retainRelease, parentReleased, subBufferReleased, releaseInFlight, destructorOrder, destructorWaits, noLeak, kernelArgument,
			threads, threadsRetain, immutableRead, immutableFlags,
			medium, large, far, farMigration, hugeFill, largestAllocation,
		},
		transferErrorTests, rectErrorTests, objectErrorTests, foundTests,
	),
}

// foundTests are for bugs that "clconform fuzz" has found in real drivers.
var foundTests = []harness.Test{copyRectPastPitch, unmapUnawaited, finishFlushed, busyParentReleased, kernelArgumentsKept, readBeforeMarker}
