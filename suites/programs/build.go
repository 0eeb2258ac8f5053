package programs

import (
	"errors"
	"strings"
	"sync/atomic"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/kernels"
	"github.com/clconform/clconform/suites/internal/negative"
	"github.com/clconform/clconform/suites/internal/queries"
)

// buildPast is what has happened to a program before it is built as widerStamp.
var buildPast = harness.NewAxis("after",
	of("build", func(t *harness.T, p cl.Program) { built(t, p, otherStamp.on()) }),
	of("queries", func(t *harness.T, p cl.Program) {
		expectKernels(t, built(t, p, otherStamp.on()), otherStamp.kernels...)
		expectOptions(t, p, t.Device.ID, otherStamp.options)
		expectOtherKernel(t, p, 1)
	}),
	of("launch", func(t *harness.T, p cl.Program) {
		expectStamp(t, t.Queue(), built(t, p, otherStamp.on()), otherStamp.value)
	}),
	of("same_build", func(t *harness.T, p cl.Program) { built(t, p, widerStamp.on()) }),
	of("failure", failToBuild),
	of("build_and_failure", func(t *harness.T, p cl.Program) { failToBuild(t, built(t, p, otherStamp.on())) }),
	of("bad_options", func(t *harness.T, p cl.Program) {
		_ = t.Invalid(func() error { return p.Build(noOption) }) // its code has a test of its own
	}),
	of("compilation", func(t *harness.T, p cl.Program) { compiled(t, p, otherStamp.on()) }, linker),
)

func expectOtherKernel(t *harness.T, program cl.Program, arguments uint32) {
	kernel := harness.Must(program.CreateKernel("stamp_other"))
	queries.Expect(t, kernel.Info(cl.InfoKernelNumArgs), arguments)
	t.Must(kernel.Release())
}

// expectOptions allows other spaces between the options.
func expectOptions(t *harness.T, program cl.Program, device cl.Device, options string) {
	query := program.BuildInfo(device, cl.InfoProgramBuildOptions)
	if got := harness.Must(cl.Text(query)); got == options || strings.Join(strings.Fields(got), " ") != options {
		expectText(t, query, options)
	}
}

var _ = add(harness.Test{
	Name: "rebuild",
	Rule: harness.Rule{Call: buildProgram, Text: "replaces all that an earlier build of the program has left, whether that succeeded or not"},
	Axes: harness.Axes{buildPast},
	Run: func(t *harness.T) {
		program := unbuilt(t)
		buildPast.Of(t)(t, program)
		t.Must(rebuild(t, program, widerStamp.on()))
		expectStamp(t, t.Queue(), program, widerStamp.value)
		expectKernels(t, program, widerStamp.kernels...)
		expectOtherKernel(t, program, 2)
		expectBuild(t, program, t.Device.ID, cl.BuildSuccess, cl.ProgramBinaryTypeExecutable)
		expectOptions(t, program, t.Device.ID, widerStamp.options)
	},
})

var noOptions = harness.NewAxis("options", harness.V("null", cl.CString(nil)), harness.V("empty", cl.CText("")))

var _ = add(harness.Test{
	Name: "rebuild_without_options",
	Rule: harness.Rule{Call: buildProgram, Text: "keeps no option and no kernel of an earlier build from source"},
	Axes: harness.Axes{noOptions},
	Run: func(t *harness.T) {
		program := built(t, unbuilt(t), widerStamp.on())
		expectKernels(t, program, widerStamp.kernels...)
		expectStamp(t, t.Queue(), built(t, program, cl.Build{Options: noOptions.Of(t)}), plainStamp.value)
		expectKernels(t, program, plainStamp.kernels...)
		expectOptions(t, program, t.Device.ID, "")
		negative.Refuse(t, func() error { return negative.ErrorOf(program.CreateKernel("third")) }, cl.ErrInvalidKernelName)
	},
})

