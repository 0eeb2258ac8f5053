package fuzz

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/clconform/clconform/harness"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

var everything = features{version: "3.0", align: 128}

var least = features{"1.1", []string{harness.Images.What, harness.Compiler.What, harness.OutOfOrder.What, harness.TwoDevices.What}, 4096}

func drawSequence(t *rapid.T) Sequence {
	q := generate(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(0, 2000).Draw(t, "index"), everything, ops)
	if q.Len() == 0 {
		t.Skip("empty")
	}
	return q
}

type failer interface{ Fatalf(string, ...any) }

func mustParse(t failer, text string) Sequence {
	q, err := parse("test", strings.NewReader(text))
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return q
}

func mustBeDefined(t failer, q Sequence) {
	if err := referTo(q); err != nil {
		t.Fatalf("%v\n%v", err, q)
	}
}

func TestGeneratedSequencesAreDefinedAndUseEveryOperation(t *testing.T) {
	uses := map[string]int{}
	for index := range 3000 {
		q := generate(1, index, everything, ops)
		mustBeDefined(t, q)
		for _, name := range q.opNames() {
			uses[name]++
		}
	}
	for _, name := range Ops() {
		if uses[name] < 20 {
			t.Errorf("only %d sequences have %s", uses[name], name)
		}
	}
}

func TestASequenceKeepsToTheDeviceAndTheAllowedOperations(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var options Options
		unwanted := rapid.SampledFrom(Ops()[1:]).Draw(t, "without")
		if err := options.Without([]string{unwanted}); err != nil {
			t.Fatal(err)
		}
		q := generate(rapid.Uint64().Draw(t, "seed"), 1000, least, options.allowed)
		for _, s := range q.steps {
			optional := slices.Contains([]string{unwanted, "fill", "migrate", "marker", "barrier", "kernel", "image"}, s.op.name)
			if optional || s.peer != 0 || s.op == queueOp && s.flags&1 != 0 || s.op == subBufferOp && s.dst.at[0]%4096 != 0 {
				t.Fatalf("a step of %s is not for this device:\n%v", s.op.name, q)
			}
		}
	})
}

func TestTextReadsBackEvenWhenUntidy(t *testing.T) {
	untidy := strings.NewReplacer("\n", "  # note\r\n\r\n", "=", " = ", ",", " ,\t", "|", " | ")
	rapid.Check(t, func(t *rapid.T) {
		q := drawSequence(t)
		for _, text := range []string{q.String(), strings.ToUpper(untidy.Replace(q.String()))} {
			if got := mustParse(t, text); !slices.Equal(got.steps, q.steps) {
				t.Fatalf("%s\nreads as\n%v", text, got)
			}
		}
	})
}

// The text is the name of a finding and the seed of its data, so it has to come out the same.
func TestSequencesOfTheFirstReleaseReadAndWriteAsTheyDid(t *testing.T) {
	var used []string
	paths, _ := filepath.Glob("testdata/0.1.0/*.seq")
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		q, err := ReadFile(path)
		if used = append(used, q.opNames()...); err != nil || q.String() != string(text) {
			t.Errorf("%s gives %v and\n%v", path, err, q)
		}
	}
	for _, o := range releasedOps {
		if !slices.Contains(used, o.name) {
			t.Errorf("no file has a step of %s", o.name)
		}
	}
}

func TestEveryCandidateOfTheShrinkerIsDefined(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		verdicts := rapid.SliceOfN(rapid.Bool(), 40, 40).Draw(t, "verdicts")
		q := generate(rapid.Uint64().Draw(t, "seed"), 100, everything, ops)
		k := newShrinker(q, func(candidate Sequence) bool {
			mustBeDefined(t, mustParse(t, candidate.String()))
			if len(verdicts) == 0 || candidate.Len() < q.Len()*2/3 {
				return false
			}
			verdict := verdicts[0]
			verdicts = verdicts[1:]
			return verdict
		})
		k.outline()
		for _, variant := range k.best.gated() {
			mustBeDefined(t, variant)
		}
	})
}

func TestAnEditedFileIsDefinedOrRefused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := drawSequence(t).String()
		for range 30 {
			words := strings.FieldsFunc(strings.ReplaceAll(text, "\n", " \n "), func(r rune) bool { return r == ' ' })
			at := rapid.IntRange(0, len(words)-1).Draw(t, "word")
			key, _, _ := strings.Cut(words[at], "=")
			_, borrowed, _ := strings.Cut(rapid.SampledFrom(words).Draw(t, "other"), "=")
			words[at] = rapid.SampledFrom([]string{"", "#", key + "=" + borrowed, key + "=" + strconv.Itoa(rapid.IntRange(-1, mostBytes).Draw(t, "number"))}).Draw(t, "edit")
			if q, err := parse("edited", strings.NewReader(strings.Join(words, " "))); err == nil {
				mustBeDefined(t, q)
				text = q.String()
			}
		}
	})
}

