package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/clconform/clconform/internal/infile"
	"github.com/clconform/clconform/internal/runner"
)

// readCases reads a file of case IDs, one a line, or standard input for "-". An ID may come more than once.
func readCases(path string, known *runner.Catalogue) (cases []runner.Planned, err error) {
	const sizeLimitMiB, mostLines = 64, 500_000
	var file io.ReadCloser
	if path == "-" {
		path, file = "standard input", infile.Read(os.Stdin, sizeLimitMiB)
	} else if file, err = infile.Open(path, sizeLimitMiB); err != nil {
		return nil, err
	}
	defer file.Close()
	lines, number := bufio.NewScanner(file), 1
	for ; lines.Scan(); number++ {
		id, _, _ := strings.Cut(lines.Text(), "#")
		if number > mostLines {
			return nil, fmt.Errorf("%s:%d: the file is above the size limit of %d lines", path, number, mostLines)
		} else if id = strings.ToLower(strings.TrimSpace(id)); id == "" {
			continue
		}
		planned, err := known.Exact(id)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, number, err)
		}
		cases = append(cases, planned)
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("%s:%d: %w", path, number, err)
	} else if len(cases) == 0 {
		return nil, fmt.Errorf("%s:1: there is no case ID in it", path)
	}
	return cases, nil
}