var _ = add(harness.Test{
	Name: "rebuild_binary",
	Rule: harness.Rule{Call: programInfo + ", " + buildProgram, Text: "gives the binary of the latest build"},
	Run: func(t *harness.T) {
		program := built(t, unbuilt(t), cl.Build{})
		first := binariesOf(t, program)
		second := binariesOf(t, built(t, program, otherStamp.on()))
		expectStamp(t, t.Queue(), built(t, second.load(t), cl.Build{}), otherStamp.value)
		expectStamp(t, t.Queue(), built(t, first.load(t), cl.Build{}), plainStamp.value)
	},
})

var _ = add(harness.Test{
	Name: "programs_apart",
	Rule: harness.Rule{Call: buildProgram + ", clCreateKernel", Text: "keeps programs apart that differ only in their options, and their kernels of one name"},
	Run: func(t *harness.T) {
		variants := []variant{plainStamp, otherStamp, widerStamp}
		var outs []harness.Checker
		for i := range 2 * len(variants) {
			v := variants[i%len(variants)]
			outs = append(outs, startStamp(t, t.Queue(), newKernel(t, v.program(), "stamp"), v.value))
		}
		t.Check(outs...)
	},
})

type optioned struct {
	options string
	value   uint32
}

var optionsAxis = harness.NewAxis("options",
	harness.V("spaces", optioned{"  -D  UNUSED   -D VALUE=7  ", 7}).Thorough(),
	harness.V("long", optioned{strings.Repeat(" -D UNUSED_BUT_LONG_ENOUGH_TO_ADD_UP ", 130) + "-D VALUE=9", 9}),
	harness.V("name_only", optioned{"-D ONE -D VALUE=ONE+ONE", 2}).Thorough(),
	harness.V("each_standard", optioned{"-cl-single-precision-constant -cl-denorms-are-zero -cl-opt-disable -cl-mad-enable -cl-no-signed-zeros " +
		"-cl-unsafe-math-optimizations -cl-finite-math-only -cl-fast-relaxed-math -w -Werror -cl-std=CL1.1 -D VALUE=__FAST_RELAXED_MATH__+4", 5}).Thorough(),
)

var _ = add(harness.Test{
	Name: "build_options",
	Rule: harness.Rule{Call: buildProgram, Text: "applies each of its options, and keeps a copy of them"},
	Axes: harness.Axes{optionsAxis},
	Run: func(t *harness.T) {
		o := optionsAxis.Of(t)
		options := cl.CText(o.options)
		program := built(t, unbuilt(t), cl.Build{Options: options})
		clear(options)
		expectStamp(t, t.Queue(), program, o.value)
		if query := program.BuildInfo(t.Device.ID, cl.InfoProgramBuildOptions); harness.Must(cl.Text(query)) != o.options {
			expectOptions(t, program, t.Device.ID, strings.Join(strings.Fields(o.options), " "))
		}
	},
})

// state is what a program must say of itself.
type state struct {
	reach   func(*harness.T) cl.Program
	status  cl.BuildStatus
	options string
	types   []cl.BinaryType // nil if the specification leaves it open
}

func only[V any](value V) []V { return []V{value} }