func TestRefusalsNameTheLineAndTheCause(t *testing.T) {
	const start = "b = buffer size=512\ns = sub_buffer of=b offset=128 size=128\nq = queue\n"
	for text, want := range map[string]string{
		"fil dst=b":                                  `4: there is no operation "fil"; did you mean fill?`,
		"write dst=b sise=1":                         `4: write has no field "sise"; did you mean size?`,
		"write dst=c size=1":                         `4: dst: no earlier step has the name "c"`,
		"write dst=q size=1":                         "4: write: want the name of an earlier buffer",
		"write dst=b size=99999999999":               "4: size: want a whole number from 0 to 67108864",
		"read_rect src=b dst_pitch=4,6 region=1,1,2": "4: read_rect: the pitches",
		"write dst=s size=129":                       "4: write: it is out of bounds",
		"read_rect src=b dst_origin=0,0,67108864 dst_pitch=67108864,0 region=1,2,1":                           "4: read_rect: it is out of bounds",
		"write dst=s size=1\nread queue=q src=b size=1":                                                       "5: read: it races with step 4 (write)",
		"write dst=b size=1 blocking=1\nread queue=q src=b size=1":                                            "5: read: it races with step 4",
		"copy src=b dst=s size=1":                                                                             "4: copy: the two objects share memory",
		"copy src=b dst=b dst_offset=1 size=2":                                                                "4: copy: the source and the destination overlap",
		"write dst=b size=1 thread=1":                                                                         "4: write: a step with a thread must follow",
		"threads\nwrite dst=s size=1 thread=1\nread src=b size=1 thread=2":                                    "6: read: it races with step 5",
		"threads\nkernel src=b dst=b dst_offset=1 size=1 thread=2":                                            "5: kernel: only thread 1",
		"e = buffer size=2 empty=1\nwrite dst=e size=1\nread src=e size=1":                                    "6: read: it reads contents",
		"read src=b size=1 read_only=1":                                                                       "4: read has no field",
		"gate\nslow src=b dst=b dst_offset=16 size=16 running=1":                                              "5: slow: behind a gate",
		"gate\nrelease of=s":                                                                                  "5: release: only events may be released",
		"release of=s\nread src=s size=1":                                                                     "5: read: the buffer has been released",
		"map of=s size=1 flags=CL_MAP_READ\nfill dst=b size=1 pattern=1":                                      "5: fill: step 4 has mapped",
		"m = map of=b size=1 flags=CL_MAP_WRITE_INVALIDATE_REGION\nunmap of=m":                                "5: unmap: the host has to wait",
		"r = buffer size=1 flags=CL_MEM_READ_ONLY\nkernel src=b dst=r size=1":                                 "5: kernel: CL_MEM_READ_ONLY forbids it",
		"migrate of=b flags=CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED\nread src=s size=1":                       "5: read: it reads contents that a migration left undefined",
		"i = buffer_image of=b order=CL_RGBA data=CL_UNORM_INT8 width=2\nread_image src=i region=1,1,1 ptr=1": "5: read_image: the data of an image must be aligned",
		strings.Repeat("flush\n", 70):                                                                         "64: flush: a sequence has at most 63 steps",
		strings.Repeat("buffer size=67108864\n", 4):                                                           "7: buffer: a sequence uses at most 256 MiB",
	} {
		if _, err := parse("file", strings.NewReader(start+text)); err == nil || !strings.HasPrefix(err.Error(), "file:"+want) {
			t.Errorf("%q gives %v, want file:%s", text, err, want)
		}
	}
}

func TestWhatTheSpecificationLeavesInDoubtIsReadButNeverGenerated(t *testing.T) {
	for _, text := range []string{
		"b = buffer size=2\nm = map of=b size=1 flags=CL_MAP_READ\nunmap of=m",
		"i = image type=CL_MEM_OBJECT_IMAGE1D_ARRAY order=CL_R data=CL_UNORM_INT8 size=4,3,1\nread_image src=i region=4,3,1 dst_pitch=0,8",
	} {
		if mustParse(t, text).end().doubt == "" {
			t.Errorf("there is no doubt about\n%s", text)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		if q := drawSequence(t); q.end().doubt != "" {
			t.Fatalf("%s\n%v", q.end().doubt, q)
		}
	})
}

func TestShrinkingReachesTheSmallestSequence(t *testing.T) {
	fails := func(q Sequence) bool {
		return slices.ContainsFunc(q.steps, func(s step) bool { return s.op == fillOp && s.pattern == 4 && s.dst.at[0] > 8 })
	}
	const want = "buffer1 = buffer size=16\nfill dst=buffer1 dst_offset=12 size=4 pattern=4\n"
	shrunk := 0
	for index := range 800 {
		if k := newShrinker(generate(1, index, everything, ops), fails); fails(k.best) {
			shrunk++
			if k.shrink(); k.best.String() != want {
				t.Errorf("sequence %d shrinks to\n%v", index, k.best)
			}
		}
	}
	if shrunk < 5 {
		t.Errorf("only %d sequences had the fill", shrunk)
	}
}

func BenchmarkGenerate(b *testing.B) {
	for i := 0; b.Loop(); i++ {
		generate(1, 1000+i, everything, ops)
	}
}

func TestTheRefereeSeesWhatTheStateRefuses(t *testing.T) {
	for _, text := range []string{
		"b = buffer size=2\nq = queue\ne = write dst=b size=1\nread queue=q src=b size=1 wait=e",
		"b = buffer size=2\nm = map of=b size=1 flags=CL_MAP_READ\nflush\nunmap of=m\nwrite dst=b size=1",
	} {
		q := mustParse(t, text)
		mustBeDefined(t, q)
		if q.steps[3].wait = 0; q.steps[3].op == unmapOp {
			q.steps[3] = step{op: flushOp}
		}
		if referTo(q) == nil {
			t.Errorf("the referee accepts\n%v", q)
		}
	}
}
