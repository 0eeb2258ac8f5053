package main

import (
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/term"

	"github.com/clconform/clconform/harness/result"
)

// statusLine shows progress on stderr: one line redrawn on a terminal, and now and then a plain one in a log.
func statusLine(measure func() (fraction float64, text string)) (stop func()) {
	const barWidth = 30
	onTerminal := term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb"
	interval := 10 * time.Second
	if onTerminal {
		interval = 100 * time.Millisecond
	}
	ticker, done := time.NewTicker(interval), make(chan struct{})
	go func() {
		for width := 0; ; {
			select {
			case <-ticker.C:
				fraction, text := measure()
				if !onTerminal {
					fmt.Fprintln(os.Stderr, text)
					continue
				}
				filled := min(barWidth, int(fraction*barWidth))
				line := "[" + strings.Repeat("#", filled) + strings.Repeat(".", barWidth-filled) + "] " + text
				width = max(width, len(line))
				fmt.Fprintf(os.Stderr, "\r%-*s", width, line)
			case done <- struct{}{}:
				if width > 0 {
					fmt.Fprintf(os.Stderr, "\r%*s\r", width, "")
				}
				close(done)
				return
			}
		}
	}()
	return func() {
		ticker.Stop()
		<-done
		<-done
	}
}

type progress struct {
	done, unexpected atomic.Int64
	stop             func()
}

func startProgress(total int, silent bool) *progress {
	p := &progress{stop: func() {}}
	if !silent {
		p.stop = statusLine(func() (float64, string) {
			done := p.done.Load()
			return float64(done) / float64(max(1, total)), fmt.Sprintf("%d of %d cases, %d unexpected", done, total, p.unexpected.Load())
		})
	}
	return p
}

func (p *progress) count(_ result.Case, unexpected bool) {
	if p.done.Add(1); unexpected {
		p.unexpected.Add(1)
	}
}
