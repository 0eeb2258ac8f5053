// Package infile opens the text files that users hand to clconform.
package infile

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Open returns a file's text without its byte order mark. A file above the limit is refused:
// at once if its size is known, and otherwise (a pipe) when reading gets that far.
func Open(path string, limitMiB int64) (io.ReadCloser, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.Size() > limitMiB<<20 {
		file.Close()
		return nil, fmt.Errorf("%s: %w", path, tooLarge(limitMiB))
	}
	return Read(file, limitMiB), nil
}

// Read is [Open] for a file that is open already, such as standard input.
func Read(file io.ReadCloser, limitMiB int64) io.ReadCloser {
	return struct {
		io.Reader
		io.Closer
	}{transform.NewReader(&limitedReader{file, limitMiB << 20, tooLarge(limitMiB)}, unicode.BOMOverride(transform.Nop)), file}
}

func tooLarge(limitMiB int64) error {
	return fmt.Errorf("the file is above the size limit of %d MiB", limitMiB)
}

type limitedReader struct {
	source   io.Reader
	left     int64
	tooLarge error
}

func (r *limitedReader) Read(p []byte) (int, error) {
	n, err := r.source.Read(p)
	if r.left -= int64(n); r.left < 0 {
		return 0, r.tooLarge
	}
	return n, err
}
