package ingest

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/lifecycle"
	"quorum/backend/lifecycle/transcript"
)

// likeness says what a file is to a stored transcript that has the same first line.
type likeness int

const (
	unrelated likeness = iota
	// itself is the same transcript, which may have moved, grown or been rewritten.
	itself
	// exactCopy is another file with the same lines, and olderCopy one with only the first of them.
	exactCopy
	olderCopy
)

func (in input) session() string { return in.firstSession + in.head.Agent }

// keys are those that the file may be stored under. The second is for a session that opens with another's lines.
func (in input) keys() (usual, forked string) {
	usual = text.Sum(cmp.Or(in.session(), in.labels.AgentID, in.path) + "\x00" + in.head.Sum)
	return usual, text.Sum(usual + "\x00" + in.path)
}

// newKey is one that no stored transcript has.
func (in input) newKey(known []lifecycle.Source) string {
	key, next := in.keys()
	for slices.ContainsFunc(known, func(source lifecycle.Source) bool { return source.Key == key }) {
		key, next = next, text.Sum(next)
	}
	return key
}

// isStoredAs reports whether a source is this very file's, which needs no look at its lines.
func (in input) isStoredAs(source lifecycle.Source) bool {
	usual, forked := in.keys()
	if in.session() != "" {
		return source.Path == in.path && (source.Key == usual || source.Key == forked)
	}
	storedID := source.Progress.Labels.AgentID
	hasOtherID := storedID != "" && in.labels.AgentID != "" && storedID != in.labels.AgentID
	return source.Key == usual || source.Path == in.path && !hasOtherID
}

// findSource returns nil if the file is none of the known transcripts.
func (r Ingester) findSource(ctx context.Context, in input, known []lifecycle.Source) (*lifecycle.Source, likeness, error) {
	usual, _ := in.keys()
	for _, matches := range []func(lifecycle.Source) bool{
		func(source lifecycle.Source) bool { return source.Key == usual && in.isStoredAs(source) },
		in.isStoredAs,
	} {
		if at := slices.IndexFunc(known, matches); at >= 0 {
			return &known[at], itself, nil
		}
	}
	// Without a session, labels make a file a run of its own.
	if in.session() == "" && in.labels != (lifecycle.Labels{}) {
		return nil, unrelated, nil
	}
	for i, source := range known {
		if in.session() == "" && source.Progress.Offset != in.size {
			continue
		}
		found, err := r.compare(ctx, in, source)
		if err != nil || found != unrelated {
			return &known[i], found, err
		}
	}
	return nil, unrelated, nil
}

var errDiffers = errors.New("the lines differ")

// compare reads a file beside the archive of a source.
func (r Ingester) compare(ctx context.Context, in input, source lifecycle.Source) (likeness, error) {
	reader, err := transcript.NewReader(in)
	if err != nil {
		return unrelated, err
	}
	hasEnded, storedSession := false, ""
	err = r.Lifecycle.EachArchivedLine(ctx, source.Key, func(stored string) error {
		storedSession = cmp.Or(in.head.Format.Parse(stored).Session, storedSession)
		if hasEnded {
			return nil
		}
		line, err := reader.NextJSON()
		hasEnded = errors.Is(err, io.EOF)
		if hasEnded {
			return nil
		}
		if err == nil && secrets.MaskJSON(line) != stored {
			return errDiffers
		}
		return err
	})
	switch {
	case errors.Is(err, errDiffers):
		return unrelated, nil
	case err != nil:
		return unrelated, err
	case in.head.Format == transcript.Claude && in.head.Session != storedSession:
		return unrelated, nil // one was forked from the other
	case in.session() == "" && hasEnded:
		return unrelated, nil
	case in.session() == "":
		return exactCopy, nil
	case hasEnded:
		return olderCopy, nil
	}
	return itself, nil
}
