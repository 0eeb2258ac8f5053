package cl

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// The binding is generated from a newer registry than a system's headers are, so these tests want
// everything in the installed ones, and the same value for every name that both know.
const installedHeader = "/usr/include/CL/cl.h"

// evaluate has the C compiler work out each expression against the installed headers.
// It leaves out a lone macro that they do not define.
func evaluate(t *testing.T, expressions []string) map[string]int64 {
	t.Helper()
	var source strings.Builder
	source.WriteString("#define CL_TARGET_OPENCL_VERSION 300\n#include <CL/cl_icd.h>\n#include <stddef.h>\n#include <stdio.h>\nint main(void) {\n")
	for _, e := range expressions {
		line := fmt.Sprintf("printf(\"%%s=%%lld\\n\", %q, (long long)(%s));\n", e, e)
		if strings.HasPrefix(e, "CL_") {
			line = "#ifdef " + e + "\n" + line + "#endif\n"
		}
		source.WriteString(line)
	}
	program := filepath.Join(t.TempDir(), "values")
	compile := exec.Command("cc", "-x", "c", "-o", program, "-")
	compile.Stdin = strings.NewReader(source.String() + "}\n")
	if output, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	output, err := exec.Command(program).Output()
	if err != nil {
		t.Fatal(err)
	}
	values := map[string]int64{}
	for line := range strings.Lines(string(output)) {
		expression, number, _ := strings.Cut(strings.TrimSpace(line), "=")
		if values[expression], err = strconv.ParseInt(number, 10, 64); err != nil {
			t.Fatal(err)
		}
	}
	return values
}

func readHeader(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile(installedHeader)
	if err != nil {
		t.Fatalf("%v; install opencl-c-headers", err)
	}
	return string(text)
}

// namesUnder lists the macros between an enumeration's heading and the next one.
func namesUnder(header, heading string) (names []string) {
	_, section, _ := strings.Cut(header, "\n/* "+heading+" ")
	section = regexp.MustCompile(`\n/\* (cl_|command |Khronos )|\n/\*\*\*`).Split(section, 2)[0]
	for _, match := range regexp.MustCompile(`(?m)^#define (CL_\w+) `).FindAllStringSubmatch(section, -1) {
		names = append(names, match[1])
	}
	return names
}

func TestEnumsHaveEveryNameOfTheHeaders(t *testing.T) {
	header := readHeader(t)
	for _, e := range Enums {
		names := namesUnder(header, e.CType)
		ofExtensions := !slices.ContainsFunc(e.Constants, func(c Constant) bool { return !regexp.MustCompile(`_(KHR|EXT|INTEL)$`).MatchString(c.Name) })
		if len(names) == 0 && !ofExtensions {
			t.Errorf("%s has no section %q", installedHeader, e.CType)
		}
		for _, name := range names {
			if !slices.ContainsFunc(e.Constants, func(c Constant) bool { return c.Name == name }) {
				t.Errorf("%s lacks %s", e.CType, name)
			}
		}
	}
}

func TestEnumsHaveTheValuesOfTheHeaders(t *testing.T) {
	var names []string
	for _, e := range Enums {
		for _, c := range e.Constants {
			names = append(names, c.Name)
		}
	}
	values := evaluate(t, names)
	if len(values) < len(names)*9/10 {
		t.Errorf("the headers know only %d of %d names", len(values), len(names))
	}
	for _, e := range Enums {
		for _, c := range e.Constants {
			// The types of update were renumbered while their extension was a draft.
			if want, known := values[c.Name]; known && c.Value != want && e != enumUpdateType {
				t.Errorf("%s is %#x, want %#x", c.Name, c.Value, want)
			}
		}
	}
}

func TestFunctionsHaveTheSlotsOfTheHeaders(t *testing.T) {
	header := readHeader(t)
	slots := map[string]int64{}
	var expressions []string
	for _, f := range Funcs {
		if regexp.MustCompile(`\b` + f.Name + `\(`).MatchString(header) {
			e := "offsetof(cl_icd_dispatch, " + f.Name + ") / sizeof(void *)"
			expressions, slots[e] = append(expressions, e), int64(f.slot)
		}
	}
	if len(expressions) < 100 {
		t.Errorf("the headers know only %d functions", len(expressions))
	}
	for e, want := range evaluate(t, expressions) {
		if slots[e] != want {
			t.Errorf("%s is %d in the binding, want %d", e, slots[e], want)
		}
	}
}