var stateAxis = harness.NewAxis("program",
	harness.V("new", state{unbuilt, cl.BuildNone, "", only(cl.ProgramBinaryTypeNone)}),
	harness.V("built", state{otherStamp.shared, cl.BuildSuccess, otherStamp.options, only(cl.ProgramBinaryTypeExecutable)}),
	harness.V("failed", state{failed, cl.BuildError, brokenStamp.options, only(cl.ProgramBinaryTypeNone)}),
	harness.V("failed_later", state{func(t *harness.T) cl.Program {
		program := built(t, unbuilt(t), otherStamp.on())
		failToBuild(t, program)
		return program
	}, cl.BuildError, brokenStamp.options, nil}),
	harness.V("compiled", state{callerObject, cl.BuildSuccess, linkedStamp.options, only(cl.ProgramBinaryTypeCompiledObject)}, linker),
	harness.V("compile_failed", state{func(t *harness.T) cl.Program {
		program := unbuilt(t)
		_ = program.Compile(brokenStamp.on(), 0, nil, nil) // its code has a test of its own
		return program
	}, cl.BuildError, brokenStamp.options, only(cl.ProgramBinaryTypeNone)}, linker),
	harness.V("library", state{calleeLibrary, cl.BuildSuccess, "-create-library", only(cl.ProgramBinaryTypeLibrary)}, linker),
	harness.V("loaded", state{func(t *harness.T) cl.Program { return reloaded(t, plainStamp.shared(t)) }, cl.BuildNone, "", nil}),
	harness.V("loaded_object", state{func(t *harness.T) cl.Program { return reloaded(t, calleeObject(t)) }, cl.BuildNone, "", only(cl.ProgramBinaryTypeCompiledObject)}, linker),
	harness.V("loaded_library", state{func(t *harness.T) cl.Program { return reloaded(t, calleeLibrary(t)) }, cl.BuildNone, "", only(cl.ProgramBinaryTypeLibrary)}, linker),
)

var stateQuery = harness.NewAxis("query",
	harness.V("status", cl.InfoProgramBuildStatus), harness.V("options", cl.InfoProgramBuildOptions),
	harness.V("log", cl.InfoProgramBuildLog), harness.V("binary_type", cl.InfoProgramBinaryType, cl12),
)

var _ = add(harness.Test{
	Name: "build_state",
	Rule: harness.Rule{Call: buildInfo, Text: "describes the latest build, compilation or link of the program, or that there has been none"},
	Axes: harness.Axes{stateAxis, stateQuery},
	Where: func(c harness.Case) bool {
		name, s := stateQuery.Of(c), stateAxis.Of(c)
		if name == cl.InfoProgramBinaryType {
			return s.types != nil
		}
		return !strings.HasPrefix(stateAxis.NameOf(c), "loaded_") && (name != cl.InfoProgramBuildLog || s.status != cl.BuildSuccess)
	},
	Run: func(t *harness.T) {
		s := stateAxis.Of(t)
		program := s.reach(t)
		switch query := program.BuildInfo(t.Device.ID, stateQuery.Of(t)); stateQuery.Of(t) {
		case cl.InfoProgramBuildStatus:
			queries.Expect(t, query, s.status)
		case cl.InfoProgramBuildOptions:
			expectOptions(t, program, t.Device.ID, s.options)
		case cl.InfoProgramBinaryType:
			queries.Expect(t, query, s.types...)
		default:
			expectLog(t, query, s.status)
		}
	},
})

func expectLog(t *harness.T, query cl.Query, status cl.BuildStatus) {
	if status == cl.BuildNone {
		expectText(t, query, "")
		return
	}
	log := expectTerminated(t, query)
	t.Advisory("the specification does not say what a log holds", func() {
		if !strings.Contains(string(log), "meant to fail") {
			t.Reject(log, "the log of a failed build lacks the text of its #error")
		}
	})
}

func expectTerminated(t *harness.T, query cl.Query) []byte {
	var size int
	t.Must(query.Raw(0, nil, &size))
	harness.AtLeast(t, "the size of "+query.String(), size, 1)
	harness.AtMost(t, "the size of "+query.String(), size, 1<<24)
	answer := t.Host(size).Bytes
	t.Must(query.Raw(size, answer, nil))
	t.As(wrongQuery, func() { t.Compare("the end of "+query.String(), answer[size-1:], []byte{0}) })
	return answer
}

