package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/outfile"
	"github.com/clconform/clconform/reports"
)

type reportFormat struct {
	flag, usage string
	variable    string // in the environment: the path, if the flag is not given
	oneDevice   bool   // the format has no place for a device
	isResults   bool   // so it may replace a results file that was read
	isCTS       bool   // so it has a file for each program, and no render
	render      func(io.Writer, *gate.Verdict) error
}

var (
	htmlFormat     = reportFormat{flag: "html", usage: "a self-contained web page", render: reports.HTML}
	markdownFormat = reportFormat{flag: "markdown", usage: "a Markdown job summary", render: reports.Markdown}
)

var reportFormats = []reportFormat{
	{flag: "json", usage: "results that merge, report, bugs and diff read", isResults: true, render: reports.JSON},
	{flag: "junit", usage: "JUnit XML", render: reports.JUnit},
	htmlFormat,
	markdownFormat,
	{flag: "csv", usage: "deqp-runner's CSV", oneDevice: true, render: reports.CSV},
	{flag: "cts-json", usage: "the Khronos CTS's JSON, for each " + programPlaceholder + " in the path,", variable: "CL_CONFORMANCE_RESULTS_FILENAME", oneDevice: true, isCTS: true},
}

// verdictFlags are the report and gate flags of run, merge, report and bugs.
type verdictFlags struct {
	formats []reportFormat                                       // reportFormats if nil
	summary func(w io.Writer, v *gate.Verdict, color bool) error // reports.Terminal if formats is nil
	paths   []string                                             // for each format
	options gate.Options
	failOn  failOnFlag
	inputs  []string // results files, which only --json may replace
	saved   string   // the input that holds all the results, if one does
	journal string
}

func (f *verdictFlags) register(cmd *cobra.Command) {
	if f.formats == nil {
		f.formats, f.summary = reportFormats, reports.Terminal
	}
	flags := cmd.Flags()
	f.paths = make([]string, len(f.formats))
	for i, format := range f.formats {
		usage := "write " + format.usage + " to `FILE` (- for stdout)"
		if format.variable != "" {
			usage += "; default $" + format.variable
		}
		flags.StringVar(&f.paths[i], format.flag, "", usage)
	}
	flags.StringArrayVar(&f.options.Baselines, "baseline", nil, "expect the failures listed in `FILE`; {device} in any path is the device's slug")
	flags.StringArrayVar(&f.options.Flakes, "flakes", nil, "excuse the cases that match a regular expression in `FILE`")
	flags.StringArrayVar(&f.options.Skips, "skips", nil, "skip the cases that match a regular expression in `FILE`")
	flags.BoolVar(&f.options.Update, "update-baseline", false, "rewrite the baseline to expect these results")
	flags.BoolVar(&f.options.Strict, "strict", false, "fail on flakes, and on skips that the baseline does not list")
	f.failOn.register(cmd)
}

// failOnFlag is the mildest severity that fails a gate.
type failOnFlag struct{ result.Severity }

