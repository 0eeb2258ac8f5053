package e2e

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/clconform/clconform/harness/result"
)

// severalPlatforms has two PoCL devices, a rusticl device, and a Clover platform without any.
func severalPlatforms(t *testing.T, env ...string) func(args ...string) outcome {
	m := inFolder(t, "vendors/a.icd", "libpocl.so.2\n", "vendors/b.icd", "libRusticlOpenCL.so.1\n", "vendors/c.icd", "libMesaOpenCL.so.1\n")
	env = append(env, "OCL_ICD_VENDORS="+m.path("vendors"), "POCL_DEVICES=pthread pthread", "RUSTICL_ENABLE=llvmpipe", "LP_CL=1")
	return func(args ...string) outcome {
		return execute(t, m.command("env", slices.Concat(env, []string{binary}, args)...))
	}
}

func platformsOf(t *testing.T, out outcome) (platforms []string) {
	t.Helper()
	var listing struct{ Devices []result.Device }
	if err := json.Unmarshal([]byte(out.expect(t, 0).stdout), &listing); err != nil {
		t.Fatal(err)
	}
	for _, d := range listing.Devices {
		platforms = append(platforms, strings.Fields(d.Platform)[0])
	}
	slices.Sort(platforms)
	return platforms
}

func TestDeviceFlagsChooseAmongPlatforms(t *testing.T) {
	clconform := severalPlatforms(t)
	for flags, want := range map[string]string{
		"":                          "Clover Portable Portable rusticl",
		"--device platform~RUSTICL": "rusticl",
		"--device version<2 --device name~pthread":                       "Clover Portable Portable",
		"--device version>=3,extension=cl_khr_fp64 --best compute_units": "Portable",
		"--driver libRusticlOpenCL.so.1":                                 "rusticl",
		"--driver vendors/a.icd":                                         "Portable Portable",
	} {
		got := platformsOf(t, clconform(append([]string{"devices", "--json", "-"}, strings.Fields(flags)...)...))
		if strings.Join(got, " ") != want {
			t.Errorf("%q lists %v, want %s", flags, got, want)
		}
	}
	clconform("devices", "--device", "vendor~nobody").expect(t, 3, "no device matches", "rusticl", "pthread")
	clconform("devices", "--device", "vendr~amd").expect(t, 2, "did you mean vendor")
	clconform("devices", "--driver", "libm.so.6").expect(t, 3, "is not an OpenCL driver")
}

func TestTheCTSVariablesChooseADevice(t *testing.T) {
	if got := platformsOf(t, severalPlatforms(t, "CL_PLATFORM_INDEX=0", "CL_DEVICE_INDEX=0")("devices", "--json", "-")); len(got) != 1 {
		t.Errorf("got %v, want one device", got)
	}
}

func TestAPlatformWithoutDevicesGetsANote(t *testing.T) {
	m := inFolder(t, "vendors/a.icd", "libpocl.so.2\n", "vendors/b.icd", "libRusticlOpenCL.so.1\n")
	execute(t, m.command("env", "OCL_ICD_VENDORS="+m.path("vendors"), binary, "devices")).expect(t, 0, "rusticl, has no devices", "pthread")
}

func TestWithoutADriverTheMessageSaysWhatToInstall(t *testing.T) {
	execute(t, machine{}.command("env", "OCL_ICD_VENDORS="+t.TempDir(), binary, "run")).expect(t, 3, "pocl-opencl-icd")
}

func TestADriverRunsWithoutAUsableLoader(t *testing.T) {
	m := inFolder(t, "lib/libOpenCL.so.1", "not a library", "lib/libOpenCL.so", "not a library").with("", "LD_LIBRARY_PATH=lib")
	m.clconform(t, "devices").expect(t, 3, "ocl-icd-libopencl1")
	m.clconform(t, "run", "--driver", "libpocl.so.2", "buffers/fill/type=int", "buffers/retain_errors").expect(t, 0, "6 passed")
}

func TestTheTwoDeviceTestsRunWhereAPlatformHasTwo(t *testing.T) {
	const test = "buffers/sub_buffers_two_devices"
	machine{env: []string{"POCL_DEVICES=pthread pthread"}}.clconform(t, "run", "--device", "1", test).expect(t, 0, "10 passed")
	machine{}.clconform(t, "run", test).expect(t, 3, "a second device")
}
