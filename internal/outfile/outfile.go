// Package outfile writes files so that a reader sees the old content or the new, never a part.
package outfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/natefinch/atomic"
)

// IsStdout reports whether a path means standard output.
func IsStdout(path string) bool { return path == "-" || path == "/dev/stdout" }

// IsStream reports whether a path is a device, a pipe or a descriptor, which cannot be replaced.
func IsStream(path string) bool {
	if IsStdout(path) || path == "/dev/stderr" || strings.HasPrefix(path, "/dev/fd/") {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// OutliveReaders keeps the process alive when the reader of its stdout or stderr has gone, as "head" does.
// Ignoring the signal would do too, but child processes would inherit that.
func OutliveReaders() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) }

// UnlessUnread returns an error, unless it only says that a pipe's reader wanted no more.
func UnlessUnread(err error) error {
	if errors.Is(err, syscall.EPIPE) {
		return nil
	}
	return err
}

// Check reports why Write would fail, and leaves nothing behind.
func Check(path string) error {
	if IsStream(path) {
		return nil
	}
	temp, _, err := stage(path)
	if err == nil {
		err = errors.Join(temp.Close(), os.Remove(temp.Name()))
	}
	return explain(path, err)
}

// Write replaces a file with what render writes, keeping its mode and any symbolic link to it.
func Write(path string, render func(io.Writer) error) error {
	switch {
	case IsStdout(path):
		return explain(path, UnlessUnread(buffered(os.Stdout, render)))
	case IsStream(path):
		return explain(path, UnlessUnread(appendTo(path, render)))
	}
	return explain(path, replace(path, render))
}

func appendTo(path string, render func(io.Writer) error) error {
	stream, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	return errors.Join(buffered(stream, render), stream.Close())
}

func replace(path string, render func(io.Writer) error) error {
	temp, target, err := stage(path)
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	if err := errors.Join(buffered(temp, render), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	if old, err := os.Stat(target); err == nil {
		if err := os.Chmod(temp.Name(), old.Mode().Perm()); err != nil {
			return err
		}
	}
	return atomic.ReplaceFile(temp.Name(), target)
}

// stage creates the file that will take the place of target, which is path with links followed.
// atomic.WriteFile would make new reports readable by their owner alone; this obeys the umask.
func stage(path string) (temp *os.File, target string, err error) {
	target, err = filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		target = path
	} else {
		// Renaming would go through on a file that is read-only.
		existing, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return nil, "", err
		}
		existing.Close()
	}
	name := filepath.Join(filepath.Dir(target), ".clconform-"+rand.Text())
	temp, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	return temp, target, err
}

func buffered(file *os.File, render func(io.Writer) error) error {
	w := bufio.NewWriterSize(file, 64<<10)
	if err := render(w); err != nil {
		return err
	}
	return w.Flush()
}

// explain names the user's path in place of the temporary one.
func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
