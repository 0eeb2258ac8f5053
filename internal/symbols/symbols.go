// Package symbols names a place in an ELF library, as far as the library's own tables can.
package symbols

import (
	"debug/dwarf"
	"debug/elf"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
)

// mostDebugInfo is the size of .debug_info above which finding a line would cost more time and memory than a run.
const mostDebugInfo = 64 << 20

// library has what could be read of a file. Whatever is missing only makes a description shorter.
type library struct {
	segments []elf.ProgHeader
	symbols  []elf.Symbol
	debug    *dwarf.Data
}

var (
	mu        sync.Mutex
	libraries = map[string]*library{}
)

// Describe returns "library+0xADDRESS function file:line" for an offset into a file. The address is the one that addr2line takes.
func Describe(path string, fileOffset uint64) string {
	mu.Lock()
	defer mu.Unlock()
	if libraries[path] == nil {
		libraries[path] = read(path)
	}
	l, address := libraries[path], fileOffset
	for _, s := range l.segments {
		if s.Type == elf.PT_LOAD && fileOffset-s.Off < s.Filesz {
			address = s.Vaddr + fileOffset - s.Off
		}
	}
	return strings.Join(strings.Fields(fmt.Sprintf("%s+%#x %s %s", filepath.Base(path), address, l.function(address), l.line(address))), " ")
}

func read(path string) *library {
	l := &library{}
	file, err := elf.Open(path)
	if err != nil {
		return l
	}
	defer file.Close()
	for _, segment := range file.Progs {
		l.segments = append(l.segments, segment.ProgHeader)
	}
	if l.symbols, err = file.Symbols(); err != nil {
		l.symbols, _ = file.DynamicSymbols()
	}
	if info := file.Section(".debug_info"); info != nil && info.Size <= mostDebugInfo {
		l.debug, _ = file.DWARF()
	}
	return l
}

func (l *library) function(address uint64) string {
	for _, s := range l.symbols {
		if elf.ST_TYPE(s.Info) == elf.STT_FUNC && address-s.Value < s.Size {
			return s.Name
		}
	}
	return ""
}

func (l *library) line(address uint64) string {
	if l.debug == nil {
		return ""
	}
	unit, err := l.debug.Reader().SeekPC(address)
	if err != nil {
		return ""
	}
	var entry dwarf.LineEntry
	if lines, _ := l.debug.LineReader(unit); lines == nil || lines.SeekPC(address, &entry) != nil || entry.File == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d", entry.File.Name, entry.Line)
}
