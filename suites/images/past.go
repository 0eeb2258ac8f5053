package images

import (
	"github.com/clconform/clconform/internal/command"
	"github.com/clconform/clconform/suites/internal/past"
)

var (
	_ = add(past.Tests(past.Subject{Memories: past.Images, Operations: past.ImageOperations})...)
	_ = add(past.FromHostMemory(command.Image))
)
