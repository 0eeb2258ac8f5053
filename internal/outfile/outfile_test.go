package outfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func writing(text string, outcome error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, outcome)
	}
}

func TestAFailedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "report")
	if err := errors.Join(Write(path, writing("old", nil)), Check(path)); err != nil {
		t.Fatal(err)
	}
	err := Write(path, writing("half", io.ErrShortWrite))
	text, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(dir); err == nil || string(text) != "old" || len(entries) != 1 {
		t.Errorf("got %v, the text %q and the files %v", err, text, entries)
	}
}

func TestWriteKeepsTheLinkAndTheMode(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.WriteFile(target, nil, 0o600), os.Symlink(target, link), Write(link, writing("new", nil))); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(target)
	if info, _ := os.Stat(target); string(text) != "new" || info.Mode().Perm() != 0o600 {
		t.Errorf("the target holds %q, with mode %v", text, info.Mode())
	}
}
