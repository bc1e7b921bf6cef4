package exchange

import (
	"strconv"
	"time"

	"quorum/backend/card"
	"quorum/backend/metrics/digest"
	"quorum/backend/render"
	"quorum/backend/review/cardview"
)

// CSVHeader names the columns of csvRow. Columns may be added at the end, and never renamed or moved.
var CSVHeader = []string{
	"commit",
	"date",
	"author",
	"email",
	"subject",
	"status",
	"engine",
	"intent",
	"recommendation",
	"commitScore",
	"functionalImpact",
	"idealTimeHours",
	"testCoverage",
	"codeQuality",
	"codeComplexity",
	"actualTimeHours",
	"technicalDebtHours",
	"debtReductionHours",
	"netDebtHours",
	"convergenceScore",
	"firstRoundConvergence",
	"files",
	"added",
	"deleted",
	"findings",
	"majorFindings",
	"totalCost",
	"risk",
	"actualTimeLow",
	"actualTimeHigh",
	"closeRead",
	"label",
	"findingsUpheld",
	"findingsLowered",
	"findingsWithdrawn",
}

// csvRow is a card as cells. What was not assessed is an empty cell.
func csvRow(reportCard *card.Card) []string {
	commit := ""
	if reportCard.Commit != nil {
		commit = *reportCard.Commit
	}
	var row []string
	for _, words := range []string{commit, reportCard.Date.Format(time.RFC3339), reportCard.Author.Name, reportCard.Author.Email, reportCard.Subject, string(reportCard.Status), reportCard.Engine, string(reportCard.Intent), string(reportCard.Recommendation)} {
		row = append(row, render.CSVCell(words))
	}
	numbers := []*float64{reportCard.Metrics.CommitScore}
	for _, metric := range card.AllMetrics {
		numbers = append(numbers, reportCard.Metrics.Value(metric))
	}
	var added, deleted, major float64
	for _, file := range reportCard.Files {
		added, deleted = added+float64(file.Added), deleted+float64(file.Deleted)
	}
	for _, finding := range reportCard.Findings {
		if finding.Severity.Rank() >= card.Major.Rank() {
			major++
		}
	}
	var low, high *float64
	if reportCard.Hours != nil && reportCard.Hours.ActualRange != nil {
		low, high = &reportCard.Hours.ActualRange[0], &reportCard.Hours.ActualRange[1]
	}
	for _, number := range append(numbers, reportCard.Metrics.NetDebtHours, reportCard.ConvergenceScore, reportCard.FirstRoundConvergence,
		new(float64(len(reportCard.Files))), &added, &deleted, new(float64(len(reportCard.Findings))), &major, reportCard.Tokens.TotalCost, reportCard.Risk, low, high) {
		row = append(row, "")
		if number != nil {
			row[len(row)-1] = strconv.FormatFloat(*number, 'f', -1, 64)
		}
	}
	row = append(row, cardview.Reasons(digest.VerdictOf(reportCard).CloseReads), render.CSVCell(reportCard.Label))
	for _, ruling := range []card.Ruling{card.Upheld, card.Lowered, card.Withdrawn} {
		row = append(row, strconv.Itoa(cardview.CountRulings(reportCard, ruling)))
	}
	return row
}
