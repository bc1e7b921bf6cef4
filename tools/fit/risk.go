package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/base/stats"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/risk"
)

// labelled is one commit of defects.csv.
type labelled struct {
	project string
	buggy   bool
	// enriched is set for ApacheJIT, whose sample holds far more bugs than a history does.
	enriched     bool
	inputs       []float64
	added, score float64
	// risk comes from a model that never saw the project.
	risk float64
}

func (s *study) risk(rows []row) error {
	var commits []*labelled
	var projects []string
	for _, row := range rows {
		facts, card, err := s.evaluate(row["repo"], row["commit"])
		if err != nil {
			return err
		}
		commits = append(commits, &labelled{
			project: row["repo"], buggy: row["buggy"] == "1", enriched: row["set"] == "apachejit",
			inputs: risk.Inputs(risk.Factors(facts)),
			added:  float64(digest.Of(card).Added), score: *cmp.Or(card.Metrics.CommitScore, new(10.0)),
		})
		if !slices.Contains(projects, row["repo"]) {
			projects = append(projects, row["repo"])
		}
	}
	fmt.Println("| AUC | Commits | Risk | Non-test lines added | Gain (95%) | Commit score |\n|---|---|---|---|---|---|")
	var risks, baselines []float64
	for _, project := range projects {
		model, err := fit(lo.Filter(commits, func(c *labelled, _ int) bool { return c.project != project }))
		if err != nil {
			return err
		}
		own := lo.Filter(commits, func(c *labelled, _ int) bool { return c.project == project })
		for _, c := range own {
			c.risk = model.Predict(c.inputs)
		}
		if risk, baseline := printAUC(project, own); risk > 0 {
			risks, baselines = append(risks, risk), append(baselines, baseline)
		}
	}
	natural := lo.Filter(commits, func(c *labelled, _ int) bool { return !c.enriched })
	printAUC("JIT-Defects4J, pooled", natural)
	printAUC("All, pooled", commits)
	fmt.Printf("| Mean of the projects | | %.3f | %.3f | | |\n\n", *stats.Mean(risks), *stats.Mean(baselines))
	printCalibration(natural)
	model, err := fit(commits)
	if err != nil {
		return err
	}
	return s.save("backend/metrics/risk/published.go", "package risk\n\n"+declaration(model))
}

// fit gives the enriched sample an intercept of its own, and then drops that.
func fit(commits []*labelled) (risk.Model, error) {
	var rows [][]float64
	var labels []bool
	usual := make([]float64, len(risk.FactorNames))
	for _, c := range commits {
		rows = append(rows, append(slices.Clip(c.inputs), stats.Indicator(c.enriched)))
		labels = append(labels, c.buggy)
		for i, input := range c.inputs {
			usual[i] += input / float64(len(commits))
		}
	}
	if len(rows) > 0 {
		if weights := stats.Logistic(rows, labels); weights != nil {
			return risk.Model{Intercept: weights[0], Weights: weights[1 : len(weights)-1], Usual: usual}, nil
		}
	}
	return risk.Model{}, errors.New("the labels are too few to fit a model")
}

func printAUC(name string, commits []*labelled) (risk, baseline float64) {
	rank := func(score func(*labelled) float64) *stats.Ranking {
		scores, labels := make([]float64, len(commits)), make([]bool, len(commits))
		for i, c := range commits {
			scores[i], labels[i] = score(c), c.buggy
		}
		return stats.Rank(scores, labels)
	}
	byRisk, bySize := rank(func(c *labelled) float64 { return c.risk }), rank(func(c *labelled) float64 { return c.added })
	if byRisk == nil {
		return 0, 0
	}
	risk, baseline = byRisk.AUC().Value, bySize.AUC().Value
	gain, byScore := byRisk.Gain(bySize), rank(func(c *labelled) float64 { return -c.score })
	fmt.Printf("| %s | %d | %.3f | %.3f | %+.3f (%+.3f to %+.3f) | %.3f |\n",
		name, len(commits), risk, baseline, gain.Value, gain.Low, gain.High, byScore.AUC().Value)
	return risk, baseline
}

func printCalibration(commits []*labelled) {
	const parts = 10
	slices.SortStableFunc(commits, func(a, b *labelled) int { return cmp.Compare(a.risk, b.risk) })
	fmt.Println("| Tenth by risk | Predicted | Observed |\n|---|---|---|")
	for part := range parts {
		var predicted, observed float64
		some := commits[part*len(commits)/parts : (part+1)*len(commits)/parts]
		for _, c := range some {
			predicted, observed = predicted+c.risk, observed+stats.Indicator(c.buggy)
		}
		fmt.Printf("| %d | %.1f%% | %.1f%% |\n", part+1, 100*predicted/float64(len(some)), 100*observed/float64(len(some)))
	}
}

func declaration(m risk.Model) string {
	list := func(values []float64) (code string) {
		for i, value := range values {
			code += fmt.Sprintf("%.4f, // %s\n", value, risk.FactorNames[i])
		}
		return "[]float64{\n" + code + "}"
	}
	return fmt.Sprintf("var published = Model{\nIntercept: %.4f,\nWeights: %s,\nUsual: %s,\n}\n", m.Intercept, list(m.Weights), list(m.Usual))
}
