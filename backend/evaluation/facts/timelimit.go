package facts

import (
	"time"

	"quorum/backend/change"
	"quorum/backend/evaluation/syntax"
)

// analyzeInTime reads both versions of a file. One that takes too long is left out, and marked so that its card names it.
func (r *Reader) analyzeInTime(file *File) bool {
	// The scanner is linear, so only a large file is worth a goroutine and a timer.
	const large = 32 << 10
	language := languageOf(file.File)
	if len(file.Old.Text)+len(file.New.Text) < large {
		file.Before.File, file.After.File = r.analyzeBoth(file.File, language)
		return true
	}
	type result struct {
		before, after *syntax.File
		panicked      any
	}
	done := make(chan result, 1)
	go func(changed *change.File) {
		var read result
		defer func() {
			read.panicked = recover()
			done <- read
		}()
		read.before, read.after = r.analyzeBoth(changed, language)
	}(file.File)
	select {
	case read := <-done:
		if read.panicked != nil {
			panic(read.panicked) // on the caller's goroutine, where it becomes the card's error
		}
		file.Before.File, file.After.File = read.before, read.after
		return true
	case <-time.After(r.TimeLimit):
		leftOut := *file.File
		leftOut.Form, leftOut.Edits = change.TooSlow, nil
		file.File = &leftOut
		return false
	}
}
