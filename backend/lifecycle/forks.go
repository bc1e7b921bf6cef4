package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"io"
	"quorum/backend/base/secrets"
	"quorum/backend/lifecycle/transcript"
	"quorum/backend/store"
	"slices"
)

// stepKeys gives steps the keys by which they are known again in another transcript. A call is known by the id that the
// model's provider gave it, and by all that was said before it, which serves where a fork has made new ids.
type stepKeys struct {
	Chain uint64 `json:"chain,omitempty"`
	// HasProse is set once the agent has said something long. Two sessions may ask and do the same, but a model does not repeat that.
	HasProse bool `json:"hasProse,omitempty"`
	// InTurn is set once a turn has had a call.
	InTurn bool `json:"inTurn,omitempty"`
}

const (
	shortestProse = 160
	// Shorter ids are counters, which mean something only within one session.
	shortestUniqueID = 20
)

// of gives an event's keys, if it is a step. An opening is the first call of a turn, or the first after long prose.
// Only those are stored, since a fork starts at one.
func (k *stepKeys) of(event transcript.Event, session string) (keys []int64, isOpening bool) {
	key := func(parts ...any) int64 { return int64(digest(fmt.Sprint(parts...)) >> 1) }
	switch event.Kind {
	case transcript.Prompt, transcript.Said:
		said := digest(event.Text)
		k.Chain = k.Chain*31 + said
		isFirstProse := event.Kind == transcript.Said && !k.HasProse && len(event.Text) >= shortestProse
		k.HasProse = k.HasProse || isFirstProse
		k.InTurn = k.InTurn && event.Kind == transcript.Said && !isFirstProse
		return []int64{int64(said >> 1)}, false
	case transcript.Call:
		// The length is the same however a copy has ordered the fields.
		input := len(event.Input.Get("@ugly").Raw)
		k.Chain = k.Chain*31 + uint64(input) + digest(event.Tool)
		if len(event.ID) >= shortestUniqueID {
			keys = append(keys, key(event.ID, input))
		} else if event.ID != "" && session != "" {
			keys = append(keys, key(session, " ", event.ID, input))
		}
		if k.HasProse {
			keys = append(keys, int64(k.Chain>>1))
		}
		isOpening, k.InTurn = !k.InTurn, true
	}
	return keys, isOpening
}

// Fork is the start that a transcript has in common with others.
type Fork struct {
	// Lines counts those of JSON that are repeated, and Of is the run that they are counted for.
	Lines int    `json:"lines"`
	Of    string `json:"of"`
}

// forkFinder compares a transcript's start with the stored ones that have an opening in common with it.
type forkFinder struct {
	store  Store
	source string
	head   transcript.Head
	known  map[int64]bool
	loaded map[string]bool
	fork   Fork
}

// FindFork reads a transcript for as long as it repeats stored ones. The source is its own, which is left out.
func (s Store) FindFork(ctx context.Context, source string, head transcript.Head, file io.ReadSeeker) (Fork, error) {
	const mostCallsUnmatched = 30
	reader, err := transcript.NewReader(file)
	if err != nil || head.Session == "" {
		return Fork{}, err
	}
	f := forkFinder{store: s, source: source, head: head, known: map[int64]bool{}, loaded: map[string]bool{}}
	var steps stepKeys
	for lines, unmatched := 1, 0; unmatched < mostCallsUnmatched; lines++ {
		line, err := reader.NextJSON()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return Fork{}, err
		}
		parsed := head.Format.Parse(secrets.MaskJSON(line))
		isRepeated := f.fork.Lines == lines-1 && f.fork.Lines > 0
		for _, event := range parsed.Events {
			hadProse := steps.HasProse
			keys, isOpening := steps.of(event, parsed.Session)
			if isOpening {
				if err := f.loadOwners(ctx, keys); err != nil {
					return Fork{}, err
				}
			}
			isKnown := slices.ContainsFunc(keys, func(key int64) bool { return f.known[key] })
			switch {
			case event.Kind != transcript.Call:
				isRepeated = isRepeated && (isKnown || keys == nil)
			case isKnown:
				isRepeated = true
			case hadProse || f.fork.Lines > 0:
				return f.fork, nil
			default:
				unmatched++
			}
		}
		if isRepeated {
			f.fork.Lines = lines
		}
	}
	return f.fork, nil
}

// loadOwners learns all the steps of the transcripts that have an opening. One that says it is a fork of this one owns nothing of it.
func (f *forkFinder) loadOwners(ctx context.Context, keys []int64) error {
	type owner struct{ source, run string }
	owners, err := store.All(ctx, f.store.DB.Reader, func(row store.Row) (o owner, err error) {
		err = row.Scan(&o.source, &o.run)
		return o, err
	}, `SELECT DISTINCT a.source, a.id FROM transcript_openings o JOIN agents a ON a.source = o.source AND a.key = 'main'
		WHERE o.key IN (SELECT value FROM json_each(?)) AND o.source != ? AND coalesce(a.run ->> 'forkedFrom', '') != ?`,
		store.JSON(keys), f.source, f.head.Session)
	if err != nil {
		return err
	}
	for _, o := range owners {
		if f.loaded[o.source] {
			continue
		}
		f.loaded[o.source], f.fork.Of = true, o.run
		if err := f.load(ctx, o.source); err != nil {
			return err
		}
	}
	return nil
}

func (f *forkFinder) load(ctx context.Context, source string) error {
	var steps stepKeys
	return f.store.EachArchivedLine(ctx, source, func(line string) error {
		parsed := f.head.Format.Parse(line)
		for _, event := range parsed.Events {
			keys, _ := steps.of(event, parsed.Session)
			for _, key := range keys {
				f.known[key] = true
			}
		}
		return nil
	})
}
