package gate

// additions are new lines of a baseline, in groups under comments.
type additions struct {
	comments []string
	under    map[string][]string
	count    int
}

func (a *additions) add(comment string, entry Entry) {
	if a.under[comment] == nil {
		a.comments = append(a.comments, comment)
	}
	a.under[comment] = append(a.under[comment], entry.Text())
	a.count++
}

// mergeInto puts a group under its comment if an earlier update wrote that, and else at the end.
func (a *additions) mergeInto(old []string, removed map[int]bool) (lines []string) {
	for i, line := range old {
		if !removed[i+1] {
			lines = append(append(lines, line), a.under[line]...)
			delete(a.under, line)
		}
	}
	for _, comment := range a.comments {
		if group := a.under[comment]; group != nil {
			if len(lines) > 0 && lines[len(lines)-1] != "" {
				lines = append(lines, "")
			}
			lines = append(append(lines, comment), group...)
		}
	}
	return lines
}
