package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/fuzz"
	"github.com/clconform/clconform/internal/outfile"
	"github.com/clconform/clconform/internal/words"
)

type fuzzFlags struct {
	driver               driverFlags
	seed                 seedFlag
	options              fuzz.Options
	without              []string
	replay, json, folder string
}

func newFuzzCommand() *cobra.Command {
	var f fuzzFlags
	cmd := &cobra.Command{
		Use:   "fuzz",
		Short: "Run random valid sequences of calls, and shrink those that fail",
		Long: `Run random valid sequences of calls on every selected device, and check them against a model.
Each finding is shrunk, printed, and saved with a C program that shows it. The exit status is 1
if there was a finding.

Operations: ` + strings.Join(fuzz.Ops(), " "),
		Example: `  clconform fuzz --device gpu --time 10m --seed random
  clconform fuzz --without migrate,buffer_image
  clconform fuzz --replay findings/fill-1a2b3c4d-device0.seq`,
		Args: cobra.NoArgs,
		RunE: interruptible(f.run),
	}
	f.driver.register(cmd)
	f.seed.register(cmd)
	flags := cmd.Flags()
	f.driver.timeout = 20 * time.Second
	flags.Lookup("timeout").DefValue, flags.Lookup("timeout").Usage = f.driver.timeout.String(), "the deadline for one sequence"
	flags.Lookup("seed").Usage = "the seed of the sequences: a number `N`, or random"
	flags.DurationVar(&f.options.Time, "time", time.Minute, "how long to search")
	flags.DurationVar(&f.options.ShrinkTime, "shrink-time", 30*time.Second, "the longest to shrink one finding, even past --time")
	flags.IntVar(&f.options.MaxFindings, "max-findings", 0, "stop a device after `N` different findings")
	flags.StringSliceVar(&f.without, "without", nil, "never use the operation `OP`; repeat it or use commas")
	flags.StringVar(&f.replay, "replay", "", "run the sequence in `FILE`, and no other")
	flags.StringVar(&f.json, "json", "", "write the findings as results to `FILE` (- for stdout)")
	flags.StringVar(&f.folder, "out", "findings", "save each finding's sequence and C program in `FOLDER`")
	_ = cmd.RegisterFlagCompletionFunc("without", cobra.FixedCompletions(fuzz.Ops(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (f *fuzzFlags) check() (replayed fuzz.Sequence, err error) {
	f.options.Seed, f.options.Timeout = f.seed.value, f.driver.timeout
	switch o := f.options; {
	case o.Time <= 0:
		return replayed, errors.New("--time must be more than 0")
	case o.ShrinkTime < 0 || o.MaxFindings < 0:
		return replayed, errors.New("--shrink-time and --max-findings cannot be negative")
	case f.replay != "" && len(f.without) > 0:
		return replayed, errors.New("--without does not apply to --replay")
	case f.json != "" && f.replay != "" && identity(f.json) == identity(f.replay):
		return replayed, fmt.Errorf("--json and --replay both name %s", f.json)
	}
	if err := f.options.Without(f.without); err != nil {
		return replayed, fmt.Errorf("--without: %w", err)
	}
	if f.replay != "" {
		if replayed, err = fuzz.ReadFile(f.replay); err != nil {
			return replayed, err
		}
	}
	if err = checkFolder(f.folder); err == nil && f.json != "" {
		err = outfile.Check(f.json)
	}
	if err != nil {
		return replayed, exitWith(exitNoVerdict, err)
	}
	return replayed, nil
}

func (f *fuzzFlags) run(ctx context.Context, _ []string) error {
	began := time.Now()
	replayed, err := f.check()
	if err != nil {
		return err
	}
	driver, devices, err := f.driver.open(ctx)
	if err != nil {
		return err
	}
	defer driver.Close()
	selection := result.Selection{Patterns: []string{}, Suites: []string{"fuzz"}, Shard: "1/1"}
	log := &findingLog{run: f.driver.newRun(f.seed.value, selection, devices), folder: f.folder, screen: os.Stdout, replay: f.replay != ""}
	if outfile.IsStdout(f.json) {
		log.screen = os.Stderr
	}
	task := fmt.Sprintf("Fuzzing for %v with seed %d", f.options.Time, f.seed.value)
	if log.replay {
		task = "Replaying " + words.Line(f.replay)
	}
	for _, d := range devices {
		fmt.Fprintf(os.Stderr, "%s on device %d, %s\n", task, d.Index, words.Line(d.Name))
		log.watch(fuzz.NewCampaign(driver, d, f.options))
	}

	log.showProgress(began, f.options.Time)
	troubles := make([]error, len(devices))
	var running sync.WaitGroup
	for i, campaign := range log.campaigns {
		running.Go(func() {
			if log.replay {
				troubles[i] = campaign.Replay(ctx, replayed)
			} else {
				troubles[i] = campaign.Search(ctx)
			}
		})
	}
	running.Wait()
	trouble := errors.Join(troubles...)
	log.run.Complete, log.run.Seconds = ctx.Err() == nil && trouble == nil, time.Since(began).Seconds()
	status := log.finish()
	if trouble = errors.Join(trouble, log.trouble); f.json != "" {
		trouble = errors.Join(trouble, outfile.Write(f.json, log.run.Write))
	}
	if status == 0 && trouble != nil {
		status = exitNoVerdict
	}
	return exitWith(status, trouble)
}
