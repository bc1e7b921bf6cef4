package cli

import (
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"quorum/backend/base/fault"
	"quorum/backend/metrics/history"
)

// selectionFlags are the filters that batch and list share.
type selectionFlags struct {
	count                         int
	all                           bool
	since, until, branch, authors string
}

func (f *selectionFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.IntVarP(&f.count, "count", "n", 0, "the latest `N` commits")
	flags.BoolVar(&f.all, "all", false, "all that HEAD or --branch reaches")
	flags.StringVar(&f.since, "since", "", "authored on or after `DATE` (2025-03-31, RFC 3339, or an age such as 30d)")
	flags.StringVar(&f.until, "until", "", "authored on or before `DATE`")
	flags.StringVarP(&f.branch, "branch", "b", "", "the commits that `REV` reaches")
	flags.StringVar(&f.authors, "authors", "", "by one of these, as `\"A,B\"`: any part of a name or address")
	command.MarkFlagsMutuallyExclusive("count", "all")
}

func (f *selectionFlags) selection(command *cobra.Command, now time.Time) (history.Filter, error) {
	if command.Flags().Changed("count") && f.count < 1 {
		return history.Filter{}, fault.New(fault.Usage, "--count must be 1 or more, not %d", f.count)
	}

	selection := history.Filter{
		Branch: f.branch, Count: f.count, Since: f.since, Until: f.until,
		AuthorParts: commaList(f.authors),
	}
	if f.all && f.branch == "" {
		selection.Branch = "HEAD"
	}
	_, err := selection.Period(now)
	return selection, err
}

func commaList(list string) []string {
	return slices.DeleteFunc(strings.Split(list, ","), func(item string) bool { return strings.TrimSpace(item) == "" })
}
