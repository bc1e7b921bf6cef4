package app_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"quorum/backend/app"
	"quorum/backend/backup"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/config"
	"quorum/backend/documents"
	"quorum/backend/documents/quality"
	"quorum/backend/evaluation/learning"
	"quorum/backend/gittest"
	"quorum/backend/growth"
	"quorum/backend/growth/people"
	"quorum/backend/lifecycle"
	"quorum/backend/metrics/history"
	"quorum/backend/repository"
	"quorum/backend/review"
	"quorum/backend/review/marks"
)

var release = flag.String("release", "", "add to testdata/released a backup that this `VERSION` makes")

// Each sample is a backup that a release made, and all that it then read from it. Neither is ever made again.
func TestWhatAReleaseStoredOpensWhole(t *testing.T) {
	if *release != "" {
		keepSample(t, filepath.Join("testdata", "released", *release))
	}
	samples := must(filepath.Glob("testdata/released/*.backup.gz"))
	if len(samples) == 0 {
		t.Fatal("there is no sample")
	}
	for _, sample := range samples {
		s := restored(t, sample)
		var then, now any
		check(t, json.Unmarshal(unzipped(strings.Replace(sample, ".backup", ".json", 1)), &then))
		check(t, json.Unmarshal(everythingIn(t, s), &now))
		expectWithin(t, sample, then, now)
	}
}

