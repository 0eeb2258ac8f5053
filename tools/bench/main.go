//go:build linux

// Command bench times a suite, the floor and the Khronos CTS on the same device, each with an
// empty compiler cache and with a warm one. The CTS's variables choose the device for all three.
package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/jedib0t/go-pretty/v6/table"

	"github.com/clconform/clconform/harness/result"
)

func main() {
	log.SetFlags(0)
	suite := flag.String("suite", "buffers", "the suite to time")
	cts := flag.String("cts", "", "the CTS's command lines, separated by commas; without them, only clconform is timed")
	rounds := flag.Int("rounds", 5, "how often to run clconform and the floor; the median counts")
	extra := flag.String("flags", "", "further flags for clconform run, such as a baseline")
	floor := flag.Bool("floor", false, "be the floor: load the driver, compile one program, and exit")
	flag.Parse()
	if *floor {
		runFloor()
		return
	}
	// The CTS tests one device, so clconform must too.
	for _, name := range []string{"CL_PLATFORM_INDEX", "CL_DEVICE_INDEX"} {
		check(os.Setenv(name, cmp.Or(os.Getenv(name), "0")))
	}
	floors := medians(*rounds, must(os.Executable()), "-floor")
	ours := medians(*rounds, append([]string{"bin/clconform", "run", "--suite", *suite, "--json", "-"}, strings.Fields(*extra)...)...)
	var runs [2]result.Run
	for state, m := range ours {
		if err := json.Unmarshal(m.output, &runs[state]); err != nil {
			log.Fatalf("clconform gave no results: %v", err)
		}
	}
	device := runs[0].Devices[0]
	fmt.Printf("%s: %d cases on %s (%s %s)\n\n", *suite, len(runs[0].Cases), device.Name, device.Platform, device.Driver)

	t := table.NewWriter()
	t.AppendHeader(table.Row{"Seconds", "Empty cache", "Warm cache"})
	row := func(name string, of func(state int) float64) {
		t.AppendRow(table.Row{name, fmt.Sprintf("%.2f", of(0)), fmt.Sprintf("%.2f", of(1))})
	}
	row("floor", func(s int) float64 { return floors[s].seconds })
	row("clconform", func(s int) float64 { return ours[s].seconds })
	row("- start-up", func(s int) float64 { return runs[s].Timing.Start })
	row("- crashes and new workers*", func(s int) float64 { return runs[s].Timing.Workers })
	row("- clBuildProgram*", func(s int) float64 { return runs[s].Timing.Build })
	row("- other driver calls*", func(s int) float64 { return runs[s].Timing.Driver })
	row("- making and comparing data, pauses*", func(s int) float64 { return runs[s].Timing.Harness })
	row("- reporting", func(s int) float64 { return ours[s].seconds - runs[s].Seconds })
	row("largest process, MB", func(s int) float64 { return ours[s].megabytes })
	if *cts != "" {
		var peer [2]float64
		for command := range strings.SplitSeq(*cts, ",") {
			for state, m := range medians(1, strings.Fields(command)...) {
				peer[state] += m.seconds
				fmt.Printf("%s: %s\n", filepath.Base(command), lastLine(m.output))
			}
		}
		row("CTS", func(s int) float64 { return peer[s] })
		row("CTS / clconform", func(s int) float64 { return peer[s] / ours[s].seconds })
	}
	fmt.Printf("\n%s\n\n* summed over the workers\n", t.RenderMarkdown())
}

type measurement struct {
	seconds, megabytes float64
	output             []byte
}

// medians runs a command in pairs, first with an empty cache and then with what that run left in it.
func medians(rounds int, command ...string) (middle [2]measurement) {
	var all [2][]measurement
	for range rounds {
		cache := must(os.MkdirTemp("", "bench-"))
		for state := range all {
			all[state] = append(all[state], measure(cache, command))
		}
		check(os.RemoveAll(cache))
	}
	for state, list := range all {
		slices.SortFunc(list, func(a, b measurement) int { return cmp.Compare(a.seconds, b.seconds) })
		middle[state] = list[len(list)/2]
	}
	return middle
}

func measure(cache string, command []string) measurement {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Env = os.Environ()
	for _, name := range []string{"POCL_CACHE_DIR", "CUDA_CACHE_PATH", "MESA_SHADER_CACHE_DIR", "XDG_CACHE_HOME"} {
		cmd.Env = append(cmd.Env, name+"="+cache)
	}
	began := time.Now()
	output, err := cmd.Output()
	if cmd.ProcessState == nil { // failing cases are no obstacle to timing
		log.Fatal(err)
	}
	const kilobytes = 1e3 / 1.024
	return measurement{time.Since(began).Seconds(), float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / kilobytes, output}
}

func lastLine(output []byte) string {
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	return lines[len(lines)-1]
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[V any](value V, err error) V {
	check(err)
	return value
}
