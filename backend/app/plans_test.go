package app_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"quorum/backend/gittest"
	"quorum/backend/growth"
	"quorum/backend/growth/okr"
	"quorum/backend/llm/llmtest"
	"quorum/backend/metrics/history"
	"quorum/backend/render"
	"quorum/backend/render/pdf/pdftest"
	"quorum/backend/review"
)

func TestEditsOutliveNewDraftsBadValuesAndChangedRules(t *testing.T) {
	p, _ := plantedTeam(t, 1)
	ctx := t.Context()
	current := func() growth.OKRPage { return must(p.Plans.OKRs(ctx, history.Filter{}, "Swallower")) }
	draftOf(t, p, "Swallower", review.Options{})
	draft := current().Draft
	first := draft.Plan.Objectives[0].KeyResults[0]
	id := must(p.Plans.Adopt(ctx, draft.ID, []string{first.ID}))
	plan := current().Plans[0].Plan
	if plan.Size() != 2 || current().Draft != nil {
		t.Fatalf("adopting one key result gave %+v", plan)
	}

	edited := &plan.Objectives[0].KeyResults[0]
	edited.Text, edited.Target, edited.Baseline = "No more empty handlers", new(0.1), new(0.99)
	version := must(p.Plans.SavePlan(ctx, id, current().Plans[0].Version, plan))
	for _, spoil := range []func(){func() { edited.Target = new(1.5) }, func() { edited.Target = nil }, func() { edited.Metric = "charm" }, func() { plan.End = "2020-01-01" }} {
		spoil()
		if _, err := p.Plans.SavePlan(ctx, id, version, plan); err == nil {
			t.Errorf("%+v was saved", edited)
		}
	}
	page := adoptAll(t, p, "Swallower")
	kept := page.Plan.Objectives[0].KeyResults[0]
	if page.ID != id || page.Plan.Size() != draft.Plan.Size() || kept.Text != "No more empty handlers" || *kept.Target != 0.1 ||
		*kept.Baseline != *first.Baseline {
		t.Errorf("after a second draft: %d parts, %+v", page.Plan.Size(), kept)
	}
	if versions := must(p.Plans.PlanVersions(ctx, id)); len(versions) != 2 || versions[1].Plan.Objectives[0].KeyResults[0].Text != "" {
		t.Errorf("versions = %+v", versions)
	}

	check(t, p.Repo.Set(ctx, "repository.disabledRules", "swallowed-error"))
	evaluateAll(t, p, ignore)
	if result := current().Plans[0].View.Results[kept.ID]; result.Baseline != "0%" || !strings.Contains(result.Rebased, "It is now 0%") {
		t.Errorf("after a rule was switched off: %+v", result)
	}
}

func TestExportsHaveTheProfileAndPlanAndNeverThePrivateNotes(t *testing.T) {
	p, _ := plantedTeam(t, 1)
	ctx := t.Context()
	adoptAll(t, p, "Untested")
	writeNote(t, p.Meetings, history.Filter{}, "Untested", "Confidential matter", true)
	writeNote(t, p.Meetings, history.Filter{}, "Untested", "Confidential plan", false)
	for _, name := range []string{"Untested", ""} {
		for _, format := range []render.Format{render.PDF, render.HTML, render.Markdown, render.JSON} {
			data := must(p.Profiles.Export(ctx, history.Filter{}, name, render.Style{Format: format})).Data
			content := string(data)
			if format == render.PDF {
				content = pdftest.Text(t, data)
			}
			if !strings.Contains(content, "Sound code, but few tests") || !strings.Contains(content, "Raise the share of changes to logic") ||
				strings.Contains(content, "Confidential") || strings.Contains(content, "Test Tangler") != (name == "") {
				t.Errorf("%s of %q: %.900s", format, name, content)
			}
		}
	}
	meeting := must(p.Meetings.OneToOne(ctx, history.Filter{}, "Untested"))
	check(t, p.Meetings.Reopen(ctx, meeting.Past[0].ID))
	if notes := notesOf(t, p.Meetings, history.Filter{}, "Untested"); !strings.Contains(notes, "matter") ||
		!strings.Contains(notes, "plan") {
		t.Errorf("reopening a meeting left %q", notes)
	}
}

