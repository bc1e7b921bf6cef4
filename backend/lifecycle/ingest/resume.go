package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"quorum/backend/lifecycle"
	"quorum/backend/lifecycle/transcript"
)

// ingest starts again whenever another process gets ahead of it in the same transcript, so nothing is lost or read twice.
func (r Ingester) ingest(ctx context.Context, in input, result *Result) (err error) {
	in.head, err = transcript.ReadHead(in)
	if err != nil {
		return err
	}
	if in.head.Format == "" {
		return notATranscript(in)
	}
	in.firstSession = in.head.Session
	in.head.Folder = cmp.Or(in.head.Folder, in.folder)
	in.head, err = in.head.WithSurroundings(in.path).WithLastSession(in)
	if err != nil {
		return err
	}
	for err = lifecycle.ErrOvertaken; errors.Is(err, lifecycle.ErrOvertaken); {
		err = r.readOn(ctx, in, result)
	}
	return err
}

func (r Ingester) readOn(ctx context.Context, in input, result *Result) error {
	source, reader, err := r.resume(ctx, in)
	if err != nil || reader == nil {
		return err
	}
	isNew := source.Version == 0
	if err := r.readNewLines(ctx, in, source, reader, result); err != nil {
		return err
	}
	if in.trouble != "" {
		if err := r.endOnTrouble(ctx, source, in.trouble); err != nil {
			return err
		}
	}
	if isNew && in.head.Session != "" && in.head.Agent == "" {
		return r.Lifecycle.RereadForksOf(ctx, in.head.Session)
	}
	return nil
}

// resume finds what is known of a transcript. The reader is nil if the file has nothing to add.
// Stored runs are replaced only by a new version of their own file, or by one that is given their ID.
func (r Ingester) resume(ctx context.Context, in input) (*lifecycle.Source, *transcript.Reader, error) {
	known, err := r.Lifecycle.Sources(ctx, in.head.Sum)
	if err != nil {
		return nil, nil, err
	}
	fresh := &lifecycle.Source{Key: in.newKey(known), Path: in.path, Head: in.head.Sum}
	source, likeness, err := r.findSource(ctx, in, known)
	if err != nil || likeness == olderCopy {
		return nil, nil, err
	}
	fresh.Progress.Edition = lifecycle.Edition
	if source != nil && source.Progress.Edition < lifecycle.Edition {
		return nil, nil, cmp.Or(r.Lifecycle.Reread(ctx, *source), lifecycle.ErrOvertaken) // so that the caller starts again
	}
	if source != nil {
		reader, err := transcript.Resume(in, source.Progress.Position)
		if err != nil {
			return nil, nil, err
		}
		was, now := source.Progress.Labels, merged(source.Progress.Labels, in.labels)
		if reader != nil && was.AgentID == now.AgentID && was.AgentType == now.AgentType && was.TaskID == now.TaskID {
			if likeness == itself && source.Path != in.path {
				err = r.Lifecycle.MoveSource(ctx, source, in.path)
			}
			return source, reader, err
		}
		// It was rewritten, or what every one of its rows says has changed.
		fresh.Key, fresh.Progress.Labels = source.Key, now
		if err := r.Lifecycle.DeleteSource(ctx, *source); err != nil {
			return nil, nil, err
		}
	}
	fresh.Progress.Fork, err = r.Lifecycle.FindFork(ctx, fresh.Key, in.head, in)
	if err != nil {
		return nil, nil, err
	}
	reader, err := transcript.NewReader(in)
	return fresh, reader, err
}

func merged(old, given lifecycle.Labels) lifecycle.Labels {
	return lifecycle.Labels{
		AgentID: cmp.Or(given.AgentID, old.AgentID), AgentType: cmp.Or(given.AgentType, old.AgentType), TaskID: cmp.Or(given.TaskID, old.TaskID),
		Success: cmp.Or(given.Success, old.Success), Confidence: cmp.Or(given.Confidence, old.Confidence),
	}
}

// readNewLines extracts each batch while the one before it is being stored.
func (r Ingester) readNewLines(ctx context.Context, in input, source *lifecycle.Source, reader *transcript.Reader, result *Result) error {
	if labels := merged(source.Progress.Labels, in.labels); source.Version == 0 {
		source.Progress.Labels = labels
	} else if !reflect.DeepEqual(labels, source.Progress.Labels) {
		if err := r.relabel(ctx, source, labels); err != nil {
			return err
		}
		result.Relabelled++
	}
	group, ctx := errgroup.WithContext(ctx)
	extractor := &lifecycle.Extractor{
		Head: in.head, Progress: source.Progress, Reader: reader, Runs: r.Lifecycle.RunsOf(ctx, source.Key),
		Name: transcript.NameOf(in.path), Undated: cmp.Or(in.head.Start, in.modified),
	}
	type reached struct {
		lifecycle.Batch
		progress lifecycle.Progress
	}
	batches := make(chan reached)
	group.Go(func() error {
		defer close(batches)
		for more := true; more; {
			batch, further, err := extractor.Next(lifecycle.BatchBytes)
			more = further
			if err != nil || len(batch.Archive)+batch.SkippedLines == 0 {
				return err
			}
			select {
			case batches <- reached{batch, extractor.Progress}:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	group.Go(func() error {
		counted := map[string]bool{}
		for batch := range batches {
			if err := r.Lifecycle.SaveBatch(ctx, source, lifecycle.PackBatch(batch.Batch, batch.progress)); err != nil {
				return err
			}
			for _, run := range batch.Runs {
				if !counted[run.Key] {
					// A conversation is in one batch only, and a file may have millions.
					result.Runs++
					if !strings.HasPrefix(run.Key, "conversation") {
						counted[run.Key] = true
					}
				}
			}
			result.Add(batch.Counts)
			result.SkippedLines += batch.SkippedLines
			if result.firstSkipped == "" && batch.SkippedLines > 0 {
				result.firstSkipped = fmt.Sprintf("line %d of %s", batch.FirstSkipped, in.path)
			}
		}
		return nil
	})
	return group.Wait()
}

// relabel gives the runs that were read before a new verdict or confidence.
func (r Ingester) relabel(ctx context.Context, source *lifecycle.Source, labels lifecycle.Labels) error {
	runs, progress := r.Lifecycle.RunsOf(ctx, source.Key), source.Progress
	keys, err := runs.Keys()
	var batch lifecycle.Batch
	for _, key := range slices.DeleteFunc(keys, func(key string) bool { return !lifecycle.Labelled(key) }) {
		run := lifecycle.SavedRun{Key: key}
		run.State, err = runs.State(key)
		if err == nil {
			run, err = lifecycle.Relabel(run, labels)
		}
		if err != nil {
			return err
		}
		batch.Runs = append(batch.Runs, run)
	}
	progress.Labels = labels
	saveErr := r.Lifecycle.SaveBatch(ctx, source, lifecycle.PackBatch(batch, progress))
	return cmp.Or(err, saveErr)
}

// endOnTrouble records an error that only the agent's hook told of.
func (r Ingester) endOnTrouble(ctx context.Context, source *lifecycle.Source, message string) error {
	state, err := r.Lifecycle.RunsOf(ctx, source.Key).State(lifecycle.MainRun)
	if err != nil || state == nil {
		return err
	}
	batch, err := lifecycle.EndOnTrouble(lifecycle.SavedRun{Key: lifecycle.MainRun, State: state}, source.Progress.Labels, message)
	if err != nil {
		return err
	}
	return r.Lifecycle.SaveBatch(ctx, source, lifecycle.PackBatch(batch, source.Progress))
}