var _ = add(harness.Test{
	Name: "build_log_renewed",
	Rule: harness.Rule{Call: buildInfo, Text: "gives the log of the latest build, and not that of a failure before it"},
	Run: func(t *harness.T) {
		program := unbuilt(t)
		failToBuild(t, program)
		query := program.BuildInfo(t.Device.ID, cl.InfoProgramBuildLog)
		expectTerminated(t, query)
		built(t, program, cl.Build{})
		if log := harness.Must(cl.List[byte](query)); strings.Contains(string(log), "error: this build is meant to fail") {
			t.As(wrongQuery, func() { t.Reject(log, "the log still has the error of the build before") })
		}
	},
})

// notified is a call that takes a callback. It returns the program that it is about.
type notified struct {
	call    string
	failure cl.Error // 0 if it succeeds
	prepare func(*harness.T) func(notify func(cl.Program)) (cl.Program, error)
}

func notifiedBuild(v variant, failure cl.Error, start func(*harness.T) cl.Program) notified {
	return notified{buildProgram, failure, func(t *harness.T) func(func(cl.Program)) (cl.Program, error) {
		program := start(t)
		return func(notify func(cl.Program)) (cl.Program, error) {
			return program, program.BuildWith(cl.Build{Options: cl.CText(v.options), Notify: notify})
		}
	}}
}

func notifiedCompilation(v variant, failure cl.Error) notified {
	return notified{compileProgram, failure, func(t *harness.T) func(func(cl.Program)) (cl.Program, error) {
		program := unbuilt(t)
		return func(notify func(cl.Program)) (cl.Program, error) {
			return program, program.Compile(cl.Build{Options: cl.CText(v.options), Notify: notify}, 0, nil, nil)
		}
	}}
}

func notifiedLink(options cl.CString, input func(*harness.T) cl.Program) notified {
	return notified{linkProgram, 0, func(t *harness.T) func(func(cl.Program)) (cl.Program, error) {
		inputs := only(input(t))
		return func(notify func(cl.Program)) (cl.Program, error) {
			return t.Context().Link(cl.Build{Options: options, Notify: notify}, 1, inputs)
		}
	}}
}

var notifiedAxis = harness.NewAxis("call",
	harness.V("build", notifiedBuild(plainStamp, 0, unbuilt)),
	harness.V("rebuild", notifiedBuild(plainStamp, 0, func(t *harness.T) cl.Program { return built(t, unbuilt(t), plainStamp.on()) })),
	harness.V("build_binary", notifiedBuild(plainStamp, 0, func(t *harness.T) cl.Program { return reloaded(t, plainStamp.shared(t)) })),
	harness.V("failed_build", notifiedBuild(brokenStamp, cl.ErrBuildProgramFailure, unbuilt)),
	harness.V("compile", notifiedCompilation(otherStamp, 0), linker),
	harness.V("failed_compile", notifiedCompilation(brokenStamp, cl.ErrCompileProgramFailure), linker),
	harness.V("link", notifiedLink(nil, func(t *harness.T) cl.Program { return compiled(t, unbuilt(t), otherStamp.on()) }), linker),
	harness.V("link_library", notifiedLink(asLibrary.Options, calleeObject), linker),
)

const notifiesText = "calls its callback once, with the program, when the outcome can be seen from it"

var _ = add(harness.Test{
	Name: "build_callback",
	Rule: harness.Rule{Call: buildProgram + ", " + compileProgram + ", " + linkProgram, Text: notifiesText},
	Clause: func(c harness.Case) harness.Rule {
		return harness.Rule{Call: notifiedAxis.Of(c).call, Text: notifiesText}
	},
	Axes: harness.Axes{notifiedAxis},
	Run: func(t *harness.T) {
		n, want := notifiedAxis.Of(t), cl.BuildSuccess
		begin := n.prepare(t)
		var program cl.Program
		var seen atomic.Int32
		seen.Store(int32(cl.BuildNone))
		var callback *harness.Callback
		var err error
		t.MustReturn(func() {
			callback, err = harness.WatchBuild(t, func(notify func(cl.Program)) (err error) {
				program, err = begin(notify)
				return err
			}, func(got cl.Program) {
				if status, err := cl.Value[cl.BuildStatus](got.BuildInfo(t.Device.ID, cl.InfoProgramBuildStatus)); err == nil {
					seen.Store(int32(status))
				}
			})
		})
		if n.failure == 0 {
			t.Must(err)
		} else if want = cl.BuildError; err != nil { // a driver that does not wait has no failure to return
			t.Refused(err, n.failure, cl.ErrBuildProgramFailure)
		}
		expectOneCall(t, callback, program)
		t.As(wrongQuery, func() {
			harness.Equal(t, "in the callback, CL_PROGRAM_BUILD_STATUS", cl.BuildStatus(seen.Load()), want)
		})
	},
})

