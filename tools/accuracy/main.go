// Accuracy measures the built-in panel on real histories, and draws samples of its cards for labelling. See docs/accuracy.md.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"
	"strings"
)

// options are the flags.
type options struct {
	// last is how many of each repository's newest commits to read, and count the size of a sample from each.
	last, count int
	seed        uint64
	rule        string
	commit      string
}

var reports = map[string]func(*history, options) error{
	"figures": printFigures, "findings": printFindings, "withdrawn": printWithdrawn, "closereads": printCloseReads, "cards": printCards,
	"planted": printPlanted,
	"quality": printQuality, "grades": printGrades,
}

func main() {
	var o options
	flag.IntVar(&o.last, "last", 1000, "read the newest `N` commits of each repository, merges aside")
	flag.IntVar(&o.count, "n", 10, "sample `N` from each repository")
	flag.Uint64Var(&o.seed, "seed", 1, "the sample's seed")
	flag.StringVar(&o.rule, "rule", "", "sample only this rule's findings, or the close reads whose reason has this `TEXT`")
	flag.StringVar(&o.commit, "commit", "HEAD", "start from this `REVISION`")
	flag.Parse()
	report := reports[flag.Arg(0)]
	if report == nil || flag.NArg() < 2 {
		fmt.Fprintf(os.Stderr, "usage: accuracy [flags] %s REPOSITORY...\n", strings.Join(slices.Sorted(maps.Keys(reports)), "|"))
		flag.PrintDefaults()
		os.Exit(2)
	}
	for _, folder := range flag.Args()[1:] {
		h, err := readHistory(folder, o)
		if err == nil {
			fmt.Printf("######## %s\n", folder)
			err = report(h, o)
			h.repo.Close()
		}
		if err != nil {
			log.Fatalf("%s: %v", folder, err)
		}
	}
}
