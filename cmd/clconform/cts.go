package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/internal/cts"
	"github.com/clconform/clconform/internal/outfile"
	"github.com/clconform/clconform/internal/words"
	"github.com/clconform/clconform/reports"
)

// programPlaceholder stands for the binary of a program of the CTS, in the path of --cts-json.
const programPlaceholder = "{program}"

func pathForProgram(path, binary string) string {
	return strings.ReplaceAll(path, programPlaceholder, binary)
}

// ctsPaths lists the files that some paths may come to.
func ctsPaths(templates []string) (paths []string) {
	for _, template := range templates {
		for _, program := range cts.Programs() {
			paths = append(paths, pathForProgram(template, program.Binary))
		}
	}
	return slices.Compact(paths)
}

// writeCTS writes the results of one device. What does not fit the path gets a warning and not an error,
// as a variable that is set for the CTS must not fail other runs.
func writeCTS(path string, v *gate.Verdict) (err error) {
	warn := func(format string, args ...any) {
		fmt.Fprintf(os.Stderr, "clconform: %s: %s\n", words.Line(path), fmt.Sprintf(format, args...))
	}
	incomplete := incompleteCTSTests(v)
	files := reports.CTSFiles(v, func(label string) bool { return incomplete[label] })
	if len(files) == 0 {
		warn("there is no result for it, as the selection has the cases of no test of the CTS")
	}
	if strings.Contains(path, programPlaceholder) {
		for _, file := range files {
			err = errors.Join(err, outfile.Write(pathForProgram(path, file.Cmd), file.Write))
		}
		return err
	}
	if named := namedPrograms(v.Run.Selection.Patterns, files); len(named) > 0 {
		files = named
	} else if len(files) == 0 || coversReleasedCTSTest(v) {
		if len(files) > 1 {
			warn("it has only the tests of test_buffers that release 0.1.0 covered; put %s in the path for all of %s", programPlaceholder, listPrograms(files))
		}
		return outfile.Write(path, func(w io.Writer) error { return reports.CTS(w, v) })
	}
	fullest := slices.MaxFunc(files, func(a, b reports.CTSFile) int { return len(a.Results) - len(b.Results) })
	if len(files) > 1 {
		warn("it has room only for %s; put %s in the path for all of %s", fullest.Cmd, programPlaceholder, listPrograms(files))
	}
	return outfile.Write(path, fullest.Write)
}

func listPrograms(files []reports.CTSFile) string {
	var binaries []string
	for _, file := range files {
		binaries = append(binaries, file.Cmd)
	}
	return words.List(binaries, 4)
}

// namedPrograms keeps the files of the programs whose tests the patterns name. Cases that they share cover tests of others too.
func namedPrograms(patterns []string, files []reports.CTSFile) []reports.CTSFile {
	return slices.DeleteFunc(slices.Clone(files), func(file reports.CTSFile) bool {
		return !slices.ContainsFunc(patterns, func(text string) bool {
			tests := cts.Named(text)
			return len(tests) > 0 && tests[0].Program.Binary == file.Cmd
		})
	})
}

func coversReleasedCTSTest(v *gate.Verdict) bool {
	for i := range v.Run.Cases {
		for _, label := range v.Run.Cases[i].CTS {
			if test := cts.Labelled(label); test == nil || test.Released {
				return true
			}
		}
	}
	return false
}

// incompleteCTSTests has the labels of the tests that have a default case which the results lack.
func incompleteCTSTests(v *gate.Verdict) map[string]bool {
	known, err := catalogue.AsOf(cmp.Or(v.Run.Selection.AsOf, v.Run.Version))
	if err != nil { // a snapshot or a later release wrote the results
		known = catalogue
	}
	incomplete := map[string]bool{}
	for _, planned := range known.Matching("*", false) {
		for _, d := range v.Devices {
			if _, i := v.Find(d.Index, planned.ID); i < 0 {
				for _, label := range planned.CTS {
					incomplete[label] = true
				}
			}
		}
	}
	return incomplete
}
