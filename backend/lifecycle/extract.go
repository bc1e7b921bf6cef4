package lifecycle

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"quorum/backend/base/secrets"
	"quorum/backend/lifecycle/transcript"
)

// Progress is all that must be kept about a transcript to read on from where the last reading stopped.
type Progress struct {
	transcript.Position
	Labels Labels `json:"labels"`
	// Chains maps the latest lines of unnamed subagents to their runs' keys.
	Chains [][2]string `json:"chains,omitempty"`
	// Parts counts the conversations and unnamed subagents so far.
	Parts int `json:"parts,omitempty"`
}

// Runs is what an Extractor asks of the place where runs are kept.
type Runs interface {
	// State returns what was saved for one of this transcript's runs, or nil.
	State(key string) ([]byte, error)
	// Taken reports whether a run has an ID already.
	Taken(id string) (bool, error)
}

// Extractor reads a transcript in batches. Reading it in pieces, as it grows, gives what reading it whole does.
type Extractor struct {
	Head     transcript.Head
	Progress Progress
	Reader   *transcript.Reader
	Runs     Runs
	// Name is the main run's ID if nothing else gives one. Undated is the time of events that have none.
	Name    string
	Undated time.Time

	// open holds the runs of the last two batches, which may not have been stored yet.
	open, older map[string]*runState
}

type batch struct {
	Batch
	calls map[string]*Snippet
}

// mainRun is the key of the run that labels are about.
const mainRun = "main"

// Next reads about so many bytes. It reports whether there may be more.
func (e *Extractor) Next(bytes int) (read Batch, more bool, err error) {
	const mostRuns = 500
	// Batches are read on a goroutine of their own, where a panic would end the program.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a bug in Quorum stopped it at line %d (%v)", e.Reader.Line(), cause)
		}
	}()
	b := &batch{Batch: Batch{Outcomes: map[string]Outcome{}, Sequences: map[Sequence]SequenceUses{}}, calls: map[string]*Snippet{}}
	e.open, e.older = map[string]*runState{}, e.open
	for more = true; more && len(b.Archive) < bytes && len(e.open) < mostRuns; {
		line, valid, err := e.Reader.Next()
		switch {
		case errors.Is(err, io.EOF):
			more = false
		case err != nil:
			return read, false, err
		case !valid:
			b.SkippedLines++
			b.FirstSkipped = cmp.Or(b.FirstSkipped, e.Reader.Line())
		default:
			line = secrets.MaskJSON(line)
			if len(b.Archive) > bytes/16 && cap(b.Archive) < bytes {
				b.Archive = slices.Grow(b.Archive, bytes) // once, not by small steps
			}
			b.Archive = append(append(b.Archive, line...), '\n')
			if err := e.take(e.Head.Format.Parse(line), b); err != nil {
				return read, false, err
			}
		}
	}
	e.Progress.Position = e.Reader.Position()
	for _, key := range slices.Sorted(maps.Keys(e.open)) {
		saved, err := e.open[key].save(e.labelsOf(key))
		if err != nil {
			return read, false, err
		}
		b.Runs = append(b.Runs, saved)
	}
	return b.Batch, more, nil
}

func (r *runState) save(labels Labels) (SavedRun, error) {
	r.conclude(labels)
	state, err := json.Marshal(r)
	return SavedRun{r.Run, r.key, state}, err
}

// Relabel applies new labels to a run that was saved.
func Relabel(saved SavedRun, labels Labels) (SavedRun, error) {
	r := &runState{key: saved.Key}
	if err := json.Unmarshal(saved.State, r); err != nil {
		return saved, err
	}
	return r.save(labels)
}

// Labelled reports whether labels apply to the run with a key: the main one, or each conversation of a file of them.
func Labelled(key string) bool { return key == mainRun || strings.HasPrefix(key, "conversation ") }

