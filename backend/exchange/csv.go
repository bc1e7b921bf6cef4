package exchange

import (
	"strconv"
	"time"

	"quorum/backend/evaluation/panel"
	"quorum/backend/metrics/digest"
	"quorum/backend/render"
	"quorum/backend/review/cardview"
)

// CSVHeader names the columns of CSVRow. Columns may be added at the end, and never renamed or moved.
var CSVHeader = []string{
	"commit", "date", "author", "email", "subject", "status", "engine", "intent", "recommendation", "commitScore",
	"functionalImpact", "idealTimeHours", "testCoverage", "codeQuality", "codeComplexity", "actualTimeHours", "technicalDebtHours", "debtReductionHours", "netDebtHours",
	"convergenceScore", "firstRoundConvergence", "files", "added", "deleted", "findings", "majorFindings", "totalCost", "risk",
	"actualTimeLow", "actualTimeHigh", "closeRead", "label", "findingsUpheld", "findingsLowered", "findingsWithdrawn",
}

// CSVRow is a card as cells. What was not assessed is an empty cell.
func CSVRow(card *panel.Card) []string {
	commit := ""
	if card.Commit != nil {
		commit = *card.Commit
	}
	var row []string
	for _, words := range []string{commit, card.Date.Format(time.RFC3339), card.Author.Name, card.Author.Email, card.Subject, string(card.Status), card.Engine, string(card.Intent), string(card.Recommendation)} {
		row = append(row, render.CSVCell(words))
	}
	numbers := []*float64{card.Metrics.CommitScore}
	for _, metric := range panel.AllMetrics {
		numbers = append(numbers, card.Metrics.Value(metric))
	}
	var added, deleted, major float64
	for _, file := range card.Files {
		added, deleted = added+float64(file.Added), deleted+float64(file.Deleted)
	}
	for _, finding := range card.Findings {
		if finding.Severity.Rank() >= panel.Major.Rank() {
			major++
		}
	}
	var low, high *float64
	if card.Hours != nil && card.Hours.ActualRange != nil {
		low, high = &card.Hours.ActualRange[0], &card.Hours.ActualRange[1]
	}
	for _, number := range append(numbers, card.Metrics.NetDebtHours, card.ConvergenceScore, card.FirstRoundConvergence,
		new(float64(len(card.Files))), &added, &deleted, new(float64(len(card.Findings))), &major, card.Tokens.TotalCost, card.Risk, low, high) {
		if row = append(row, ""); number != nil {
			row[len(row)-1] = strconv.FormatFloat(*number, 'f', -1, 64)
		}
	}
	row = append(row, cardview.Reasons(digest.VerdictOf(card).CloseReads), render.CSVCell(card.Label))
	for _, ruling := range []panel.Ruling{panel.Upheld, panel.Lowered, panel.Withdrawn} {
		row = append(row, strconv.Itoa(cardview.CountRulings(card, ruling)))
	}
	return row
}
