// Package suites lists the test suites.
package suites

import (
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/suites/buffers"
	"github.com/clconform/clconform/suites/commandbuffers"
	"github.com/clconform/clconform/suites/context"
	"github.com/clconform/clconform/suites/images"
	"github.com/clconform/clconform/suites/programs"
	"github.com/clconform/clconform/suites/svm"
)

// All is every suite, in the order in which they run.
var All = []*harness.Suite{buffers.Suite, images.Suite, context.Suite, svm.Suite, commandbuffers.Suite, programs.Suite}
