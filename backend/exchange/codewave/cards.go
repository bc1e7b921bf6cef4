package codewave

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/card"
)

// Evaluation is one of an entry's runs, as a card.
type Evaluation struct {
	// Key is the same whenever the same run is read, from wherever.
	Key string
	// MadeBy is the engine, if Quorum itself wrote the run.
	MadeBy string
	Card   *card.Card
}

const otherFormulas = "Imported: the score and convergence follow another tool's formulas, so they do not compare with Quorum's own."

// Evaluations makes a card of each run, oldest first, on top of one that describes the commit.
func (e Entry) Evaluations(described *card.Card) []Evaluation {
	// results.json belongs to the run with its timestamp, or else to the last.
	latest := len(e.runs) - 1
	for i, r := range e.runs {
		if e.latest != nil && r.Timestamp == e.latest.Timestamp {
			latest = i
		}
	}
	all, seen := make([]Evaluation, len(e.runs)), map[string]int{}
	for i, r := range e.runs {
		reportCard := *described
		reportCard.Engine = card.Imported
		reportCard.Limits = []string{
			otherFormulas,
		}
		reportCard.Reason = ""
		reportCard.LinesRead = card.LinesRead{}
		reportCard.EvaluatedAt = cmp.Or(text.ParseTime(r.Timestamp), described.Date)
		reportCard.Date = cmp.Or(reportCard.Date, reportCard.EvaluatedAt)
		reportCard.Tokens = card.Tokens{InputTokens: r.Tokens.InputTokens, OutputTokens: r.Tokens.OutputTokens, TotalCost: r.Tokens.TotalCost}
		consensus := r.Metrics.read()
		if i == latest && e.latest != nil {
			reportCard.SetOverview(readOverview(secrets.MaskLines(e.latest.DeveloperOverview)))
			reportCard.Rounds = readRounds(e.latest.Agents)
			if len(reportCard.Rounds) > 0 {
				consensus = reportCard.Rounds[len(reportCard.Rounds)-1].Consensus
			}
		} else {
			reportCard.Limits = append(reportCard.Limits, "Only the totals of this evaluation were kept, and not its conversation.")
		}
		conclude(&reportCard, consensus, r)
		seen[r.Timestamp]++
		key := sha256.Sum256(fmt.Appendf(nil, "%.7s|%s|%d", e.Directory, r.Timestamp, seen[r.Timestamp]))
		all[i] = Evaluation{hex.EncodeToString(key[:12]), r.Engine, &reportCard}
	}
	return all
}

func conclude(reportCard *card.Card, consensus card.Metrics, r run) {
	if !slices.ContainsFunc(card.AllMetrics, func(metric card.Metric) bool {
		value, _ := consensus.Get(metric)
		return value != 0
	}) {
		reportCard.Status = card.Failed
		reportCard.Reason = "The imported run has no values, which is how CodeWave records a failure."
		return
	}
	reportCard.Status, reportCard.Metrics = card.Evaluated, card.NewTotals(consensus)
	if score, given := r.Metrics.number(scoreKey); given && score >= 1 && score <= 10 {
		reportCard.Metrics.CommitScore = &score
	}
	if c := r.ConvergenceScore; c != nil && *c >= 0 && *c <= 1 {
		reportCard.ConvergenceScore = c
	}
	if rounds := len(reportCard.Rounds); rounds > 0 {
		reportCard.Rounds[rounds-1].Convergence = reportCard.ConvergenceScore
	}
	reportCard.Recommendation = reportCard.Recommend()
}

func (m metrics) number(key string) (float64, bool) {
	const absurd = 1e6
	value, err := strconv.ParseFloat(fmt.Sprint(m[key]), 64)
	return value, err == nil && value > -absurd && value < absurd
}

// read takes a value off the scale as not assessed: history.json writes 0 for a pillar that no reviewer scored.
func (m metrics) read() (read card.Metrics) {
	for _, metric := range card.AllMetrics {
		if value, given := m.number(string(metric)); given && (metric.InHours() && value >= 0 || value >= 1 && value <= 10) {
			read.Set(metric, value)
		}
	}
	// A reviewer may give debt removed as negative debt.
	if debt, given := m.number(string(card.DebtAdded)); given && debt < 0 {
		removed, _ := read.Get(card.DebtRemoved)
		read.Set(card.DebtAdded, 0)
		read.Set(card.DebtRemoved, removed-debt)
	}
	return read
}

func (a agent) role() (card.Role, bool) {
	at := slices.IndexFunc(card.Roles[:], func(role card.Role) bool {
		return a.AgentRole == string(role) || a.AgentName == string(role) || strings.EqualFold(a.AgentName, role.Name())
	})
	return card.Roles[max(0, at)], at >= 0
}

// readRounds keeps a reviewer's last values when a later answer has none, as happens when it drops out.
func readRounds(agents []agent) []card.RoundRecord {
	byRound := map[int][]agent{}
	for _, a := range agents {
		byRound[a.Round] = append(byRound[a.Round], a)
	}
	rounds, opinions := []card.RoundRecord{}, card.Opinions{}
	for _, number := range slices.Sorted(maps.Keys(byRound)) {
		round := card.RoundRecord{Number: len(rounds) + 1, Concerns: []card.Concern{}, Shifts: []card.Shift{}}
		for _, a := range byRound[number] {
			role, known := a.role()
			answer := card.Assessment{
				AgentRole: role,
				Summary:   tidy(a.Summary),
				Details:   tidy(a.Details),
				Metrics:   a.Metrics.read(),
				Reasons:   []card.Reason{},
				Moves:     []card.Move{},
			}
			if !known || answer.Metrics == (card.Metrics{}) {
				continue
			}
			for _, concern := range a.Concerns {
				answer.Concerns = append(answer.Concerns, tidy(concern))
			}
			if before := opinions[role]; before != nil {
				answer.Moves = card.MovesBetween(*before, answer.Metrics)
			}
			opinions[role], round.Assessments = &answer.Metrics, append(round.Assessments, answer)
		}
		round.Consensus = opinions.Consensus()
		if len(round.Assessments) > 0 {
			rounds = append(rounds, round)
		}
	}
	return rounds
}

func tidy(words string) string {
	const longest = 8000
	return text.Clip(secrets.MaskLines(strings.TrimSpace(words)), longest)
}

var overviewHeading = regexp.MustCompile(`(?i)^\**(summary|details|key changes|breaking changes|[a-z ]{3,30}):\**\s*(.*)$`)

// readOverview takes the Markdown apart, so that it is shown as text like any other overview.
func readOverview(markdown string) card.Overview {
	overview := card.Overview{KeyChanges: []string{}, Breaking: []string{}}
	section := "details"
	for line := range strings.Lines(markdown) {
		line = strings.TrimSpace(line)
		if heading := overviewHeading.FindStringSubmatch(line); heading != nil {
			section, line = strings.ToLower(heading[1]), heading[2]
			if !slices.Contains([]string{"summary", "details", "key changes", "breaking changes"}, section) {
				section, line = "details", heading[1]+": "+line
			}
		}
		item := tidy(strings.TrimPrefix(strings.TrimPrefix(line, "- "), "* "))
		switch {
		case item == "" || strings.HasPrefix(line, "## "):
		case section == "summary":
			overview.Summary = strings.TrimSpace(overview.Summary + " " + item)
		case section == "key changes":
			overview.KeyChanges = append(overview.KeyChanges, item)
		case section == "breaking changes":
			overview.Breaking = append(overview.Breaking, item)
		default:
			overview.Details = strings.TrimSpace(overview.Details + " " + item)
		}
	}
	return overview
}
