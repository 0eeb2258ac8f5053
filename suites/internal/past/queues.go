package past

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

const outOfOrder = cl.QueueOutOfOrderExecModeEnable

// site is where two operations run. It is chosen before the case makes anything.
type site struct {
	twoDevices bool
	queues     func(*harness.T) (first, second cl.Queue)
}

var (
	oneQueue  = site{false, func(t *harness.T) (_, _ cl.Queue) { return t.Queue(), t.Queue() }}
	twoQueues = site{false, func(t *harness.T) (_, _ cl.Queue) { return t.Queue(), t.NewQueue(cl.QueueProfilingEnable) }}
	unordered = site{false, func(t *harness.T) (_, _ cl.Queue) {
		queue := t.NewQueue(outOfOrder)
		return queue, queue
	}}
	toPeer   = site{true, UseTwoDevices}
	fromPeer = site{true, func(t *harness.T) (_, _ cl.Queue) {
		own, peer := UseTwoDevices(t)
		return peer, own
	}}
)

// Every pair of other values meets on a site that all devices have.
var (
	where = harness.NewAxis("on",
		harness.V("one_queue", oneQueue),
		harness.V("two_queues", twoQueues),
		harness.V("own_then_peer", toPeer, harness.TwoDevices).Since(sparingly),
		harness.V("peer_then_own", fromPeer, harness.TwoDevices).Since(sparingly),
		harness.V("out_of_order", unordered, harness.OutOfOrder).Since(sparingly),
	)
	oneDevice  = harness.NewAxis("on", harness.V("one_queue", oneQueue), harness.V("two_queues", twoQueues).Thorough())
	twoDevices = harness.NewAxis("on", harness.V("own_then_peer", toPeer, harness.TwoDevices), harness.V("peer_then_own", fromPeer, harness.TwoDevices))
)

func (s site) suits(m Memory) bool { return !s.twoDevices || !m.OneDevice }

// UseTwoDevices is [harness.T.UseTwoDevices] for a case that needs the same of both devices.
func UseTwoDevices(t *harness.T) (own, peer cl.Queue) {
	t.Helper(func() {
		for _, need := range t.Needs() {
			if need.What != harness.TwoDevices.What && !need.Met(t.Device.Peer) {
				t.Skip("the second device lacks %s", need.What)
			}
		}
	})
	return t.UseTwoDevices()
}

var deviceCount = harness.NewAxis("devices", harness.V("1", false), harness.V("2", true, harness.TwoDevices)).Implicit()

// HasTwoDevices reports whether a case is one that [AlsoWithTwoDevices] added.
func HasTwoDevices(t *harness.T) bool { return deviceCount.OrFirst(t) }

// AlsoWithTwoDevices gives each case of a test a twin whose context has a second device, which stays idle.
func AlsoWithTwoDevices(test harness.Test) harness.Test {
	run := test.Run
	test.Axes = append(test.Axes[:len(test.Axes):len(test.Axes)], deviceCount)
	test.Run = func(t *harness.T) {
		if deviceCount.Of(t) {
			UseTwoDevices(t)
		}
		run(t)
	}
	return test
}
