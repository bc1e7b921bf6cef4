package transcript

import (
	"cmp"
	"errors"
	"io"
	"time"

	"github.com/tidwall/gjson"

	"quorum/backend/base/text"
)

// Head is what the start of a transcript says of it.
type Head struct {
	// Format is "" for a file that is no transcript.
	Format         Format
	Session, Agent string
	// IsSubagent, ParentSession and ForkedFrom are as in its first Line.
	IsSubagent                bool
	ParentSession, ForkedFrom string
	Folder, Branch            string
	// Start is the first time that it gives, if it gives one early.
	Start time.Time
	// Sum is of the first line.
	Sum string
	// Objects counts the JSON objects among the Lines that were looked at.
	Objects, Lines int

	events int
}

// ReadHead reads as far as the first thing that happened, and the first time.
func ReadHead(file io.ReadSeeker) (head Head, err error) {
	const mostLines = 500
	r, err := NewReader(file)
	if err != nil {
		return head, err
	}
	for head.Lines < mostLines && !head.isComplete() {
		line, valid, err := r.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return head, err
		}
		head.Lines++
		if !valid || line[0] != '{' {
			continue
		}
		head.take(line)
		if head.Format == Flat && isForeign(gjson.Parse(line)) && flatKinds[gjson.Get(line, "type").Str] != nil {
			head.Format = ""
			break
		}
	}
	return head, nil
}

// isComplete reads on in the flat format, whose first lines look like those of many agents that are not known here.
func (h *Head) isComplete() bool {
	const enoughEvents = 20
	return h.events > enoughEvents || h.events > 0 && !h.Start.IsZero() && h.Format != Flat
}

func (h *Head) take(line string) {
	h.Objects++
	if h.Objects == 1 {
		h.Sum = text.Sum(gjson.Get(line, "@ugly").Raw)
	}
	h.Format = cmp.Or(h.Format, detect(line))
	if h.Format == "" {
		return
	}
	parsed := h.Format.Parse(line)
	if h.events == 0 {
		h.Agent = parsed.Agent
		h.Folder = cmp.Or(h.Folder, parsed.Folder)
		h.Branch = cmp.Or(h.Branch, parsed.Branch)
	}
	if h.events == 0 && h.Session == "" {
		h.Session, h.ForkedFrom = parsed.Session, parsed.ForkedFrom
		h.IsSubagent, h.ParentSession = parsed.IsSubagent, parsed.ParentSession
	}
	h.events += len(parsed.Events)
	h.Start = cmp.Or(h.Start, parsed.At)
}

// WithLastSession names the transcript by its last lines, since Claude Code's forks open with their parent's.
func (h Head) WithLastSession(file io.ReadSeeker) (Head, error) {
	const tailBytes = 128 << 10
	if h.Format != Claude || h.Session == "" {
		return h, nil
	}
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil && !errors.Is(err, errors.ErrUnsupported) { // what has no known end is read from its start
		return h, err
	}
	first := h.Session
	r, err := open(file, max(0, size-tailBytes))
	for err == nil {
		var line string
		line, err = r.NextJSON()
		h.Session = cmp.Or(h.Format.Parse(line).Session, h.Session)
	}
	if h.Session != first {
		h.ForkedFrom = first
	}
	if errors.Is(err, io.EOF) {
		return h, nil
	}
	return h, err
}
