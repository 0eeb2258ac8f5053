package cl

import (
	"errors"
	"flag"
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestNamesRoundTrip(t *testing.T) {
	for _, e := range Enums {
		for _, c := range e.Constants {
			if value, err := e.Parse(c.Name); err != nil || value != c.Value {
				t.Errorf("Parse(%s) = %#x, %v; want %#x", c.Name, value, err, c.Value)
			}
			// A few values have two names.
			if name := e.Name(c.Value); !slices.Contains(e.Constants, Constant{name, c.Value}) {
				t.Errorf("%s is named %s", c.Name, name)
			}
		}
	}
}

func TestAnyValueRoundTrips(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	for _, e := range Enums {
		values := rapid.Int64Range(math.MinInt32, math.MaxUint32)
		if e.Bitfield {
			values = rapid.OneOf(rapid.Int64Range(0, 1<<13), rapid.Int64())
		}
		rapid.Check(t, func(t *rapid.T) {
			value := values.Draw(t, e.CType)
			if got, err := e.Parse(e.Name(value)); err != nil || got != value {
				t.Fatalf("%#x is named %s, which parses as %#x, %v", value, e.Name(value), got, err)
			}
		})
	}
}

func TestValuesPrintAsC(t *testing.T) {
	for value, want := range map[fmt.Stringer]string{
		MemReadOnly | MemCopyHostPtr:  "CL_MEM_READ_ONLY|CL_MEM_COPY_HOST_PTR",
		MemReadWrite | 1<<40:          "CL_MEM_READ_WRITE|0x10000000000",
		MemFlags(0):                   "0",
		OrderSRGBA:                    "CL_sRGBA",
		ChannelUnormInt8:              "CL_UNORM_INT8",
		ChannelType(0x7777):           "0x7777",
		AddressMirroredRepeat:         "CL_ADDRESS_MIRRORED_REPEAT",
		FilterLinear:                  "CL_FILTER_LINEAR",
		CommandCopyBufferRect:         "CL_COMMAND_COPY_BUFFER_RECT",
		QueueProfilingEnable:          "CL_QUEUE_PROFILING_ENABLE",
		DeviceTypeAll:                 "CL_DEVICE_TYPE_ALL",
		DeviceTypeCPU | DeviceTypeGPU: "CL_DEVICE_TYPE_CPU|CL_DEVICE_TYPE_GPU",
		FPDenorm | FPFMA:              "CL_FP_DENORM|CL_FP_FMA",
		CacheNone:                     "CL_NONE",
		LocalMemGlobal:                "CL_GLOBAL",
		ExecStatus(-5):                "-5",
	} {
		if got := value.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestParseRefusesOtherNames(t *testing.T) {
	for _, text := range []string{"", "CL_FILTER_LINEAR", "CL_MEM_READ_ONLY|", "CL_MEM_READ_ONLY|CL_NOTHING"} {
		if value, err := MemFlags(0).Enum().Parse(text); err == nil || !strings.Contains(err.Error(), "cl_mem_flags") {
			t.Errorf("Parse(%q) = %#x, %v; want an error that names the type", text, value, err)
		}
	}
}

// goConstants reads the generated constants, by the name of their Go type.
func goConstants(t *testing.T) map[string][]Constant {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "constants.gen.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	// The file alone lacks the type Enum, which does not matter to its constants.
	config := types.Config{Error: func(error) {}}
	checked, _ := config.Check("cl", files, []*ast.File{file}, nil)
	constants := map[string][]Constant{}
	for _, name := range checked.Scope().Names() {
		if c, ok := checked.Scope().Lookup(name).(*types.Const); ok {
			value, _ := constant.Int64Val(c.Val())
			constants[c.Type().String()] = append(constants[c.Type().String()], Constant{name, value})
		}
	}
	return constants
}

// spells reports whether a Go constant, such as ErrInvalidValue, is the C one, CL_INVALID_VALUE.
func spells(inGo, inC Constant) bool {
	letters := strings.ReplaceAll(strings.TrimPrefix(inC.Name, "CL_"), "_", "")
	return inGo.Value == inC.Value && strings.HasSuffix(strings.ToLower(inGo.Name), strings.ToLower(letters))
}

func TestEveryNameHasAGoConstant(t *testing.T) {
	byType := goConstants(t)
	for _, e := range Enums {
		found := false
		for _, constants := range byType {
			found = found || len(constants) == len(e.Constants) && !slices.ContainsFunc(e.Constants, func(inC Constant) bool {
				return !slices.ContainsFunc(constants, func(inGo Constant) bool { return spells(inGo, inC) })
			})
		}
		if !found {
			t.Errorf("no Go type has exactly the constants of %s", e.CType)
		}
	}
}

func TestEveryCodeIsItsOwnError(t *testing.T) {
	named := append(goConstants(t)["cl.Error"], Constant{"ErrNotStored", int64(ErrNotStored)},
		Constant{"ErrNullResult", int64(ErrNullResult)}, Constant{"ErrNoSuchFunction", int64(ErrNoSuchFunction)})
	for _, code := range Success.Enum().Constants {
		err := (&Call{Status: Error(code.Value)}).err()
		if code.Name == "CL_SUCCESS" {
			if err != nil {
				t.Errorf("CL_SUCCESS is the error %v", err)
			}
			continue
		}
		wrapped := fmt.Errorf("wrapped: %w", err)
		if got, ok := errors.AsType[Error](wrapped); !ok || got.Error() != code.Name {
			t.Errorf("%s unwraps to %v", code.Name, got)
		}
		matches := slices.DeleteFunc(slices.Clone(named), func(c Constant) bool { return !errors.Is(wrapped, Error(c.Value)) })
		if len(matches) != 1 || !spells(matches[0], code) {
			t.Errorf("%s is %v, want its own error alone", code.Name, matches)
		}
	}
}

func TestUnknownCodeKeepsItsNumber(t *testing.T) {
	if got := Error(-9999).Error(); got != "-9999" {
		t.Errorf("got %s, want -9999", got)
	}
}
