package lifecycle

import (
	"cmp"
	"encoding/json"
	"fmt"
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
	// Edition is that of the rules by which it was read.
	Edition int `json:"edition,omitempty"`
	// Taken counts the lines of JSON so far.
	Taken int      `json:"taken,omitempty"`
	Fork  Fork     `json:"fork,omitzero"`
	Steps stepKeys `json:"steps,omitzero"`
	// Title waits here until there is a run to give it to.
	Title         string `json:"title,omitempty"`
	IsChosenTitle bool   `json:"isChosenTitle,omitempty"`
	HasMainRun    bool   `json:"hasMainRun,omitempty"`
}

// Edition rises when the rules of reading change so much that stored runs are worth reading again.
const Edition = 2

// Runs is what an Extractor asks of the place where runs are kept.
type Runs interface {
	// State returns what was saved for one of this transcript's runs, or nil.
	State(key string) ([]byte, error)
	// FreeID gives the ID for a new run with a key: the one that it wants, if no other run has that.
	FreeID(key, wanted string) (string, error)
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
	// line is the number of the one in hand.
	line int
}

type batch struct {
	Batch
	calls map[string]*Snippet
}

func newBatch() *batch {
	return &batch{Batch: Batch{Outcomes: map[string]Outcome{}, Sequences: map[Sequence]SequenceUses{}}, calls: map[string]*Snippet{}}
}

// MainRun is the key of the run that labels are about.
const MainRun = "main"

// Next reads about so many bytes. It reports whether there may be more.
func (e *Extractor) Next(bytes int) (read Batch, more bool, err error) {
	const mostRuns = 500
	// Batches are read on a goroutine of their own, where a panic would end the program.
	defer recoverAt(&e.line, &err)
	b := newBatch()
	e.open, e.older = map[string]*runState{}, e.open
	for more = true; more && len(b.Archive) < bytes && len(e.open) < mostRuns; {
		var lines []parsedLine
		lines, more, err = e.readLines(bytes, b)
		if err != nil {
			return read, false, err
		}
		for _, line := range lines {
			if len(b.Archive) > bytes/16 && cap(b.Archive) < bytes {
				b.Archive = slices.Grow(b.Archive, bytes+chunkBytes) // once, not by small steps
			}
			b.Archive = append(append(b.Archive, line.masked...), '\n')
			e.line = line.number
			if err := e.take(line.Line, b); err != nil {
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

// EndOnTrouble gives a saved run an error that its transcript does not show, unless it ends on one already.
func EndOnTrouble(saved SavedRun, labels Labels, message string) (Batch, error) {
	r := &runState{key: saved.Key, batch: newBatch()}
	if err := json.Unmarshal(saved.State, r); err != nil {
		return Batch{}, err
	}
	if len(r.Open) == 0 || !r.Open[len(r.Open)-1].isTrouble() {
		r.troubled(secrets.Mask(message))
	}
	saved, err := r.save(labels)
	r.batch.Runs = []SavedRun{saved}
	return r.batch.Batch, err
}

// Labelled reports whether labels apply to the run with a key: the main one, or each conversation of a file of them.
func Labelled(key string) bool { return key == MainRun || strings.HasPrefix(key, "conversation ") }

func (e *Extractor) labelsOf(key string) Labels {
	if Labelled(key) {
		return e.Progress.Labels
	}
	return Labels{TaskID: e.Progress.Labels.TaskID}
}

func (e *Extractor) take(line transcript.Line, b *batch) error {
	p := &e.Progress
	p.Taken++
	key, isInherited := e.keyOf(line), p.Taken <= p.Fork.Lines
	for _, event := range line.Events {
		keys, isOpening := p.Steps.of(event, line.Session)
		if isOpening && !isInherited && e.Head.Session != "" {
			b.Openings = append(b.Openings, keys...)
		}
	}
	if line.Title != "" && (line.IsChosenTitle || !p.IsChosenTitle) && !isInherited {
		p.Title, p.IsChosenTitle = titleOf(line.Title), line.IsChosenTitle
	}
	hasNews := len(line.Events) > 0 || line.Title != "" && p.HasMainRun || e.Head.Format == transcript.Codex && line.Folder != ""
	if !hasNews || isInherited && key != MainRun {
		return nil
	}
	r, err := e.run(key)
	if err != nil {
		return err
	}
	e.place(r, line)
	r.line, r.batch = e.line, b
	for _, event := range line.Events {
		// Claude Code may write a block twice.
		isTwice := event.Kind == transcript.Call && e.Head.Format == transcript.Claude && event.ID != "" &&
			slices.ContainsFunc(r.Pending, func(c call) bool { return c.ID == event.ID })
		if isInherited {
			r.inherit(event)
		} else if !isTwice {
			r.take(event)
		}
	}
	if key == MainRun {
		p.HasMainRun = true
		r.named(p.Title)
	}
	return nil
}

// place notes when and where a line says that its run is.
func (e *Extractor) place(r *runState, line transcript.Line) {
	// A line that has no time, or one from before the last, happened when that did.
	if line.At.After(r.EndedAt) && line.At.Year() < 9999 {
		r.EndedAt = line.At.UTC()
	}
	r.EndedAt = cmp.Or(r.EndedAt, e.Undated.UTC())
	if r.StartedAt.IsZero() || e.Progress.Taken <= e.Progress.Fork.Lines+1 {
		r.StartedAt = r.EndedAt
	}
	fill := func(field *string, value string) {
		if *field == "" {
			*field = strings.Clone(value)
		}
	}
	fill(&r.Folder, cmp.Or(line.Folder, e.Head.Folder))
	fill(&r.Branch, cmp.Or(line.Branch, e.Head.Branch))
	fill(&r.Model, line.Model)
}

func (e *Extractor) keyOf(line transcript.Line) string {
	const mostChains = 64
	p := &e.Progress
	switch {
	case line.Whole:
		p.Parts++
		return fmt.Sprint("conversation ", p.Parts)
	case line.Agent != "" && line.Agent == e.Head.Agent, !line.Sidechain:
		return MainRun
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
	id := map[string]string{MainRun: main, "agent": rest, "sidechain": main + "-sub-" + rest, "conversation": main + "-" + rest}[kind]
	if key == "conversation 1" && labels.AgentID != "" {
		id = main
	}
	r.AgentType, r.TaskID = string(e.Head.Format), labels.TaskID
	if !Labelled(key) || e.Head.Agent != "" {
		r.AgentType, r.ParentID = r.AgentType+"-subagent", cmp.Or(e.Head.Session, main)
	}
	if key == MainRun && e.Head.IsSubagent {
		r.AgentType, r.ParentID = string(e.Head.Format)+"-subagent", e.Head.ParentSession
	} else if key == MainRun {
		r.ForkedFrom = cmp.Or(e.Progress.Fork.Of, e.Head.ForkedFrom)
	}
	r.AgentType = cmp.Or(labels.AgentType, r.AgentType)
	r.ID, err = e.Runs.FreeID(key, id)
	return r, err
}
