//go:build manual

package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/spf13/cobra/doc"
)

// Built with the tag "manual", the program only writes its man pages and shell completions to
// the folder that is its argument. That keeps the Markdown converter out of the product.
func init() {
	folder, root := os.Args[1], newRootCommand()
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	for _, name := range []string{"man", "completions"} {
		check(os.MkdirAll(filepath.Join(folder, name), 0o777))
	}
	check(doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "clconform", Manual: "clconform manual"}, filepath.Join(folder, "man")))
	check(root.GenBashCompletionFileV2(filepath.Join(folder, "completions/clconform.bash"), true))
	check(root.GenZshCompletionFile(filepath.Join(folder, "completions/_clconform")))
	check(root.GenFishCompletionFile(filepath.Join(folder, "completions/clconform.fish"), true))
	check(root.GenPowerShellCompletionFileWithDesc(filepath.Join(folder, "completions/clconform.ps1")))
	os.Exit(0)
}