func (e *Extractor) labelsOf(key string) Labels {
	if Labelled(key) {
		return e.Progress.Labels
	}
	return Labels{TaskID: e.Progress.Labels.TaskID}
}

func (e *Extractor) take(line transcript.Line, b *batch) error {
	key := e.keyOf(line)
	if len(line.Events) == 0 && (e.Head.Format != transcript.Codex || line.Folder == "") {
		return nil
	}
	r, err := e.run(key)
	if err != nil {
		return err
	}
	// A line that has no time, or one from before the last, happened when that did.
	if line.At.After(r.EndedAt) && line.At.Year() < 9999 {
		r.EndedAt = line.At.UTC()
	}
	r.EndedAt = cmp.Or(r.EndedAt, e.Undated.UTC())
	r.StartedAt, r.line, r.batch = cmp.Or(r.StartedAt, r.EndedAt), e.Reader.Line(), b
	if r.Folder == "" || r.Branch == "" && line.Branch != "" || r.Model == "" && line.Model != "" {
		r.Folder = cmp.Or(r.Folder, strings.Clone(line.Folder))
		r.Branch = cmp.Or(r.Branch, strings.Clone(line.Branch))
		r.Model = cmp.Or(r.Model, strings.Clone(line.Model))
	}
	for _, event := range line.Events {
		// Claude Code may write a block twice.
		if event.Kind != transcript.Call || e.Head.Format != transcript.Claude || event.ID == "" ||
			!slices.ContainsFunc(r.Pending, func(c call) bool { return c.ID == event.ID }) {
			r.take(event)
		}
	}
	return nil
}

func (e *Extractor) keyOf(line transcript.Line) string {
	const mostChains = 64
	p := &e.Progress
	switch {
	case line.Whole:
		p.Parts++
		return fmt.Sprint("conversation ", p.Parts)
	case line.Agent != "" && line.Agent == e.Head.Agent, !line.Sidechain:
		return mainRun
	case line.Agent != "":
		return "agent " + line.Agent
	}
	at := slices.IndexFunc(p.Chains, func(link [2]string) bool { return link[0] == line.Parent })
	key := fmt.Sprint("sidechain ", p.Parts)
	if at >= 0 {
		key = p.Chains[at][1]
	} else if line.Parent == "" && line.ID != "" {
		p.Parts++
		key = fmt.Sprint("sidechain ", p.Parts)
	}
	p.Chains = keepLast(append(p.Chains, [2]string{strings.Clone(line.ID), key}), mostChains)
	return key
}

func (e *Extractor) run(key string) (*runState, error) {
	if r := cmp.Or(e.open[key], e.older[key]); r != nil {
		e.open[key] = r
		return r, nil
	}
	r := &runState{key: key}
	state, err := e.Runs.State(key)
	if err != nil {
		return nil, err
	}
	e.open[key] = r
	if state != nil {
		return r, json.Unmarshal(state, r)
	}
	labels := e.labelsOf(key)
	main := cmp.Or(e.Progress.Labels.AgentID, e.Head.Agent, e.Head.Session, e.Name)
	kind, rest, _ := strings.Cut(key, " ")
	id := map[string]string{mainRun: main, "agent": rest, "sidechain": main + "-sub-" + rest, "conversation": main + "-" + rest}[kind]
	if key == "conversation 1" && labels.AgentID != "" {
		id = main
	}
	r.AgentType, r.TaskID = string(e.Head.Format), labels.TaskID
	if !Labelled(key) || e.Head.Agent != "" {
		r.AgentType, r.ParentID = r.AgentType+"-subagent", cmp.Or(e.Head.Session, main)
	}
	r.AgentType = cmp.Or(labels.AgentType, r.AgentType)
	for n := 2; ; n++ {
		r.ID = cmp.Or(r.ID, id)
		if taken, err := e.Runs.Taken(r.ID); !taken || err != nil {
			return r, err
		}
		r.ID = fmt.Sprint(id, "~", n)
	}
}
