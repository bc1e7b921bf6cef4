package facts

import "slices"

// Coverage has, for each changed source file that a report knows, whether each added line that can run did. Lines count from 0.
type Coverage map[*File]map[int]bool

// Count adds up all the files.
func (c Coverage) Count() (covered, total int) {
	for file, ran := range c {
		covered, total = covered+len(ran)-len(c.Missed(file)), total+len(ran)
	}
	return covered, total
}

// Missed lists, in order, the lines of a file that did not run.
func (c Coverage) Missed(file *File) (missed []int) {
	for line, ran := range c[file] {
		if !ran {
			missed = append(missed, line)
		}
	}
	slices.Sort(missed)
	return missed
}

// IsMeasured reports whether a coverage report speaks for most of the change's logic.
func (c *Change) IsMeasured() bool {
	known, unknown := 0, 0
	for _, subject := range c.Tests.Subjects {
		if c.Coverage[subject.File] != nil {
			known += subject.Lines
		} else {
			unknown += subject.Lines
		}
	}
	_, total := c.Coverage.Count()
	return total > 0 && known >= unknown
}