func (f *failOnFlag) register(cmd *cobra.Command) {
	var names []string
	for _, severity := range result.Severities {
		names = append(names, string(severity))
	}
	f.Severity = gate.DefaultFailOn
	cmd.Flags().Var(f, "fail-on", "fail only on `SEVERITY` and worse; from the worst: "+strings.Join(names, ", "))
	_ = cmd.RegisterFlagCompletionFunc("fail-on", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
}

func (f *failOnFlag) String() string { return string(f.Severity) }
func (f *failOnFlag) Type() string   { return "severity" }

func (f *failOnFlag) Set(text string) (err error) {
	f.Severity, err = result.ParseSeverity(text)
	return err
}

// requestedReport is a format, and the path that the user gave for it.
type requestedReport struct {
	reportFormat
	origin, path string
}

func perDevice(path string) bool { return strings.Contains(path, gate.DevicePlaceholder) }

func (f *verdictFlags) requested() (list []requestedReport) {
	for i, format := range f.formats {
		if path := f.paths[i]; path != "" {
			list = append(list, requestedReport{format, "--" + format.flag, path})
		} else if path := os.Getenv(format.variable); path != "" {
			list = append(list, requestedReport{format, format.variable, path})
		}
	}
	return list
}

// precheck refuses what is wrong whatever the devices turn out to be.
func (f *verdictFlags) precheck() error {
	outfile.OutliveReaders()
	f.options.FailOn = f.failOn.Severity
	if f.options.Update && len(f.options.Baselines) != 1 {
		return errors.New("--update-baseline takes exactly one --baseline")
	}
	if f.options.Update && outfile.IsStream(f.options.Baselines[0]) {
		return errors.New("--update-baseline needs a --baseline that is a regular file")
	}
	if err := f.options.CheckFiles(); err != nil {
		return err
	}
	return f.checkOutputs(nil)
}

// prepare reads the gate files, and makes sure that every report can be written.
func (f *verdictFlags) prepare(devices []result.Device) (*verdict, error) {
	g, err := gate.Load(f.options, devices, gate.Catalogue{IsCase: isCase, Matching: casesMatching})
	if err != nil {
		return nil, err
	}
	if err := f.checkOutputs(devices); err != nil {
		return nil, err
	}
	return &verdict{Gate: g, reports: f.requested(), update: f.options.Update, summary: f.summary, file: f.resultsFile()}, nil
}

// resultsFile returns a path from which the results can be read again, or "".
func (f *verdictFlags) resultsFile() string {
	for _, r := range f.requested() {
		if r.isResults && !perDevice(r.path) && !outfile.IsStream(r.path) {
			return r.path
		}
	}
	return f.saved
}

// checkOutputs passes over the paths with a placeholder when there are no devices yet.
func (f *verdictFlags) checkOutputs(devices []result.Device) error {
	expand := func(path string) (paths []string) {
		if !perDevice(path) {
			return []string{path}
		}
		for _, device := range devices {
			paths = append(paths, gate.PathFor(path, device))
		}
		return paths
	}
	outputs := f.requested()
	readOnly := slices.Concat(f.options.Flakes, f.options.Skips)
	if f.options.Update {
		outputs = append(outputs, requestedReport{reportFormat{oneDevice: true}, "--update-baseline", f.options.Baselines[0]})
	} else {
		readOnly = append(readOnly, f.options.Baselines...)
	}
	users := map[string]string{}
	for _, template := range readOnly {
		for _, path := range expand(template) {
			users[identity(path)] = "a gate flag"
		}
	}
	if f.journal != "" {
		outputs = append(outputs, requestedReport{origin: "--journal", path: f.journal})
	}
	var unwritable error
	for _, output := range outputs {
		if output.oneDevice && len(devices) > 1 && !perDevice(output.path) {
			return fmt.Errorf("%s has no place for a device, and there are %d: put %s in the path %s",
				output.origin, len(devices), gate.DevicePlaceholder, output.path)
		}
		paths := expand(output.path)
		if output.isCTS {
			paths = ctsPaths(paths)
		}
		for _, path := range paths {
			id := identity(path)
			if user := users[id]; user != "" && path != os.DevNull {
				return fmt.Errorf("%s and %s both name %s", user, output.origin, path)
			}
			if (!output.isResults || f.options.Only != nil) && slices.ContainsFunc(f.inputs, func(input string) bool { return identity(input) == id }) {
				return fmt.Errorf("%s would overwrite the results file %s", output.origin, path)
			}
			users[id] = output.origin
			if output.origin != "--journal" { // which is written in place
				unwritable = errors.Join(unwritable, outfile.Check(path))
			}
		}
	}
	if unwritable != nil {
		return exitWith(exitNoVerdict, unwritable)
	}
	return nil
}

// identity is the same for two spellings of one path.
func identity(path string) string {
	if outfile.IsStdout(path) {
		return "-"
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	} else if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		path = filepath.Join(folder, filepath.Base(path))
	}
	absolute, _ := filepath.Abs(path)
	return absolute
}