func restored(t *testing.T, sample string) *app.App {
	dir := t.TempDir()
	env := newApp(t).Environment
	env.Paths = config.Paths{Settings: config.File(filepath.Join(dir, "config.json")), Database: filepath.Join(dir, "quorum.db")}
	check(t, os.WriteFile(filepath.Join(dir, "backup"), unzipped(sample), 0o600))
	check(t, backup.Restore(t.Context(), env, filepath.Join(dir, "backup")))
	s := must(app.Open(t.Context(), env))
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

// expectWithin allows keys to be added, and nothing else.
func expectWithin(t *testing.T, path string, then, now any) {
	if was, isObject := then.(map[string]any); isObject {
		is, _ := now.(map[string]any)
		for key, value := range was {
			expectWithin(t, path+"."+key, value, is[key])
		}
	} else if was, isList := then.([]any); isList && len(was) > 0 {
		is, _ := now.([]any)
		for i, value := range was {
			expectWithin(t, fmt.Sprint(path, "[", i, "]"), value, append(is, make([]any, len(was))...)[i])
		}
	} else if !reflect.DeepEqual(then, now) {
		t.Errorf("%s was %v, and is %v", path, then, now)
	}
}

func everythingIn(t *testing.T, s *app.App) []byte {
	ctx := t.Context()
	record := must(s.Repositories.List(ctx))[0]
	// The sample's folder is gone, so it cannot be opened as a project.
	marked, past := marks.Service{DB: s.DB}, history.History{DB: s.DB, Repo: &repository.Repository{ID: record.ID}}
	var cards, plans, runs []any
	for id := int64(1); ; id++ {
		evaluation, err := s.Cards.Get(ctx, record.ID, id)
		if err != nil {
			break
		}
		cards = append(cards, []any{evaluation.Card, must(s.Cards.Diff(ctx, id)), must(s.Cards.Shown(ctx, record.ID, evaluation.Target)).ID})
	}
	for _, plan := range must(s.PlanStore.List(ctx, record.ID)) {
		for _, version := range must(s.PlanStore.Versions(ctx, plan.ID)) {
			plans = append(plans, []any{plan.Person, plan.State, version.Content})
		}
	}
	for _, run := range must(s.Lifecycle.Runs(ctx, lifecycle.Filter{}, false, 100)) {
		var archive strings.Builder
		check(t, s.Lifecycle.WriteTranscript(ctx, run.ID, &archive))
		runs = append(runs, []any{run, must(s.Lifecycle.Timeline(ctx, run.ID)), archive.String()})
	}
	var notes []string
	for _, meeting := range must(growth.Meetings{DB: s.DB}.List(ctx, []string{"author@example.com"})) {
		notes = append(notes, fmt.Sprint(meeting.HeldAt.Unix(), " ", meeting.Notes))
	}
	settings := must(s.Paths.Settings.Load())
	return must(json.Marshal(map[string]any{
		"cards":       cards,
		"plans":       plans,
		"runs":        runs,
		"notes":       notes,
		"model":       settings.Provider + "/" + settings.Model,
		"repository":  record.Settings,
		"marks":       must(marked.List(ctx, record.ID)),
		"constraints": must(marked.Decided(ctx, record.ID)),
		"credits":     must(s.People.Credits(ctx, record.ID)),
		"handled":     must(past.Handled(ctx)),
		"teams":       must(s.People.Teams(ctx)),
		"decisions":   must(s.People.Decisions(ctx)),
		"failures":    must(s.Lifecycle.FailurePatterns(ctx, lifecycle.Filter{})),
		"tokens":      must(s.Records.TokenRecords(ctx, documents.RecordQuery{})),
		"feedback":    must(s.Records.Feedback(ctx, documents.RecordQuery{})),
		"costs":       must(s.Calls.Costs(ctx, documents.RecordQuery{})).Total,
	}))
}

// keepSample does one of each thing that leaves a user's work in the database.
func keepSample(t *testing.T, name string) {
	b, ctx := newModelBench(t, "openai"), t.Context()
	b.review(review.Options{})
	for i := range 6 {
		b.repo.Commit(fmt.Sprint("Add step ", i), gittest.Files{fmt.Sprintf("step%d.py", i): swallows})
	}
	check(t, b.Repo.Set(ctx, "repository.note", "Errors matter most."))
	evaluateAll(t, b.Project, ignore)
	for _, revision := range []string{"HEAD", "HEAD~1", "HEAD~2"} {
		markRule(t, b.Project, cardOf(t, b.Project, revision), "swallowed-error", card.Wrong)
	}
	must(b.Marks.Decide(ctx, marks.Decision{ID: must(b.Marks.Learning(ctx)).Constraints[0].ID, State: learning.Approved}))
	older := cardOf(t, b.Project, "HEAD~3").ID
	check(t, b.Hours.SetCredit(ctx, older, people.Credit{Excluded: true, Reason: "An import", Hours: 2}))
	check(t, b.Trends.SetHandled(ctx, older, true))
	b.repo.Write(gittest.Files{"docs/adr/0001-queue.md": "# Use a queue\n\n## Status\n\nAccepted\n"})
	must(b.Reviewer.Evaluate(ctx, repository.Target{Origin: change.FromWorktree}, review.Options{}))
	must(b.Documents.List(ctx))
	must(b.Records.RecordFeedback(ctx, quality.Feedback{Path: "plan.md", Before: 40, After: 70, Strategy: "checklist"}))

	check(t, b.People.SaveTeam(ctx, "", people.Team{Name: "Checkout", Members: []string{"author@example.com"}}))
	must(b.People.Decide(ctx, people.Decision{Kind: people.Same, A: "author@example.com", B: "other@example.com"}))
	filter := history.Filter{Since: "2000-01-01"}
	drafts, _, err := b.Plans.Drafts(ctx, filter, nil, nil)
	check(t, err)
	must(
		b.Plans.Adopt(ctx, must(b.Plans.OKRs(ctx, filter, "author@example.com")).Draft.ID, []string{drafts[0].Objectives[0].KeyResults[0].ID}),
	)
	writeNote(t, b.Meetings, filter, "author@example.com", "Spoke of tests.", true)
	ingested(t, b.App, newSession("one", "/shop", time.Now()).mends("cart.py").String(), unlabelled)

	saved := filepath.Join(t.TempDir(), "backup")
	must(backup.Save(ctx, b.Environment, b.DB, saved))
	for ending, content := range map[string][]byte{".backup.gz": must(os.ReadFile(saved)), ".json.gz": everythingIn(t, b.App)} {
		file := must(os.OpenFile(name+ending, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600))
		zipper := gzip.NewWriter(file)
		must(zipper.Write(content))
		check(t, zipper.Close())
		check(t, file.Close())
	}
}

func unzipped(path string) []byte {
	return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(path)))))))
}
