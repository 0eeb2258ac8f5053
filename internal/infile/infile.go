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
	limited := &limitedReader{file, limitMiB << 20, fmt.Errorf("the file is above the size limit of %d MiB", limitMiB)}
	if info, err := file.Stat(); err == nil && info.Size() > limited.left {
		file.Close()
		return nil, fmt.Errorf("%s: %w", path, limited.tooLarge)
	}
	return struct {
		io.Reader
		io.Closer
	}{transform.NewReader(limited, unicode.BOMOverride(transform.Nop)), file}, nil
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
