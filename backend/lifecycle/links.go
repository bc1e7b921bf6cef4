package lifecycle

import "time"

// EditPeriod is the time over which a run changed a file.
type EditPeriod struct {
	RunID, Path string
	First, Last time.Time
}

// A commit may come so long after a run's last edit of a file, or by a clock's error before its first.
const (
	CommitsWithin = 12 * time.Hour
	ClockSlack    = 2 * time.Minute
)

// Guess lists the runs that probably wrote a commit: those that had just changed at least half of its files.
// Paths are absolute, so a match also says that the run worked in that folder.
func Guess(paths []string, date time.Time, editings []EditPeriod) (runIDs []string) {
	matched, wanted := map[string]int{}, make(map[string]bool, len(paths))
	for _, path := range paths {
		wanted[path] = true
	}
	for _, e := range editings {
		if wanted[e.Path] && !date.Before(e.First.Add(-ClockSlack)) && !date.After(e.Last.Add(CommitsWithin)) {
			matched[e.RunID]++
			if matched[e.RunID] == (len(paths)+1)/2 {
				runIDs = append(runIDs, e.RunID)
			}
		}
	}
	return runIDs
}
