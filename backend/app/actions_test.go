package app_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/samber/lo"

	"quorum/backend/app"
	"quorum/backend/backup"
	"quorum/backend/base/fault"
	"quorum/backend/card"
	"quorum/backend/gittest"
	"quorum/backend/growth"
	"quorum/backend/growth/people"
)

// lead does what a user can, and remembers each text that should still be there.
type lead struct {
	*app.Project
	t           *testing.T
	random      *rand.Rand
	dir, clone  string
	written     map[string]bool
	texts       int
	backup      string
	atTheBackup map[string][]string
}

var identities = []string{"ana@example.com", "bo@example.com", "cy@example.com"}

func (l *lead) someone() string { return identities[l.random.IntN(len(identities))] }

// write gives a new text to put in the place of an old one.
func (l *lead) write(replaced string) string {
	l.texts++
	text := fmt.Sprint("text ", l.texts)
	delete(l.written, replaced)
	l.written[text] = true
	return text
}

// shown is all that the user wrote, by where the window shows it.
func (l *lead) shown() map[string][]string {
	ctx, shown := l.t.Context(), map[string][]string{}
	for _, person := range must(l.Rosters.Page(ctx, march)).Everyone {
		page := must(l.Meetings.OneToOne(ctx, march, person.ID))
		for _, meeting := range slices.Concat(page.Upcoming, page.Past) {
			shown[person.ID] = append(shown[person.ID], meeting.Notes)
		}
		for _, plan := range must(l.Plans.OKRs(ctx, march, person.ID)).Plans {
			shown[person.ID] = append(shown[person.ID], plan.Plan.Notes)
		}
	}
	for _, mark := range must(l.Marks.List(ctx, l.Repo.ID)) {
		shown["marks"] = append(shown["marks"], mark.Reason)
	}
	return shown
}

func (l *lead) editNote() {
	who := l.someone()
	notes := must(l.Meetings.OneToOne(l.t.Context(), march, who)).Upcoming
	notes = append(notes, growth.Meeting{})
	note := notes[l.random.IntN(len(notes))]
	must(l.Meetings.SaveNote(l.t.Context(), march, who, growth.NoteEdit{ID: note.ID, Seen: note.Notes, Text: l.write(note.Notes)}))
	if note.ID != 0 && l.random.IntN(2) == 0 { // a second window, which has not seen that
		must(l.Meetings.SaveNote(l.t.Context(), march, who, growth.NoteEdit{ID: note.ID, Seen: note.Notes, Text: l.write("")}))
	}
}

func (l *lead) fileMeeting() {
	who := l.someone()
	check(l.t, l.Meetings.File(l.t.Context(), march, who, len(must(l.Meetings.OneToOne(l.t.Context(), march, who)).Past)))
}

func (l *lead) adoptPlan() {
	ctx, who := l.t.Context(), l.someone()
	_, _, err := l.Plans.Drafts(ctx, march, []string{who}, nil)
	check(l.t, err)
	draft := must(l.Plans.OKRs(ctx, march, who)).Draft
	id, err := l.Plans.Adopt(ctx, draft.ID, []string{draft.Plan.Objectives[0].KeyResults[0].ID})
	if fault.Is(err, fault.Usage) {
		return // their running plan has it already
	}
	check(l.t, err)
	page, _ := lo.Find(must(l.Plans.OKRs(ctx, march, who)).Plans, func(page growth.PlanPage) bool { return page.ID == id })
	page.Plan.Notes = l.write(page.Plan.Notes)
	must(l.Plans.SavePlan(ctx, id, page.Version, page.Plan))
}

func (l *lead) markFinding() {
	evaluation := cardOf(l.t, l.Project, fmt.Sprint("HEAD~", l.random.IntN(3)))
	finding, _ := lo.Find(evaluation.Card.AllFindings(), func(f card.Finding) bool { return f.Rule == "swallowed-error" })
	must(l.Marks.Mark(l.t.Context(), evaluation.ID, finding.ID, card.Wrong, l.write(lo.FromPtr(finding.Mark).Reason)))
}

func (l *lead) merge() {
	ctx, before := l.t.Context(), l.shown()
	everyone := must(l.Rosters.Page(ctx, march)).Everyone
	if len(everyone) == 1 {
		return
	}
	pair := l.random.Perm(len(everyone))
	decision := must(l.People.Decide(ctx, people.Decision{Kind: people.Same, A: everyone[pair[0]].ID, B: everyone[pair[1]].ID}))
	if l.random.IntN(2) == 0 {
		check(l.t, l.People.Undecide(ctx, decision))
		l.isAsBefore("undoing a merge", before)
	}
}

func (l *lead) undoAnEarlierMerge() {
	if decisions := must(l.Rosters.Page(l.t.Context(), march)).Decisions; len(decisions) > 0 {
		check(l.t, l.People.Undecide(l.t.Context(), decisions[l.random.IntN(len(decisions))].ID))
	}
}

func (l *lead) removeAClone() {
	before := l.shown()
	clone := must(l.OpenProject(l.t.Context(), l.clone))
	cardOf(l.t, clone, "HEAD")
	clone.Close()
	check(l.t, l.Remove(l.t.Context(), clone.Repo.ID))
	l.isAsBefore("removing a clone", before)
}

func (l *lead) backUp() {
	must(backup.Save(l.t.Context(), l.Environment, l.DB, l.backup))
	l.atTheBackup = l.shown()
}

func (l *lead) restore() {
	l.close()
	check(l.t, backup.Restore(l.t.Context(), l.Environment, l.backup))
	l.Project = must(must(app.Open(l.t.Context(), l.Environment)).OpenProject(l.t.Context(), l.dir))
	l.isAsBefore("a restore", l.atTheBackup)
	l.written = textsIn(l.atTheBackup)
}

func (l *lead) close() {
	l.Close()
	check(l.t, l.App.Close())
}

func (l *lead) isAsBefore(action string, before map[string][]string) {
	if now := l.shown(); !reflect.DeepEqual(now, before) {
		l.t.Fatalf("after %s there is %q, and not %q", action, now, before)
	}
}

func textsIn(shown map[string][]string) map[string]bool {
	return lo.SliceToMap(lo.Compact(lo.Flatten(lo.Values(shown))), func(text string) (string, bool) { return text, true })
}

func TestNoSequenceOfActionsLosesWhatTheUserWrote(t *testing.T) {
	repo := gittest.New(t)
	for i := range 18 {
		files := gittest.Files{fmt.Sprintf("load%d.py", i): swallows}
		repo.As(identities[i%3][:2], identities[i%3]).Commit("Add loading", files)
	}
	clone := filepath.Join(t.TempDir(), "clone")
	repo.Git("clone", ".", clone)
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			l := &lead{t: t, random: rand.New(rand.NewPCG(seed, 0)), dir: repo.Dir, clone: clone, written: map[string]bool{}}
			l.Project = must(must(app.Open(t.Context(), scratchEnvironment(t))).OpenProject(t.Context(), repo.Dir))
			defer l.close()
			evaluateAll(t, l.Project, ignore)
			l.backup = filepath.Join(t.TempDir(), "backup")
			l.backUp()
			actions := []func(){
				l.editNote, l.editNote, l.fileMeeting, l.adoptPlan, l.markFinding, l.merge, l.merge, l.undoAnEarlierMerge,
				l.removeAClone, l.backUp, l.restore,
			}
			for step := range 40 {
				actions[l.random.IntN(len(actions))]()
				if found := textsIn(l.shown()); !maps.Equal(found, l.written) {
					t.Fatalf("after step %d there is %v, and not %v", step, found, l.written)
				}
			}
		})
	}
}
