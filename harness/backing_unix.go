//go:build unix

package harness

import (
	"bytes"
	"errors"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// back puts another mapping in the place of whole pages, with the same bytes.
func back(pages []byte, backing Backing) error {
	if backing.Fenced {
		return unix.Mprotect(pages, unix.PROT_NONE)
	}
	contents, descriptor, flags := bytes.Clone(pages), -1, unix.MAP_FIXED|unix.MAP_PRIVATE
	if backing.Shared {
		flags = unix.MAP_FIXED | unix.MAP_SHARED
	}
	if backing.File {
		file, err := os.CreateTemp("", "clconform-")
		if err != nil {
			return errors.Unwrap(err) // without the random name
		}
		defer file.Close()
		if _, err = file.Write(contents); errors.Join(err, os.Remove(file.Name())) != nil {
			return errors.New("cannot write a temporary file")
		}
		descriptor = int(file.Fd())
	} else {
		flags |= unix.MAP_ANON
	}
	if _, err := unix.MmapPtr(descriptor, 0, unsafe.Pointer(&pages[0]), uintptr(len(pages)), unix.PROT_READ|unix.PROT_WRITE, flags); err != nil {
		return err
	}
	if !backing.File {
		copy(pages, contents)
	}
	if backing.ReadOnly {
		return unix.Mprotect(pages, unix.PROT_READ)
	}
	return nil
}
