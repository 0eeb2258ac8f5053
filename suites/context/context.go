// Package context tests platforms, devices, contexts, command-queues and events.
package context

import (
	"slices"

	"github.com/clconform/clconform/harness"
)

// Suite is the context suite.
var Suite = &harness.Suite{
	Name: "context",
	Tests: slices.Concat(
		smokeTests, platformTests, deviceIDTests, deviceInfoTests, deviceLimitTests, deviceAgreementTests, subDeviceTests,
		createTests, contextErrorTests, queueTests, queueErrorTests, orderTests, progressTests, eventTests, waitTests,
		userEventTests, failureTests, barrierTests, callbackTests, profilingTests, timerTests, eventErrorTests,
		nullObjectTests, lifetimeTests, destructorTests, concurrencyTests,
	),
}
