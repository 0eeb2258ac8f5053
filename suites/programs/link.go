package programs

import (
	"errors"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

var linkHistory = harness.NewAxis("history",
	of("compiled_again", func(t *harness.T, program cl.Program) {
		compiled(t, compiled(t, program, linkedStamp.on()), otherStamp.on())
		expectStamp(t, t.Queue(), linked(t, cl.Build{}, program), otherStamp.value)
	}),
	of("compiled_after_build", func(t *harness.T, program cl.Program) {
		compiled(t, built(t, program, cl.Build{}), otherStamp.on())
		expectBuild(t, program, t.Device.ID, cl.BuildSuccess, cl.ProgramBinaryTypeCompiledObject)
		expectStamp(t, t.Queue(), linked(t, cl.Build{}, program), otherStamp.value)
	}),
	of("input_changed_later", func(t *harness.T, program cl.Program) {
		executable := linked(t, cl.Build{}, compiled(t, program, otherStamp.on()))
		compiled(t, program, linkedStamp.on())
		expectStamp(t, t.Queue(), executable, otherStamp.value)
	}),
	of("linked_twice", func(t *harness.T, program cl.Program) {
		compiled(t, program, linkedStamp.on())
		first := linked(t, cl.Build{}, program, calleeObject(t))
		second := linked(t, cl.Build{}, program, compiled(t, fromSource(t, "uint value(void) { return 6; }\n"), cl.Build{}))
		expectStamp(t, t.Queue(), second, 6)
		expectStamp(t, t.Queue(), first, linkedStamp.value)
		expectBuild(t, program, t.Device.ID, cl.BuildSuccess, cl.ProgramBinaryTypeCompiledObject)
	}),
	of("kernels_in_library", func(t *harness.T, program cl.Program) {
		library := linked(t, asLibrary, compiled(t, program, linkedStamp.on()), calleeLibrary(t))
		expectStamp(t, t.Queue(), linked(t, cl.Build{}, library), linkedStamp.value)
	}).Thorough(),
)

var _ = add(harness.Test{
	Name:  "link_history",
	Rule:  harness.Rule{Call: linkProgram + ", " + compileProgram, Text: "links what its inputs hold at the time, and leaves them as they are"},
	Needs: linking,
	Axes:  harness.Axes{linkHistory},
	Run:   func(t *harness.T) { linkHistory.Of(t)(t, unbuilt(t)) },
})

var lastHeader = harness.NewAxis("last", harness.V("unused", "unused.h"), harness.V("repeated", "a.h"))

var _ = add(harness.Test{
	Name:  "headers",
	Rule:  harness.Rule{Call: compileProgram, Text: "finds each header by its name, and uses the first of two of one name"},
	Needs: linking,
	Axes:  harness.Axes{lastHeader},
	Run: func(t *harness.T) {
		program := withHeaders(t, "a.h", "#define A 0x10\n", "folder/b.h", "#define VALUE (A + 0x500)\n", lastHeader.Of(t), "#define A 0x20\n")
		expectStamp(t, t.Queue(), program, includedOnce.value)
	},
})

var failedLink = harness.Plain("check", "code", "program", "callback")

var _ = add(harness.Test{
	Name:  "link_failure",
	Rule:  harness.Rule{Call: linkProgram, Text: "gives CL_LINK_PROGRAM_FAILURE if a function is missing, with a program that tells of the failure"},
	Needs: linking,
	Axes:  harness.Axes{failedLink},
	Run: func(t *harness.T) {
		inputs := only(callerObject(t))
		var program cl.Program
		link := func(notify func(cl.Program)) (err error) {
			program, err = t.Context().Link(cl.Build{Notify: notify}, 1, inputs)
			return err
		}
		var err error
		defer func() {
			if program != 0 && err != nil { // the clean-up knows only what successful calls have made
				_ = program.Release()
			}
		}()
		if failedLink.Of(t) == "callback" {
			var callback *harness.Callback
			if callback, err = harness.WatchBuild(t, link); program == 0 {
				t.Skip("the link gave no program, which link_failure/check=program is about")
			}
			expectOneCall(t, callback, program)
			return
		}
		switch err = link(nil); {
		case !errors.Is(err, cl.ErrLinkProgramFailure) && (failedLink.Of(t) == "code" || err == nil):
			t.Refused(err, cl.ErrLinkProgramFailure)
		case failedLink.Of(t) == "program":
			harness.NotEqual(t, "the program of a link that could begin", program, 0)
			expectBuild(t, program, t.Device.ID, cl.BuildError)
			expectTerminated(t, program.BuildInfo(t.Device.ID, cl.InfoProgramBuildLog))
		}
	},
})
