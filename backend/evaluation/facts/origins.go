package facts

import (
	"hash/maphash"
	"iter"
	"strings"

	"quorum/backend/evaluation/syntax"
)

// Origins knows code that was moved and edited on the way, such as a method that became a function.
// Such lines are work, but their shape is their first author's.
type Origins struct {
	change       *Change
	removedLines int
	// removed has each pair of neighbouring words in the code that the change removed. It is filled on first use.
	removed map[uint64]Origin
}

// Origin is a removed line.
type Origin struct {
	File *File
	Line int
}

// NewOrigins reads no code until it is asked.
func NewOrigins(c *Change) *Origins {
	_, removed := c.Lines(Source)
	return &Origins{change: c, removedLines: removed}
}

// Of finds the removed code that the lines written between two lines of a file were made from.
func (o *Origins) Of(file *File, first, last int) (Origin, bool) {
	const fewestLines, share = 8, 0.6
	lines := file.After.ChangedIn(first, last)
	if len(lines) < fewestLines || 2*o.removedLines < len(lines) {
		return Origin{}, false
	}
	o.readRemoved()
	seen, found, votes := map[uint64]bool{}, 0, map[Origin]int{}
	var best Origin
	for pair := range wordPairs(file.After, lines) {
		origin, wasRemoved := o.removed[pair]
		if wasRemoved && !seen[pair] {
			found++
			votes[origin]++
			if votes[origin] > votes[best] {
				best = origin
			}
		}
		seen[pair] = true
	}
	return best, found > 0 && float64(found) >= share*float64(len(seen))
}

// OfFunction is Of for a function that came from somewhere else. An edit's own old lines are no origin.
func (o *Origins) OfFunction(fn FunctionChange) (Origin, bool) {
	origin, found := o.Of(fn.File, fn.After.Start, fn.After.End)
	isItself := found && fn.Removed > 0 && origin.File == fn.File && origin.Line >= fn.Before.Start && origin.Line <= fn.Before.End
	return origin, found && !isItself
}

// readRemoved files each pair under the first line of the function that it was removed from.
func (o *Origins) readRemoved() {
	if o.removed != nil {
		return
	}
	o.removed = map[uint64]Origin{}
	for _, file := range o.change.Select((*File).IsSourceCode) {
		for pair, line := range wordPairs(file.Before, file.Before.Changed) {
			if function := file.Before.FunctionAt(line); function >= 0 {
				line = file.Before.Functions[function].Start
			}
			o.removed[pair] = Origin{file, line}
		}
	}
}

// wordPairs yields a hash of each two neighbouring words, with its line. It passes over receivers, which a move changes.
func wordPairs(side Side, lines []int) iter.Seq2[uint64, int] {
	return func(yield func(uint64, int) bool) {
		var previous string
		for _, line := range lines {
			inPath := false
			for word, rest := range syntax.Words(side.Code(line)) {
				continues := strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, "->")
				isReceiver := continues && !inPath
				inPath = continues
				if isReceiver {
					continue
				}
				if !yield(maphash.Comparable(windowSeed, [2]string{previous, word}), line) {
					return
				}
				previous = word
			}
		}
	}
}
