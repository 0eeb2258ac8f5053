// Package e2e runs the clconform binary on real drivers, with and without injected faults.
package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/clconform/clconform/harness/result"
)

// The checkout, and what TestMain builds from it.
var root, binary, faultLayer string

func TestMain(m *testing.M) {
	root, _ = filepath.Abs("..")
	binary, faultLayer = filepath.Join(root, "bin/clconform"), filepath.Join(root, "bin/faults.so")
	if output, err := exec.Command("make", "-C", root, "build", "bin/faults.so", "bin/faults-asan.so").CombinedOutput(); err != nil {
		fmt.Printf("%s%v\n", output, err)
		os.Exit(1)
	}
	os.Exit(m.Run())
}

// machine is where a command runs.
type machine struct {
	driver string // a name that scripts/with-driver knows; PoCL 3.1 if empty
	fault  string
	env    []string
	dir    string
}

func (m machine) command(program string, args ...string) *exec.Cmd {
	if m.driver == "" {
		m.driver = "pocl3"
	}
	cmd := exec.Command(filepath.Join(root, "scripts/with-driver"), append([]string{m.driver, program}, args...)...)
	cmd.Dir = m.dir
	cmd.Env = append(os.Environ(), m.env...)
	if m.fault != "" {
		cmd.Env = append(cmd.Env, "OPENCL_LAYERS="+faultLayer, "CLFAULT="+m.fault)
	}
	return cmd
}

// outcome is what a command printed, and how it ended.
type outcome struct {
	stdout, stderr string
	status         int
}

func execute(t *testing.T, cmd *exec.Cmd) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	var exit *exec.ExitError
	if err := cmd.Run(); err != nil && !errors.As(err, &exit) {
		t.Fatal(err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func (m machine) clconform(t *testing.T, args ...string) outcome {
	t.Helper()
	return execute(t, m.command(binary, args...))
}

// run is "clconform run", and returns the results file as well.
func (m machine) run(t *testing.T, args ...string) (outcome, result.Run) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "results.json")
	out := m.clconform(t, append([]string{"run", "--json", path}, args...)...)
	return out, readResults(t, path)
}

func readResults(t *testing.T, path string) (run result.Run) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &run)
	}
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// expect fails the test unless the command ended with the status and printed each text.
func (o outcome) expect(t *testing.T, status int, texts ...string) outcome {
	t.Helper()
	if o.status != status {
		t.Fatalf("exit status %d, want %d\n%s%s", o.status, status, o.stdout, o.stderr)
	}
	for _, text := range texts {
		if !strings.Contains(o.stdout+o.stderr, text) {
			t.Fatalf("the output lacks %q\n%s%s", text, o.stdout, o.stderr)
		}
	}
	return o
}
