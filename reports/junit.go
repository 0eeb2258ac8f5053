package reports

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/words"
)

// junitLimit is under GitLab's 30 MB, however a megabyte is counted.
const junitLimit = 29_000_000

// brevity is how much a JUnit file leaves out to stay under its limit. Each includes those before.
type brevity int

const (
	everything        brevity = iota
	shortRepeats              // a group's later cases give their cause in place of the message
	bareRepeats               // and no commands
	passesByTest              // passes and skips are one entry a test
	groupsAsOne               // so is each group of failures
	outcomesPerDevice         // one entry for each outcome
)

type junitFile struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`
}

type junitCounts struct {
	Name     string       `xml:"name,attr"`
	Tests    int          `xml:"tests,attr"`
	Failures int          `xml:"failures,attr"`
	Errors   int          `xml:"errors,attr"`
	Skipped  int          `xml:"skipped,attr"`
	Time     junitSeconds `xml:"time,attr"`
}

type junitSuite struct {
	junitCounts
	Properties *junitProperties `xml:"properties"`
	Cases      []*junitCase     `xml:"testcase"`
}

type junitProperties struct {
	List []junitProperty `xml:"property"`
}

type junitProperty struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

type junitCase struct {
	Class   string       `xml:"classname,attr"`
	Name    string       `xml:"name,attr"`
	Time    junitSeconds `xml:"time,attr"`
	Failure *junitReason `xml:"failure"`
	Error   *junitReason `xml:"error"`
	Skipped *junitReason `xml:"skipped"`
	Output  string       `xml:"system-out,omitempty"`
}

// junitReason says why twice: Jenkins reads the attribute, and GitLab the body.
type junitReason struct {
	Type    string `xml:"type,attr,omitempty"`
	Message string `xml:"message,attr"`
	Body    string `xml:",chardata"`
}

type junitSeconds float64

func (s junitSeconds) MarshalText() ([]byte, error) { return []byte(seconds(float64(s))), nil }

var errTooLarge = errors.New("the JUnit report does not fit in 30 MB")

// JUnit writes a file that GitLab, Jenkins and GitHub's reporters read.
func JUnit(w io.Writer, v *gate.Verdict) error { return writeJUnit(w, v, junitLimit) }

func writeJUnit(w io.Writer, v *gate.Verdict, limit int) error {
	for level := everything; level <= outcomesPerDevice; level++ {
		b := junitBuilder{verdict: v, level: level, room: limit}
		if !b.build() {
			continue
		}
		out := cappedBuffer{limit: limit}
		out.text.WriteString(xml.Header)
		encoder := xml.NewEncoder(&out)
		encoder.Indent("", " ")
		if err := encoder.Encode(b.file); errors.Is(err, errTooLarge) {
			continue
		} else if err != nil {
			return err
		}
		_, err := w.Write(append(out.text.Bytes(), '\n'))
		return err
	}
	return errTooLarge
}

type cappedBuffer struct {
	text  bytes.Buffer
	limit int
}

func (b *cappedBuffer) Write(p []byte) (int, error) {
	if b.text.Len()+len(p) >= b.limit {
		return 0, errTooLarge
	}
	return b.text.Write(p)
}

type junitBuilder struct {
	verdict *gate.Verdict
	level   brevity
	room    int // what is left by a low estimate, to give up early on a level that cannot fit
	file    junitFile
}

// build reports whether the file may fit.
func (b *junitBuilder) build() bool {
	b.file.Name = "clconform"
	for _, d := range b.verdict.Devices {
		b.addDevice(d)
	}
	b.addGate()
	for _, suite := range b.file.Suites {
		for _, c := range suite.Cases {
			suite.count(c)
			b.file.count(c)
		}
	}
	return b.room > 0
}

func (n *junitCounts) count(c *junitCase) {
	n.Tests++
	n.Time += c.Time
	switch {
	case c.Failure != nil:
		n.Failures++
	case c.Error != nil:
		n.Errors++
	case c.Skipped != nil:
		n.Skipped++
	}
}

func (b *junitBuilder) newSuite(name string) *junitSuite {
	suite := &junitSuite{junitCounts: junitCounts{Name: name}}
	b.file.Suites = append(b.file.Suites, suite)
	return suite
}

func (b *junitBuilder) addDevice(d *gate.DeviceVerdict) {
	type leader struct {
		entry     *junitCase
		followers int // cases rolled up into it
	}
	leaders, suites := map[groupKey]*leader{}, map[string]*junitSuite{}
	for i := 0; i < len(d.Cases) && b.room > 0; i++ {
		c, key := &d.Cases[i], keyOf(d, i)
		if b.level == outcomesPerDevice {
			key = groupKey{outcome: key.outcome}
		}
		first := leaders[key]
		if first != nil && (b.level >= groupsAsOne || b.level >= passesByTest && key.outcome <= gate.Pass) {
			first.followers++
			first.entry.Time += junitSeconds(c.Seconds)
			continue
		}
		entry := &junitCase{Class: d.Slug + "." + result.TestOf(c.ID), Name: c.ID, Time: junitSeconds(c.Seconds)}
		if first == nil {
			leaders[key] = &leader{entry: entry}
		}
		if key.outcome != gate.Pass {
			why := strings.Join(explanation(d, i), "\n")
			if c.Status == result.Skip && key.outcome == gate.Skip || key.outcome == gate.NotRun {
				why = message(c)
			} else if first != nil && b.level >= shortRepeats {
				why = cause(c)
			}
			var rerun []string
			if key.outcome != gate.Skip && key.outcome != gate.NotRun && (first == nil || b.level < bareRepeats) {
				rerun = commands(b.verdict.Run, c)
			}
			b.explain(entry, key.outcome, spellingOf(d, i), why, rerun)
		}
		b.room -= len(`<testcase classname="" name="" time="0.000000"></testcase>`) + len(entry.Class) + len(entry.Name)

		name, _ := suiteAndName(c.ID)
		if suites[name] == nil {
			suites[name] = b.newSuite(d.Slug + "." + name)
			suites[name].Properties = &junitProperties{[]junitProperty{
				{"device", deviceName(d.Device)}, {"driver", driverName(d.Device)}, {"run", provenance(b.verdict)},
			}}
		}
		suites[name].Cases = append(suites[name].Cases, entry)
	}
	for _, l := range leaders {
		if l.followers > 0 {
			l.entry.Name += " and " + words.Count(l.followers, "more case")
		}
	}
}

func (b *junitBuilder) explain(entry *junitCase, outcome gate.Outcome, spelled *spelling, why string, rerun []string) {
	reason := &junitReason{Message: cmp.Or(why, spelled.counted)}
	if outcome != gate.Skip && outcome != gate.Fail {
		reason.Message = spelled.counted + "\n" + why
	}
	reason.Body = strings.Join(slices.Insert(rerun, 0, reason.Message), "\n")
	b.room -= len(reason.Body) + len(reason.Message)
	switch {
	case b.verdict.Fails(outcome):
		entry.Failure, reason.Type = reason, strings.ToLower(spelled.heading)
	case outcome == gate.Error:
		entry.Error = reason
	case outcome.Flaky():
		entry.Output = reason.Body
		b.room += len(reason.Message)
	default:
		entry.Skipped = reason
	}
}

// addGate adds what belongs to no case, so that the file is red whenever the exit status is.
func (b *junitBuilder) addGate() {
	const mostStale = 1000
	var cases []*junitCase
	stale := b.verdict.Stale()
	for _, entry := range stale[:min(len(stale), mostStale)] {
		why := fmt.Sprintf("%s %s", words.Clip(entry.String(), 1000), staleAdvice)
		cases = append(cases, &junitCase{
			Class: "clconform.baseline", Name: entry.Place.String(), Failure: &junitReason{"stale", why, why},
		})
	}
	if doubt := b.verdict.Doubt(); doubt != "" {
		cases = append(cases, &junitCase{Class: "clconform.run", Name: "verdict", Error: &junitReason{"", doubt, doubt}})
	}
	if cases != nil || len(b.file.Suites) == 0 {
		b.newSuite("clconform").Cases = cases
	}
}
