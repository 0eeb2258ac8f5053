package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/spf13/cobra"

	"github.com/clconform/clconform/harness/result"
	"github.com/clconform/clconform/internal/outfile"
	"github.com/clconform/clconform/internal/words"
)

func newDevicesCommand() *cobra.Command {
	var driverFlags driverFlags
	var jsonPath string
	cmd := &cobra.Command{
		Use:   "devices",
		Short: "List every device of every platform",
		Example: `  clconform devices
  clconform devices --device 'type=gpu,local_mem>=32KiB' --best global_mem
  clconform devices --driver ./build/libmydriver.so --json -`,
		Args: cobra.NoArgs,
		RunE: interruptible(func(ctx context.Context, _ []string) error {
			driver, chosen, err := driverFlags.open(ctx)
			if err != nil {
				return err
			}
			driver.Close()
			terminal := os.Stdout
			if outfile.IsStdout(jsonPath) {
				terminal = os.Stderr
			}
			fmt.Fprintln(terminal, deviceTable(chosen))
			for _, note := range driver.Notes {
				fmt.Fprintln(terminal, "note:", words.Line(note))
			}
			if jsonPath == "" {
				return nil
			}
			err = outfile.Write(jsonPath, func(w io.Writer) error {
				encoder := json.NewEncoder(w)
				encoder.SetIndent("", "  ")
				return encoder.Encode(map[string]any{"schema": result.Schema, "devices": chosen, "notes": append([]string{}, driver.Notes...)})
			})
			if err != nil {
				return exitWith(exitNoVerdict, err)
			}
			return nil
		}),
	}
	driverFlags.register(cmd)
	cmd.Flags().StringVar(&jsonPath, "json", "", "write the list to `FILE` (- for stdout)")
	return cmd
}

func deviceTable(devices []result.Device) string {
	t := table.NewWriter()
	t.SetStyle(table.StyleLight)
	t.Style().Format.Header, t.Style().Options.SeparateRows = text.FormatDefault, true
	t.AppendHeader(table.Row{"#", "Device", "Type", "Version", "Memory", "Lacks"})
	for _, d := range devices {
		t.AppendRow(table.Row{
			d.Index,
			fmt.Sprintf("%s\nvendor %s\nplatform %s", words.Line(d.Name), words.Line(d.Vendor), words.Line(d.Platform)),
			strings.Join(d.Types, "\n"),
			fmt.Sprintf("OpenCL %s\ndriver %s", d.Version, words.Line(d.Driver)),
			fmt.Sprintf("%s global\n%s local", humanize.IBytes(d.GlobalMem), humanize.IBytes(d.LocalMem)),
			strings.Join(d.Lacks, "\n"),
		})
	}
	return t.Render()
}