func TestAModelsPlanIsCheckedAgainstTheData(t *testing.T) {
	p, _ := plantedTeam(t, 1)
	own := draftOf(t, p, "Untested", review.Options{}).Objectives[0].KeyResults[0]
	reply := func(metric string) string {
		result := func(text string, baseline, target float64) string {
			return fmt.Sprintf(
				`{"text": %q, "metric": %q, "baseline": %v, "target": %v, "steps": ["Pair"], "evidence": [%q, "0000000"]}`,
				text,
				metric,
				baseline,
				target,
				own.Evidence[0][:8],
			)
		}
		objective := `{"title": "Test", "kind": "improve", "keyResults": [` + result("Sound", *own.Baseline, 0.5) + "," +
			result("Invented", 0.8, 0.9) + "," + result("Absurd", *own.Baseline, 1) + "]}"
		fault := strings.ReplaceAll(objective, metric, "smallCommitShare")
		return "```json\n" + `{"narrative": "A careful quarter.", "objectives": [` + objective + "," + objective + "," + fault + "]}\n```"
	}
	server := llmtest.New(t, func(call llmtest.Call) string {
		if strings.Contains(call.Prompt, "could not be used") {
			return reply(own.Metric)
		}
		return reply("charisma")
	})
	for key, value := range map[string]string{"llm.provider": "openai-compatible", "llm.baseUrl": server.URL + "/v1", "llm.model": "tiny"} {
		check(t, p.Paths.Settings.Set(key, value))
	}
	writeNote(t, p.Meetings, history.Filter{}, "Untested", "Confidential", false)

	draft := draftOf(t, p, "Untested", review.Options{UseModel: true})
	calls, results := server.Calls(), draft.Objectives[0].KeyResults
	if len(calls) != 2 || !strings.Contains(calls[1].Prompt, "charisma") || strings.Contains(calls[0].Prompt, "Test Untested") ||
		strings.Contains(calls[0].Prompt, "Confidential") {
		t.Fatalf("calls = %+v", calls)
	}
	if results[0].Text != "Sound" || *results[0].Target != 0.5 || !slices.Equal(results[0].Evidence, own.Evidence[:1]) {
		t.Errorf("a sound key result became %+v", results[0])
	}
	for _, corrected := range results[1:] {
		if corrected.Text != own.Text || *corrected.Baseline != *own.Baseline || *corrected.Target != *own.Target {
			t.Errorf("an unsound key result became %+v", corrected)
		}
	}
	if len(draft.Objectives) != 2 || !strings.Contains(draft.Remark, "7 key results") ||
		profileOf(t, p, history.Filter{}, "Untested").Narrative != "A careful quarter." {
		t.Errorf("an invented fault is among %+v; the remark is %q", draft.Objectives, draft.Remark)
	}

	server.Answer(func(llmtest.Call) string { return "I would rather not." })
	if fallback := draftOf(t, p, "Terse", review.Options{UseModel: true}); fallback.Source != "builtin" || len(fallback.Objectives) == 0 ||
		!strings.HasPrefix(fallback.Remark, growth.ModelFailed) {
		t.Errorf("after a useless reply: %q by %s", fallback.Remark, fallback.Source)
	}
}

func TestCodeWavesOKRFilesAreImportedOnce(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Add prices", sound("price", "price"))
	file := func(author string) string {
		return string(must(json.Marshal(map[string]any{
			"authorName":  author,
			"generatedAt": "2025-01-31T10:00:00.000Z",
			"weakPoints":  []string{"Few tests"},
			"okr3Month": map[string]any{
				"objective":  "Test more",
				"keyResults": []any{map[string]string{"kr": "Cover the cart", "why": "It breaks"}},
			},
			"okr12Month": map[string]any{"objective": "Lead"},
		})))
	}
	tree := gittest.At(t, t.TempDir()).
		Write(gittest.Files{".okrs/a/okr.json": file("test author"), ".okrs/b/okr.json": file("Test Stranger")}).
		Dir
	p := evaluated(t, repo)
	if first, second := must(p.Import(t.Context(), tree)), must(p.Import(t.Context(), tree)); first.Plans != 2 || second.Plans != 0 {
		t.Fatalf("%+v, then %+v", first, second)
	}
	for _, name := range []string{"author@example.com", "Test Stranger"} {
		plan := must(p.Plans.OKRs(t.Context(), history.Filter{}, name)).Plans[0].Plan
		if kr := plan.Objectives[0].KeyResults[0]; len(plan.Objectives) != 2 || kr.Text != "Cover the cart" || kr.Metric != okr.Manual ||
			!strings.Contains(plan.Notes, "Few tests") ||
			len(plan.Check()) > 0 {
			t.Errorf("%s has %+v", name, plan)
		}
	}
}
