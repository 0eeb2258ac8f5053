// Package words prepares text for people to read.
package words

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// Plain spells out control characters and invalid bytes, as in "\x1b", and keeps line breaks.
// Text from a driver can then neither steer a terminal nor spoil an XML file.
func Plain(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && (r < ' ' || r > '~') }) {
		return text
	}
	var plain strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '\t':
			plain.WriteByte(' ')
		case r == '\n' || unicode.IsGraphic(r) && (r != utf8.RuneError || size > 1):
			plain.WriteRune(r)
		default:
			plain.WriteString(strings.Trim(strconv.Quote(text[:size]), `"`))
		}
		text = text[size:]
	}
	return plain.String()
}

// Line is Plain for text that must stay on one line.
func Line(text string) string { return Plain(strings.ReplaceAll(text, "\n", " ")) }

// Clip shortens text to at most limit bytes, the last three of which are then "...".
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit-3], "") + "..."
}

// Number writes 1200 as "1,200".
func Number(n int) string { return humanize.Comma(int64(n)) }

// Count writes "1 case" or "1,200 cases".
func Count(n int, noun string) string { return Number(n) + " " + english.PluralWord(n, noun, "") }

// List joins the first few items with commas, and counts the others.
func List(items []string, most int) string {
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %s more", strings.Join(items[:most], ", "), Number(len(items)-most))
}
