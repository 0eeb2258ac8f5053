// Command isolation checks that each case that breaks in a whole run on the first device also breaks
// alone, or after the cases that its result names. Known races are left out.
//
// Its argument is a driver's baseline without the extension: the flakes and skips files beside it apply.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/clconform/clconform/harness/gate"
	"github.com/clconform/clconform/harness/result"
)

func main() {
	most := flag.Int("most", 0, "check at most `N` cases of each test and cause; 0 is all")
	saved := flag.String("results", "", "take the whole run from `FILE`")
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("usage: isolation [-most N] [-results FILE] baselines/DRIVER")
	}
	name := flag.Arg(0)
	present := func(extension string) []string {
		paths, _ := filepath.Glob(name + extension)
		return paths
	}
	// The baseline only shortens the waits for known stalls.
	flags := []string{"--baseline", name + ".csv"}
	for _, path := range present(".skips") {
		flags = append(flags, "--skips", path)
	}
	for _, path := range present(".flakes") {
		flags = append(flags, "--flakes", path)
	}
	var whole *result.Run
	var err error
	if *saved == "" {
		whole = run("", flags...)
	} else if whole, err = result.ReadFile(*saved); err != nil {
		log.Fatal(err)
	}
	races, err := gate.Load(gate.Options{Flakes: present(".flakes")}, whole.Devices, gate.Catalogue{})
	if err != nil {
		log.Fatal(err)
	}

	var checked, differing atomic.Int64
	cases := make(chan result.Case)
	var checkers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) + 1 {
		checkers.Go(func() {
			for c := range cases {
				checked.Add(1)
				if !breaksAgain(c, flags) {
					differing.Add(1)
					fmt.Printf("%s is a %s in the whole run, and not by itself: %s\n", c.ID, c.Status, c.Cause)
				}
			}
		})
	}
	seen := map[[2]string]int{}
	for _, c := range whole.Cases {
		if !c.Status.Broken() || races.Listed(c) {
			continue
		}
		kind := [2]string{result.TestOf(c.ID), c.Cause}
		if seen[kind]++; *most == 0 || seen[kind] <= *most {
			cases <- c
		}
	}
	close(cases)
	checkers.Wait()
	fmt.Printf("%s: %d of %d broken cases do not break by themselves\n", filepath.Base(name), differing.Load(), checked.Load())
	if differing.Load() > 0 || !whole.Complete {
		os.Exit(1)
	}
}

func breaksAgain(c result.Case, flags []string) bool {
	ids := strings.Join(append(c.After, c.ID), "\n")
	for _, again := range run(ids, append([]string{"--cases", "-", "--history-time", "0"}, flags...)...).Cases {
		if again.ID == c.ID {
			return again.Status.Broken()
		}
	}
	return false
}

func run(input string, args ...string) *result.Run {
	folder, err := os.MkdirTemp("", "isolation-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "results.json")
	cmd := exec.Command("bin/clconform", append([]string{"run", "--device", "0", "--json", path}, args...)...)
	cmd.Stdin = strings.NewReader(input)
	output, errRun := cmd.CombinedOutput()
	results, err := result.ReadFile(path)
	if err != nil {
		log.Fatalf("%v\n%s", errors.Join(errRun, err), output)
	}
	return results
}
