package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/words"
)

// statusLine shows progress on stderr: one line redrawn on a terminal, and now and then a plain one in a log.
func statusLine(measure func() (fraction float64, text string)) (stop func()) {
	const barWidth = 30
	onTerminal := onTerminal()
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

// progress counts results. Once a run has taken a while, it names the unexpected ones in a log as they come.
type progress struct {
	done, unexpected atomic.Int64
	stop             func()

	mu    sync.Mutex
	kinds map[[2]string]bool // the tests and causes that have been named
	news  []string
}

func startProgress(total int, silent bool) *progress {
	p := &progress{stop: func() {}, kinds: map[[2]string]bool{}}
	if silent {
		return p
	}
	stopLine := statusLine(func() (float64, string) {
		done := min(p.done.Load(), int64(total))
		return float64(done) / float64(max(1, total)), fmt.Sprintf("%d of %d cases, %d unexpected", done, total, p.unexpected.Load())
	})
	p.stop = stopLine
	if !onTerminal() {
		stopNews := p.printNews()
		p.stop = func() { stopNews(); stopLine() }
	}
	return p
}

func (p *progress) printNews() (stop func()) {
	const long = 5 * time.Second
	done := make(chan struct{})
	go func() {
		for next := time.After(long); ; next = time.After(time.Second / 4) {
			select {
			case done <- struct{}{}:
				return
			case <-next:
				p.mu.Lock()
				news := p.news
				p.news = nil
				p.mu.Unlock()
				fmt.Fprint(os.Stderr, strings.Join(news, ""))
			}
		}
	}()
	return func() { <-done }
}

func (p *progress) count(c result.Case, unexpected bool) {
	const mostNamed = 200
	if p.done.Add(1); !unexpected {
		return
	}
	p.unexpected.Add(1)
	p.mu.Lock()
	defer p.mu.Unlock()
	if kind := [2]string{result.TestOf(c.ID), c.Cause}; !p.kinds[kind] && len(p.kinds) < mostNamed {
		p.kinds[kind] = true
		p.news = append(p.news, fmt.Sprintf("%s %s on device %d (%s): %s\n", c.Status, c.ID, c.Device, c.Severity, words.Clip(words.Line(c.Cause), 200)))
	}
}

func onTerminal() bool { return term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb" }
