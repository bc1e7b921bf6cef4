package digest

import "quorum/backend/change"

// Likeness groups changes of one kind and about one size, within which it is fair to compare. With no Intent, it is all kinds of that size.
type Likeness struct {
	Intent change.Intent
	Size   int
}

// Likeness is the change's group.
func (c *Commit) Likeness() Likeness {
	l := Likeness{Intent: c.Intent}
	for _, limit := range []int{10, 50, 200} {
		if c.SourceLines > limit {
			l.Size++
		}
	}
	return l
}
