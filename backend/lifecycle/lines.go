package lifecycle

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"quorum/backend/base/secrets"
	"quorum/backend/lifecycle/transcript"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// chunkBytes is how much is masked and parsed at once.
const chunkBytes = 256 << 10

type parsedLine struct {
	transcript.Line
	masked string
	number int
}

// readLines reads up to about so many bytes. It masks and parses them on every core, since that is most of the work.
func (e *Extractor) readLines(bytes int, b *batch) (lines []parsedLine, more bool, err error) {
	const mostLines = 500
	more = true
	for size := 0; more && size < min(bytes, chunkBytes) && len(lines) < mostLines; {
		line, valid, err := e.Reader.Next()
		switch {
		case errors.Is(err, io.EOF):
			more = false
		case err != nil:
			return nil, false, err
		case !valid:
			b.SkippedLines++
			b.FirstSkipped = cmp.Or(b.FirstSkipped, e.Reader.Line())
		default:
			lines = append(lines, parsedLine{masked: line, number: e.Reader.Line()})
			size += len(line)
		}
	}
	var group errgroup.Group
	for part := range slices.Chunk(lines, 1+len(lines)/runtime.NumCPU()) {
		group.Go(func() error { return e.parse(part) })
	}
	return lines, more, group.Wait()
}

func (e *Extractor) parse(lines []parsedLine) (err error) {
	var number int
	defer recoverAt(&number, &err)
	for i, line := range lines {
		number = line.number
		lines[i].masked = secrets.MaskJSON(line.masked)
		lines[i].Line = e.Head.Format.Parse(lines[i].masked)
	}
	return nil
}

// recoverAt turns a panic into an error that names the line. It must be deferred.
func recoverAt(line *int, err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("a bug in Quorum stopped it at line %d (%v)", *line, cause)
	}
}
