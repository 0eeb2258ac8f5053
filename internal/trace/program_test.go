package trace

import (
	"flag"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

var hostile = rapid.StringOf(rapid.RuneFrom([]rune("*/?\\\"\n\x00\x1b7aé")))

func TestTextCannotLeaveAComment(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// C joins lines at a backslash before it looks for the end of a comment.
		text := strings.ReplaceAll(" "+commentText(hostile.Draw(t, "text"))+"\n", "\\\n", "")
		if strings.Contains(text, "*/") || strings.Contains(text, "/*") || strings.Contains(text, "??") {
			t.Fatalf("the comment is %q", text)
		}
	})
}

func TestAStringLiteralHoldsItsText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, got := hostile.Draw(t, "text"), ""
		literal := stringLiteral(append([]byte(text), 0))
		for line := range strings.SplitSeq(literal, "\n") {
			part, err := strconv.Unquote(strings.NewReplacer(`\\`, `\\`, `\?`, "?").Replace(line))
			if got += part; err != nil {
				t.Fatalf("%s: %v", line, err)
			}
		}
		if got != text || strings.Contains(literal, "??") {
			t.Fatalf("%q became %s", text, literal)
		}
	})
}

func TestPruningKeepsWhatTheCheckNeeds(t *testing.T) {
	kept := prune([]Step{
		{Code: "unsigned char *host1 = host_memory(1, 0);", OnlyFor: []string{"host1"}},
		{Code: "cl_mem mem1 = clCreateBuffer(&err);"},
		{Code: "cl_mem mem2 = clCreateBuffer(&err);"},
		{Code: "clGetMemObjectInfo(mem1, &value1);", OnlyFor: []string{"value1"}},
		{Code: "clGetMemObjectInfo(mem2, &value2);", OnlyFor: []string{"value2"}},
		{Code: "EXPECT(value2 == 1);"},
	})
	var got []string
	for _, step := range kept {
		got = append(got, step.Code)
	}
	want := []string{"clCreateBuffer(&err);", "cl_mem mem2 = clCreateBuffer(&err);", "clGetMemObjectInfo(mem2, &value2);", "EXPECT(value2 == 1);"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAnAddressInAMappedImageUsesItsPitches(t *testing.T) {
	mapped := region{name: "mapped1", pitches: []output{{expression: "slice", number: 100}, {expression: "row", number: 20}}}
	if got := mapped.at(144); got != "mapped1 + slice + 2 * row + 4" {
		t.Errorf("got %s", got)
	}
}
