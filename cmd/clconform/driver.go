package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/clconform/clconform/harness/devices"
	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/worker"
)

// driverFlags are the flags of every command that loads a driver.
type driverFlags struct {
	libraries []string
	selectors []string
	best      string
	timeout   time.Duration
	launch    worker.Launch // what run adds
}

func (f *driverFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.libraries, "driver", nil, "test only the driver `LIB`: a library's path or name, or an .icd file; repeat it to test several")
	flags.StringArrayVar(&f.selectors, "device", nil, "only the devices that `SEL` matches: an index, a type, or conditions such as vendor~amd,local_mem>=32KiB")
	flags.StringVar(&f.best, "best", "", "of the selected devices, only the one with the largest `KEY`, such as global_mem")
	flags.DurationVar(&f.timeout, "timeout", time.Minute, "the deadline for one case")
}

// open lists the driver's devices in a worker, and returns the selected ones. Close the driver.
func (f *driverFlags) open(ctx context.Context) (*worker.Driver, []result.Device, error) {
	choose, err := f.chooser()
	if err != nil {
		return nil, nil, err
	}
	launch := f.launch
	launch.Timeout = f.timeout
	f.libraries = slices.DeleteFunc(f.libraries, func(library string) bool { return library == "" }) // as from an unset variable
	for _, given := range f.libraries {
		library, err := resolveLibrary(given)
		if err != nil {
			return nil, nil, err
		}
		if !slices.Contains(launch.Libraries, library) {
			launch.Libraries = append(launch.Libraries, library)
		}
	}
	if launch.InProcess != nil && len(launch.Libraries) > 1 {
		return nil, nil, errors.New("--in-process takes only one --driver")
	}
	driver, err := worker.Discover(ctx, launch)
	if err != nil {
		return nil, nil, exitWith(exitNoVerdict, err)
	}
	chosen, unmatched := choose(driver.Devices)
	if len(chosen) == 0 || len(unmatched) > 0 {
		driver.Close()
		return nil, nil, exitWith(exitNoVerdict, whyNoDevice(driver, unmatched))
	}
	return driver, chosen, nil
}

// chooser's result also returns the selectors that match no device.
func (f *driverFlags) chooser() (func([]result.Device) ([]result.Device, []string), error) {
	if f.timeout <= 0 {
		return nil, errors.New("--timeout must be more than 0")
	}
	var predicates []devices.Predicate
	for _, text := range f.selectors {
		predicate, err := devices.ParseSelector(text)
		if err != nil {
			return nil, err
		}
		predicates = append(predicates, predicate)
	}
	var compare devices.Comparator
	var err error
	if f.best != "" {
		compare, err = devices.ParseKey(f.best)
	}
	if err == nil && predicates == nil {
		_, err = devices.SelectAsCTS(nil, os.Getenv)
	}
	return func(all []result.Device) (chosen []result.Device, unmatched []string) {
		for i, predicate := range predicates {
			if !slices.ContainsFunc(all, predicate) {
				unmatched = append(unmatched, f.selectors[i])
			}
		}
		chosen = devices.Select(all, func(d result.Device) bool {
			return slices.ContainsFunc(predicates, func(holds devices.Predicate) bool { return holds(d) })
		})
		if predicates == nil {
			chosen, _ = devices.SelectAsCTS(all, os.Getenv) // checked above
		}
		if compare == nil || len(chosen) == 0 {
			return chosen, unmatched
		}
		best, _ := devices.Best(chosen, compare)
		return []result.Device{best}, unmatched
	}, err
}

// resolveLibrary reads an .icd file, and makes a file's name a path, as the system would search for a bare name.
func resolveLibrary(library string) (string, error) {
	if strings.EqualFold(filepath.Ext(library), ".icd") {
		data, err := os.ReadFile(library)
		if err != nil {
			return "", err
		}
		name, _, _ := strings.Cut(strings.TrimSpace(strings.TrimPrefix(string(data), "\uFEFF")), "\n")
		if name = strings.TrimSpace(name); name == "" || len(name) > 4096 || strings.ContainsRune(name, 0) {
			return "", fmt.Errorf("%s:1: want the name of a library", library)
		}
		return name, nil
	}
	if _, err := os.Stat(library); err == nil {
		return filepath.Abs(library)
	}
	return library, nil
}

func whyNoDevice(found *worker.Driver, unmatched []string) error {
	const debian = "on Debian or Ubuntu, 'apt install pocl-opencl-icd' brings a loader and a driver for the CPU"
	advice := "install the OpenCL driver of your device's vendor"
	if runtime.GOOS == "linux" {
		advice += "; " + debian
	}
	var text string
	switch {
	case found.NoLoader:
		text = found.Problem + "\nInstall an ICD loader (ocl-icd-libopencl1) or name a driver with --driver, and " + advice
	case found.Problem != "":
		text = "cannot load the driver: " + found.Problem
	case len(found.Devices) == 0 && found.Libraries[0] != "":
		text = found.Libraries[0] + " offers no device"
	case len(found.Devices) == 0:
		text = "no OpenCL device was found: " + advice
	case len(unmatched) > 0:
		text = "no device matches --device " + strings.Join(unmatched, " or ") + ". There are:\n" + deviceTable(found.Devices)
	default:
		text = "no device matches CL_DEVICE_TYPE, CL_PLATFORM_INDEX and CL_DEVICE_INDEX. There are:\n" + deviceTable(found.Devices)
	}
	return errors.New(strings.Join(append([]string{text}, found.Notes...), "\nnote: ") + worker.LimitsNote())
}
