package context

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/clconform/clconform/cl"
	"github.com/clconform/clconform/harness"
)

// version is a major and a minor number, packed like a cl_version without its patch number.
type version uint32

func versionOf(major, minor int) version { return version(major<<10 | minor) }
func (v version) String() string         { return fmt.Sprintf("%d.%d", v>>10, v&0x3ff) }

// packedVersion is a cl_version.
type packedVersion uint32

func (p packedVersion) version() version { return version(p >> 12) }

// nameVersion is a cl_name_version.
type nameVersion struct {
	Version packedVersion
	Name    [64]byte
}

var nameVersionsShape = arrayOf(int(unsafe.Sizeof(nameVersion{})))

func (n nameVersion) name() string {
	name, _, _ := bytes.Cut(n.Name[:], []byte{0})
	return string(name)
}

// listedNames asks for an array of cl_name_version, and spells each element.
func listedNames(query cl.Query, spell func(nameVersion) string) (names []string) {
	for _, element := range harness.Must(cl.List[nameVersion](query)) {
		names = append(names, spell(element))
	}
	return names
}

// answerText is the answer to a query for a string.
type answerText struct {
	query cl.Query
	raw   []byte
}

func askText(query cl.Query) answerText { return answerText{query, harness.Must(cl.List[byte](query))} }

func (a answerText) String() string {
	text, _, _ := bytes.Cut(a.raw, []byte{0})
	return string(text)
}

func (a answerText) words() []string { return strings.Fields(a.String()) }

// match checks the text's format, which want describes, and returns the pattern's groups.
func (a answerText) match(t *harness.T, pattern, want string) []string {
	groups := regexp.MustCompile(`(?s)^(?:` + pattern + `)$`).FindStringSubmatch(a.String())
	if groups == nil {
		t.Reject(a.raw, "%v is malformed\n%.200q, want %s", a.query, a, want)
	}
	return groups[1:]
}

// version parses a version string that starts with the prefix.
func (a answerText) version(t *harness.T, prefix string) version {
	groups := a.match(t, prefix+` (\d{1,3})\.(\d{1,3})(?: .*)?`, `"`+prefix+` <major>.<minor> <anything>"`)
	major, _ := strconv.Atoi(groups[0])
	minor, _ := strconv.Atoi(groups[1])
	return versionOf(major, minor)
}

// checkVersionText also wants the space that follows the number.
func checkVersionText(t *harness.T, query cl.Query, prefix string) {
	askText(query).match(t, prefix+` [1-9]\d*\.\d+ .*`, `"`+prefix+` <major>.<minor> <anything>"`)
}

func checkProfileText(t *harness.T, query cl.Query) {
	askText(query).match(t, "FULL_PROFILE|EMBEDDED_PROFILE", "FULL_PROFILE or EMBEDDED_PROFILE")
}

func checkExtensionsText(t *harness.T, query cl.Query) {
	askText(query).match(t, `[\w ]*`, "names with spaces between them")
}

func checkNumericVersion(t *harness.T, numeric, text cl.Query) {
	want := packedVersion(askText(text).version(t, "OpenCL")) << 12
	got := harness.Must(cl.Value[packedVersion](numeric))
	what := fmt.Sprintf("%v, for version %v,", numeric, want.version())
	harness.AtLeast(t, what, got, want)
	harness.AtMost(t, what, got, want|0xfff)
}

// checkSameNames compares the names of an array, where none may be repeated, with those of a string.
func checkSameNames(t *harness.T, array cl.Query, spell func(nameVersion) string, text answerText, inText []string) {
	inArray := listedNames(array, spell)
	for i, name := range inArray {
		if slices.Contains(inArray[:i], name) {
			t.Failf("%v repeats a name\n%q", array, name)
		}
	}
	expectNames(t, text.query, inText, inArray, fmt.Sprintf("that %v has", array))
	expectNames(t, array, inArray, inText, fmt.Sprintf("that %v has", text.query))
}

// expectNames checks that the answer to a query has each wanted name. Why completes "names ...".
func expectNames(t *harness.T, query cl.Query, got, want []string, why string) {
	missing := slices.DeleteFunc(slices.Clone(want), func(name string) bool { return slices.Contains(got, name) })
	if len(missing) > 0 {
		t.Reject(harness.Must(cl.List[byte](query)), "%v lacks names %s\n%.300q", query, why, strings.Join(missing, " "))
	}
}
