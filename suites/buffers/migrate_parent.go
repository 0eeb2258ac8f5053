package buffers

import (
	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/internal/axes"
)

var migrateParent = harness.Test{
	Name:  "migrate_parent",
	Rule:  harness.Rule{Call: migrate.call, Text: "of a buffer keeps what was written through its sub-buffer"},
	Needs: migrate.needs,
	Axes:  harness.Axes{axes.MigrationFlags, axes.Flags},
	Run: func(t *harness.T) {
		sub := subBuffer(1, 100)(t, axes.Flags.Of(t), 500)
		s := write.plan(t, within(sub, 0, len(sub.Want)))
		s.Start(t, t.Queue(), cl.Events{})
		axes.Submit(t, t.Queue(), migration([]cl.Mem{sub.Parent.Mem}, axes.MigrationFlags.Of(t)))
		s.End()
		t.Check(sub.Parent, sub)
	},
}
