package worker

import (
	"bytes"
	"crypto/rand"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/clconform/clconform/harness"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/words"
)

// output takes what a worker prints. It keeps the end and, if asked to, what each case printed.
type output struct {
	mu   sync.Mutex
	tail []byte

	marker    string
	forbidden *regexp.Regexp
	current   printed
	started   bool         // the first marker has ended what the driver printed while it loaded
	ended     chan printed // one for each later marker
	unmarked  bool         // markers do not arrive, as a wrapper takes the worker's stderr
}

// printed is the output of one case.
type printed struct {
	head, rest []byte // rest is all of it, unless there was too much
	match      string // the first line with forbidden output
}

// mostPrinted bounds what is kept of one case's output: about that much of its start, and of its end.
const mostPrinted = 1 << 20

func (o *output) splitByCase(forbidden *regexp.Regexp) {
	o.marker, o.forbidden, o.ended = "\x1e"+rand.Text(), forbidden, make(chan printed, 2*MaxPending)
}

func (o *output) Write(data []byte) (int, error) {
	const keep = 16 << 10 // room for the Go runtime's report after the driver's last words
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.tail = append(o.tail, data...); len(o.tail) > 2*keep {
		o.tail = o.tail[:copy(o.tail, o.tail[len(o.tail)-keep:])]
	}
	if o.marker == "" {
		return len(data), nil
	}
	p := &o.current
	for p.rest = append(p.rest, data...); ; {
		text, more, found := bytes.Cut(p.rest, []byte(o.marker))
		if !found {
			break
		}
		if p.rest = slices.Clip(text); o.started {
			o.ended <- *p
		}
		*p, o.started = printed{rest: more}, true
	}
	if len(p.rest) > 2*mostPrinted {
		if p.search(o.forbidden); p.head == nil {
			p.head = append(bytes.Clone(p.rest[:mostPrinted]), "\n[clconform: the middle of the output may be left out]\n"...)
		}
		p.rest = bytes.Clone(p.rest[len(p.rest)-mostPrinted:])
	}
	return len(data), nil
}

func (p *printed) search(forbidden *regexp.Regexp) {
	if forbidden == nil || p.match != "" || len(p.rest) == 0 {
		return
	}
	if at := forbidden.FindIndex(p.rest); at != nil {
		line, _, _ := bytes.Cut(p.rest[bytes.LastIndexByte(p.rest[:at[0]], '\n')+1:], []byte("\n"))
		p.match = "the driver printed: " + words.Clip(strings.ToValidUTF8(string(line), "\uFFFD"), 300)
	}
}

func (o *output) end() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.marker == "" {
		return string(o.tail)
	}
	return strings.ReplaceAll(string(o.tail), o.marker, "")
}

// ofCase returns the output of the oldest case that has not been asked for. A worker writes the marker
// ahead of its answer, so unless it has stopped, the marker is on its way.
func (o *output) ofCase(stopped bool) (p printed) {
	wait := 10 * time.Second
	if stopped || o.unmarked {
		wait = 0
	}
	if len(o.ended) > 0 {
		return <-o.ended
	}
	select {
	case p = <-o.ended:
	case <-time.After(wait):
		o.mu.Lock()
		defer o.mu.Unlock()
		p, o.current, o.unmarked = o.current, printed{}, true
	}
	return p
}

// judgeOutput gives an answer its case's output, and fails it for what is forbidden there.
func (w *Worker) judgeOutput(answer *Answer) {
	p := w.output.ofCase(w.stopped)
	if w.launch.KeepOutput {
		answer.Output = append(p.head, p.rest...)
	}
	if p.search(w.launch.ForbiddenOutput); p.match == "" || answer.Status == result.NotRun {
		return
	}
	// The user has said that this output is a bug, whatever the specification says of the case.
	forbidden := harness.Ending{Severity: result.ValidCallFails, Failure: &result.Failure{Symptom: result.Printed, Found: p.match}}
	if answer.Invalid {
		forbidden.Severity = result.InvalidCallCrashes
	}
	forbidden.Status, forbidden.Message = result.Fail, forbidden.Failure.String()
	forbidden.Cause = changingNumbers.ReplaceAllString(p.match, "N")
	answer.Ending = answer.With(result.ForbiddenOutput, forbidden)
}

// changingNumbers are addresses and process IDs, but not the lines of a source file.
var changingNumbers = regexp.MustCompile(`0x[0-9a-fA-F]+|==[0-9]+==|[0-9]{5,}`)
