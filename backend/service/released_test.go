package service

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

	"quorum/backend/change"
	"quorum/backend/config"
	"quorum/backend/documents/quality"
	"quorum/backend/evaluation/learning"
	"quorum/backend/evaluation/panel"
	"quorum/backend/gittest"
	"quorum/backend/growth/people"
	"quorum/backend/store"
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

func restored(t *testing.T, sample string) *Service {
	dir := t.TempDir()
	env := newService(t).Environment
	env.Paths = config.Paths{Settings: config.File(filepath.Join(dir, "config.json")), Database: filepath.Join(dir, "quorum.db")}
	check(t, os.WriteFile(filepath.Join(dir, "backup"), unzipped(sample), 0o600))
	check(t, env.Restore(t.Context(), filepath.Join(dir, "backup")))
	s := must(New(t.Context(), env))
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

func everythingIn(t *testing.T, s *Service) []byte {
	ctx, db := t.Context(), s.store
	repository := must(db.Repositories(ctx))[0]
	var cards, plans, runs []any
	for id := int64(1); ; id++ {
		evaluation, err := db.Evaluation(ctx, repository.ID, id)
		if err != nil {
			break
		}
		cards = append(cards, []any{evaluation.Card, must(db.Diff(ctx, id)), must(db.Shown(ctx, repository.ID, evaluation.Target)).ID})
	}
	for _, plan := range must(db.Plans(ctx, repository.ID)) {
		for _, version := range must(db.PlanVersions(ctx, plan.ID)) {
			plans = append(plans, []any{plan.Person, plan.State, version.Content})
		}
	}
	for _, run := range must(s.Runs(ctx, store.RunFilter{}, 100)) {
		var archive strings.Builder
		check(t, s.WriteTranscript(ctx, run.ID, &archive))
		runs = append(runs, []any{run, must(db.Timeline(ctx, run.ID)), archive.String()})
	}
	var notes []string
	for _, meeting := range must(db.Meetings(ctx, []string{"author@example.com"})) {
		notes = append(notes, fmt.Sprint(meeting.HeldAt.Unix(), " ", meeting.Notes))
	}
	settings := must(s.Paths.Settings.Load())
	return must(json.Marshal(map[string]any{
		"cards": cards, "plans": plans, "runs": runs, "notes": notes, "model": settings.Provider + "/" + settings.Model, "repository": repository.Settings,
		"marks": must(db.FindingFeedback(ctx, repository.ID)), "constraints": must(db.Constraints(ctx, repository.ID)),
		"credits": must(db.Credits(ctx, repository.ID)), "handled": must(db.Handled(ctx, repository.ID)),
		"teams": must(db.Teams(ctx)), "decisions": must(db.Decisions(ctx)), "failures": must(db.FailurePatterns(ctx, "")),
		"tokens": must(db.TokenRecords(ctx, store.Span{})), "feedback": must(db.Feedback(ctx, store.Span{})), "costs": must(s.Costs(ctx, store.Span{})).Total,
	}))
}

// keepSample does one of each thing that leaves a user's work in the database.
func keepSample(t *testing.T, name string) {
	b, ctx := newModelBench(t, "openai"), t.Context()
	b.review(Options{})
	for i := range 6 {
		b.repo.Commit(fmt.Sprint("Add step ", i), gittest.Files{fmt.Sprintf("step%d.py", i): swallows})
	}
	check(t, b.Set(ctx, "repository.note", "Errors matter most."))
	evaluateAll(t, b.Project, ignore)
	for _, revision := range []string{"HEAD", "HEAD~1", "HEAD~2"} {
		markRule(t, b.Project, cardOf(t, b.Project, revision), "swallowed-error", panel.Wrong)
	}
	must(b.DecideConstraint(ctx, Decision{ID: must(b.Learning(ctx)).Constraints[0].ID, State: learning.Approved}))
	older := cardOf(t, b.Project, "HEAD~3").ID
	check(t, b.SetCredit(ctx, older, people.Credit{Excluded: true, Reason: "An import", Hours: 2}))
	check(t, b.SetHandled(ctx, older, true))
	b.repo.Write(gittest.Files{"docs/adr/0001-queue.md": "# Use a queue\n\n## Status\n\nAccepted\n"})
	must(b.Evaluate(ctx, Target{Origin: change.FromWorktree}, Options{}))
	must(b.Documents(ctx))
	must(b.RecordFeedback(ctx, quality.Feedback{Path: "plan.md", Before: 40, After: 70, Strategy: "checklist"}))

	check(t, b.SaveTeam(ctx, "", people.Team{Name: "Checkout", Members: []string{"author@example.com"}}))
	must(b.Decide(ctx, people.Decision{Kind: people.Same, A: "author@example.com", B: "other@example.com"}))
	lens := Lens{Since: "2000-01-01"}
	drafts, _, err := b.Drafts(ctx, lens, nil, Options{})
	check(t, err)
	must(b.Adopt(ctx, must(b.OKRs(ctx, lens, "author@example.com")).Draft.ID, []string{drafts[0].Objectives[0].KeyResults[0].ID}))
	check(t, b.SaveMeeting(ctx, lens, "author@example.com", "Spoke of tests.", true))
	ingested(t, b.Service, newSession("one", "/shop", time.Now()).mends("cart.py").String(), unlabelled)

	backup := filepath.Join(t.TempDir(), "backup")
	must(b.Backup(ctx, backup))
	for ending, content := range map[string][]byte{".backup.gz": must(os.ReadFile(backup)), ".json.gz": everythingIn(t, b.Service)} {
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
