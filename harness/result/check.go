package result

import (
	"errors"
	"fmt"
	"strings"
)

var statuses = []Status{Pass, Fail, Crash, Timeout, Skip, NotRun, Error}

// ParseStatus reads a status in any letter case.
func ParseStatus(text string) (Status, error) {
	text = strings.TrimSpace(text)
	for _, status := range statuses {
		if strings.EqualFold(text, string(status)) {
			return status, nil
		}
	}
	return "", fmt.Errorf("status %.40q is none of %v", text, statuses)
}

const longestID = 1000

func notInID(r rune) bool {
	return (r < 'a' || r > 'z') && (r < '-' || r > '9') && r != '_' && r != '='
}

func parseID(text string) (string, error) {
	id := strings.TrimSpace(text)
	if id == "" || len(id) > longestID || strings.ContainsFunc(id, notInID) {
		return id, fmt.Errorf("%.100q is not a case ID, which has 1 to %d of a-z 0-9 _ / = . -", id, longestID)
	}
	return id, nil
}

func parseAnySeverity(s Severity) (Severity, error) {
	if strings.TrimSpace(string(s)) == "" {
		return "", nil
	}
	return ParseSeverity(string(s))
}

// Normalize checks a case from a file, and derives what an older file lacks.
// Reports trust IDs, statuses and severities, and escape the rest.
func (c *Case) Normalize() (err error) {
	if c.ID, err = parseID(c.ID); err != nil {
		return err
	}
	if err := c.normalizeFields(); err != nil {
		return fmt.Errorf("case %s: %w", c.ID, err)
	}
	if !c.Status.Broken() {
		c.Severity = ""
	} else if c.Failure == nil {
		c.recoverFailure()
	}
	return nil
}

func (c *Case) normalizeFields() (err error) {
	if c.Status, err = ParseStatus(string(c.Status)); err != nil {
		return err
	}
	if c.Severity, err = parseAnySeverity(c.Severity); err != nil {
		return err
	}
	if c.ExactID != "" {
		if c.ExactID, err = parseID(c.ExactID); err != nil {
			return fmt.Errorf(`in "exact_id": %w`, err)
		}
	}
	for i := range c.Retries {
		if c.Retries[i], err = ParseStatus(string(c.Retries[i])); err != nil {
			return err
		}
	}
	for i := range c.After {
		if c.After[i], err = parseID(c.After[i]); err != nil {
			return fmt.Errorf(`in "after": %w`, err)
		}
	}
	for i := range c.Attempts {
		a := &c.Attempts[i]
		if a.Status, err = ParseStatus(string(a.Status)); err == nil {
			a.Severity, err = parseAnySeverity(a.Severity)
		}
		if err != nil {
			return fmt.Errorf(`in "attempts": %w`, err)
		}
	}
	return nil
}

// check looks at what can be judged only when the whole file is read.
func (r *reader) check() *fault {
	for _, key := range []string{"schema", "devices", "cases", "complete"} {
		if r.keyLines[key] == 0 {
			return &fault{1, fmt.Errorf("this is not a results file: it has no %q", key)}
		}
	}
	if r.wrong != nil {
		return r.wrong
	}
	run := &r.run
	if run.Schema != Schema {
		return &fault{r.keyLines["schema"], fmt.Errorf("there is no schema %d", run.Schema)}
	}
	if _, err := run.Selection.ParsedShard(); err != nil {
		return &fault{r.keyLines["selection"], err}
	}
	if err := checkDevices(run.Devices); err != nil {
		return &fault{r.keyLines["devices"], err}
	}
	listed := map[int]bool{}
	for _, device := range run.Devices {
		listed[device.Index] = true
	}
	for i := range run.Cases {
		if c := &run.Cases[i]; !listed[c.Device] {
			return &fault{int(r.caseLines[i]), fmt.Errorf(`case %s is on device %d, which "devices" does not list`, c.ID, c.Device)}
		}
	}
	return r.sortAndRefuseRepeats()
}

func (r *reader) sortAndRefuseRepeats() *fault {
	cases := r.run.Cases
	order := sortedOrder(cases)
	for i := 1; i < len(order); i++ {
		if a, b := min(order[i-1].index, order[i].index), max(order[i-1].index, order[i].index); compareCases(cases[a], cases[b]) == 0 {
			return &fault{int(r.caseLines[b]), repeated(&cases[a], r.caseLines[a])}
		}
	}
	rearrange(cases, order)
	return nil
}

func repeated(c *Case, firstLine int32) error {
	return fmt.Errorf("case %s on device %d is already on line %d", c.ID, c.Device, firstLine)
}

func checkDevices(devices []Device) error {
	indices, slugs := map[int]bool{}, map[string]bool{}
	for _, device := range devices {
		switch slug := device.Slug; {
		case device.Index < 0:
			return errors.New("a device has a negative index")
		case strings.Trim(slug, ".") == "" || len(slug) > 2*longestSlug || unsafeInFileName.MatchString(slug):
			return fmt.Errorf("the slug %.100q of device %d is not safe as a file name", slug, device.Index)
		case indices[device.Index] || slugs[slug]:
			return fmt.Errorf("device %d (%s) repeats the index or the slug of another", device.Index, slug)
		}
		indices[device.Index], slugs[device.Slug] = true, true
	}
	return nil
}

// ParsedShard returns the part of the selection that ran: 1/1 if none is recorded.
func (s Selection) ParsedShard() (Shard, error) {
	if s.Shard == "" {
		return Shard{1, 1}, nil
	}
	return ParseShard(s.Shard)
}
