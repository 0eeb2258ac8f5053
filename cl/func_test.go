package cl

import (
	"regexp"
	"slices"
	"testing"
)

// Khronos's names are a second opinion on the effects, which come from signatures and lists.
// A function that is newly bound and missing from a list fails here.
func TestEffectsAgreeWithKhronosNames(t *testing.T) {
	for pattern, has := range map[string]func(Func) bool{
		`^cl(Create|Clone|Link|Remap)`:        func(f Func) bool { return f.Creates != "" },
		`^clRetain`:                           func(f Func) bool { return f.Retains },
		`^clRelease`:                          func(f Func) bool { return f.Releases },
		`Alloc(INTEL)?$`:                      func(f Func) bool { return f.Allocates },
		`Free`:                                func(f Func) bool { return f.Frees },
		`Map`:                                 func(f Func) bool { return f.Maps },
		`Unmap`:                               func(f Func) bool { return f.Unmaps },
		`^clEnqueue`:                          func(f Func) bool { return f.Enqueues },
		`^clCommand`:                          func(f Func) bool { return f.Records },
		`Read|Write|Copy|Fill|Memcpy`:         func(f Func) bool { return f.MovesData },
		`^clGet.*Info`:                        func(f Func) bool { return f.IsQuery },
		`^clGet`:                              func(f Func) bool { return f.OnlyAnswers },
		`^cl(Build|Compile|Link)Program`:      func(f Func) bool { return f.Builds },
		`^clSetUserEventStatus`:               func(f Func) bool { return f.SetsStatus },
		`(KHR|EXT|INTEL|ARM|IMG|QCOM|PoCL)\b`: func(f Func) bool { return f.Extension != "" && f.Version == 0 },
	} {
		named := regexp.MustCompile(pattern)
		for _, f := range Funcs {
			if has(f) != named.MatchString(f.Name) {
				t.Errorf("%s: the effect of %s is %t", f.Name, pattern, has(f))
			}
		}
	}
}

func TestEveryCreatedTypeHasAnObject(t *testing.T) {
	for i, f := range Funcs {
		if f.ID != i {
			t.Errorf("%s has the ID %d at %d", f.Name, f.ID, i)
		}
		if made := (&Call{Func: &f}).object(1); (made != nil) != (f.Creates != "") {
			t.Errorf("%s creates %q, which gives the object %v", f.Name, f.Creates, made)
		}
	}
}

func TestFunctionsHaveTheirVersions(t *testing.T) {
	for name, want := range map[string]string{
		"clCreateBuffer": "1.0.0", "clCreateSubBuffer": "1.1.0", "clEnqueueFillImage": "1.2.0", "clSVMAlloc": "2.0.0",
		"clGetHostTimer": "2.1.0", "clCreateBufferWithProperties": "3.0.0", "clGetKernelSuggestedLocalWorkSize": "3.1.0",
	} {
		if got := Lookup(name).Version.String(); got != want {
			t.Errorf("%s is of %s, want %s", name, got, want)
		}
	}
}

func TestARevisionHasOneSignatureOfAFunction(t *testing.T) {
	for i, f := range Funcs {
		for _, other := range Funcs[:i] {
			shared := slices.ContainsFunc(f.Revisions, func(v Version) bool { return slices.Contains(other.Revisions, v) })
			if other.Name == f.Name && (shared || f.Revisions == nil) {
				t.Errorf("%s has two signatures in one revision", f.Name)
			}
		}
	}
}
