package codewave

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/dates"
	"quorum/backend/base/files"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/growth/measures"
	"quorum/backend/growth/okr"
)

const okrFolder = ".okrs"

// okrFile is `.okrs/AUTHOR/okr_DATE.json`. Engine and Objectives are Quorum's additions.
type okrFile struct {
	AuthorName    string              `json:"authorName"`
	GeneratedAt   string              `json:"generatedAt"`
	StrongPoints  []string            `json:"strongPoints"`
	WeakPoints    []string            `json:"weakPoints"`
	KnowledgeGaps []string            `json:"knowledgeGaps"`
	Quarter       *horizon            `json:"okr3Month"`
	HalfYear      *horizon            `json:"okr6Month"`
	Year          *horizon            `json:"okr12Month"`
	ActionPlan    []action            `json:"actionPlan"`
	AuthorStats   map[string]*float64 `json:"authorStats"`

	Engine     string          `json:"engine,omitempty"`
	Objectives []okr.Objective `json:"objectives,omitempty"`
}

type horizon struct {
	Objective  string   `json:"objective"`
	KeyResults []result `json:"keyResults"`
}

type result struct {
	KR  string `json:"kr"`
	Why string `json:"why"`
}

type action struct {
	Area     string `json:"area"`
	Action   string `json:"action"`
	Timeline string `json:"timeline"`
	Success  string `json:"success"`
	Support  string `json:"support"`
}

// Plan is an imported OKR file. Key is the same whenever the same one is read.
type Plan struct {
	Key, Author string
	Content     okr.Plan
}

// readPlans passes over the files that Quorum wrote, whose drafts it can make again.
func (t *Tree) readPlans(root string) {
	authors, _ := os.ReadDir(filepath.Join(root, okrFolder)) // most trees have none
	for _, author := range authors {
		folder := filepath.Join(root, okrFolder, author.Name())
		names, _ := os.ReadDir(folder) // a stray file is not an author
		for _, name := range names {
			var file okrFile
			path := filepath.Join(folder, name.Name())
			if filepath.Ext(path) != ".json" {
				continue
			}
			err := readJSON(path, &file)
			made := text.ParseTime(file.GeneratedAt)
			if err == nil && made.IsZero() {
				err = fmt.Errorf("%s: generatedAt is missing, or not in ISO 8601", path)
			}
			t.note(err)
			if err == nil && file.Engine != "" {
				t.OwnDrafts++
			} else if err == nil {
				t.Plans = append(t.Plans, Plan{author.Name() + "|" + timestamp(made), cmp.Or(file.AuthorName, author.Name()), file.plan(made)})
			}
		}
	}
}

// plan makes manual key results, since CodeWave's name no metric. All else that the file says goes into the notes.
func (f okrFile) plan(made time.Time) okr.Plan {
	plan := okr.Quarter(made)
	plan.Source = card.Imported
	plan.Basis = okr.Basis{Since: dates.AddMonths(made, -3), Until: made, Engine: card.Builtin, Paths: []string{}}
	for i, h := range []*horizon{f.Quarter, f.HalfYear, f.Year} {
		if h == nil {
			continue
		}
		months := 3 << i
		objective := okr.Objective{
			ID:         okr.NewID(),
			Title:      tidy(h.Objective),
			Kind:       okr.Improve,
			Why:        fmt.Sprintf("For %d months.", months),
			KeyResults: []okr.KeyResult{},
		}
		for _, r := range h.KeyResults {
			objective.KeyResults = append(objective.KeyResults, okr.KeyResult{
				ID:       okr.NewID(),
				Text:     tidy(r.KR),
				Metric:   okr.Manual,
				Due:      dates.LastDayOf(made, months).Format(time.DateOnly),
				Notes:    tidy(r.Why),
				Steps:    []string{},
				Evidence: []string{},
			})
		}
		plan.Objectives = append(plan.Objectives, objective)
	}
	var notes []string
	for i, points := range [][]string{f.StrongPoints, f.WeakPoints, f.KnowledgeGaps} {
		if len(points) > 0 {
			notes = append(notes, []string{"Strong points: ", "Weak points: ", "Knowledge gaps: "}[i]+strings.Join(points, "; "))
		}
	}
	for _, a := range f.ActionPlan {
		notes = append(notes, fmt.Sprintf("Action (%s, %s): %s. Success: %s. Support: %s.", a.Area, a.Timeline, a.Action, a.Success, a.Support))
	}
	plan.Notes = tidy(strings.Join(notes, "\n"))
	return plan
}

// WritePlan writes a draft as CodeWave would. Quorum plans one quarter, so all of it is in okr3Month.
// The label tells the author from others of that name. The same plan for people, by file ending, is written beside it.
func WritePlan(root, author, label string, plan okr.Plan, profile measures.Profile, readable map[string][]byte, now time.Time) error {
	file := okrFile{
		AuthorName:    author,
		GeneratedAt:   timestamp(now),
		StrongPoints:  []string{},
		WeakPoints:    []string{},
		KnowledgeGaps: []string{},
		Quarter:       &horizon{},
		Engine:        plan.Source,
		Objectives:    plan.Objectives,
		AuthorStats:   map[string]*float64{"commits": new(float64(profile.Commits))},
	}
	for key, m := range map[string]*measures.Measure{
		"quality": measures.Quality, "complexity": measures.Complexity, "tests": measures.Tests, "impact": measures.Impact,
		"time": measures.ActualTime, "techDebt": measures.NetDebt, scoreKey: measures.Score,
	} {
		file.AuthorStats[key] = profile.Metrics[m.ID]
	}
	for _, pattern := range profile.Patterns {
		points := lo.Ternary(pattern.Strength, &file.StrongPoints, &file.WeakPoints)
		*points = append(*points, pattern.Title+": "+pattern.Sentence)
	}
	for _, objective := range plan.Objectives {
		file.Quarter.Objective = strings.TrimPrefix(file.Quarter.Objective+"; "+objective.Title, "; ")
		for _, kr := range objective.KeyResults {
			file.Quarter.KeyResults = append(file.Quarter.KeyResults, result{kr.Text, objective.Why})
			file.ActionPlan = append(
				file.ActionPlan,
				action{Area: objective.Title, Action: strings.Join(kr.Steps, " "), Timeline: "By " + kr.Due, Success: kr.Text},
			)
		}
	}
	data, err := text.MarshalJSON(file, true)
	if err != nil {
		return err
	}
	name := now.UTC().Format("okr_2006-01-02_15-04-05.")
	contents := lo.MapKeys(readable, func(_ []byte, ending string) string { return name + ending })
	contents[name+"json"] = data
	return files.WriteAll(filepath.Join(root, okrFolder, slugOf(label)), contents)
}