func expectOneCall(t *harness.T, callback *harness.Callback, program cl.Program) {
	t.As(wrongData, func() {
		if !t.Eventually(callback.Called) {
			t.Failf("the callback was not called")
		}
		t.Pause()
		harness.Equal(t, "the number of calls of the callback", callback.Calls(), 1)
		harness.Equal(t, "the program that the callback got", cl.Program(callback.Object()), program)
	})
}

var _ = add(harness.Test{
	Name: "build_callback_not_kept",
	Rule: harness.Rule{Call: buildProgram, Text: "calls a callback for its own build only, which is complete by then"},
	Run: func(t *harness.T) {
		program := unbuilt(t)
		callback, err := harness.WatchBuild(t, func(notify func(cl.Program)) error {
			return program.BuildWith(cl.Build{Options: cl.CText(otherStamp.options), Notify: notify})
		})
		t.Must(err)
		expectOneCall(t, callback, program)
		expectStamp(t, t.Queue(), program, otherStamp.value)
		t.Must(rebuild(t, program, cl.Build{}))
		expectOneCall(t, callback, program)
	},
})

var _ = add(harness.Test{
	Name: "build_threads",
	Rule: harness.Rule{Call: buildProgram, Text: "may be called from several threads at once, for different programs"},
	Run: func(t *harness.T) {
		variants := []variant{plainStamp, otherStamp, widerStamp}
		programs := make([]cl.Program, len(variants))
		for i, v := range variants {
			v.shared(t) // so that a driver with a cache has little to do
			programs[i] = unbuilt(t)
		}
		t.Parallel(len(variants), func(t *harness.T, i int) { built(t, programs[i], variants[i].on()) })
		for i, v := range variants {
			expectStamp(t, t.Queue(), programs[i], v.value)
		}
	},
})

var unloadAxis = harness.NewAxis("call",
	harness.V("platform", func(t *harness.T) error { return t.Device.PlatformID.UnloadCompiler() }, cl12),
	harness.V("1.1", func(*harness.T) error { return cl.UnloadCompiler() }),
)

var _ = add(harness.Test{
	Name: "unload_compiler",
	Rule: harness.Rule{Call: "clUnloadPlatformCompiler, clUnloadCompiler", Text: "is only a hint: what was built stays usable, and later builds work"},
	Axes: harness.Axes{unloadAxis},
	Run: func(t *harness.T) {
		program, later := built(t, unbuilt(t), otherStamp.on()), fromSource(t, kernels.Stamp)
		for range 2 {
			err := unloadAxis.Of(t)(t)
			if errors.Is(err, cl.ErrNoSuchFunction) && unloadAxis.NameOf(t) == "1.1" {
				t.Skip("the driver lacks clUnloadCompiler, which a loader answers by itself")
			}
			t.Must(err)
		}
		expectStamp(t, t.Queue(), program, otherStamp.value)
		expectBuild(t, program, t.Device.ID, cl.BuildSuccess, cl.ProgramBinaryTypeExecutable)
		expectOptions(t, program, t.Device.ID, otherStamp.options)
		expectStamp(t, t.Queue(), built(t, later, cl.Build{}), plainStamp.value)
	},
})
