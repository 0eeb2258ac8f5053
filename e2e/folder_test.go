package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// inFolder returns a machine whose commands run in a new folder with some files: name, text, name, text...
func inFolder(t testing.TB, files ...string) machine {
	t.Helper()
	m := machine{dir: t.TempDir()}
	for i := 0; i < len(files); i += 2 {
		m.write(t, files[i], files[i+1])
	}
	return m
}

func (m machine) with(fault string, env ...string) machine {
	m.fault, m.env = fault, append(env, m.env...)
	return m
}

func (m machine) path(name string) string { return filepath.Join(m.dir, name) }

func (m machine) write(t testing.TB, name, text string) {
	t.Helper()
	_ = os.MkdirAll(filepath.Dir(m.path(name)), 0o777) // WriteFile reports a missing folder
	if err := os.WriteFile(m.path(name), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func (m machine) read(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(m.path(name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// shell runs a script as CI systems do, with clconform on the path.
func (m machine) shell(t *testing.T, script string) outcome {
	t.Helper()
	m = m.with(m.fault, "PATH="+filepath.Dir(binary)+string(os.PathListSeparator)+os.Getenv("PATH"))
	return execute(t, m.command("bash", "-e", "-o", "pipefail", "-c", script))
}

func needProgram(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		t.Skipf(`%s is not installed; "make test" installs it`, name)
	}
	return path
}
