package risk

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
)

const (
	// fewestToRank is the number of commits from which a twentieth of them means something.
	fewestToRank = 40
	// plainlyHigh stands in for the riskiest twentieth until then.
	plainlyHigh = 0.3
	// neverHigh is about the risk of a usual commit. Under it no change is risky, however dull the others are.
	neverHigh = 0.04
)

// Threshold is the published risk from which a repository's changes ask for a close read.
// Recalibration keeps the order of the commits, so it does not alter which those are.
type Threshold struct {
	Risk float64
	// Ranked is set if Risk is where the repository's riskiest twentieth begins, and not a fixed level.
	Ranked bool
}

// FixedThreshold is for a change with no history to be compared with.
var FixedThreshold = Threshold{Risk: plainlyHigh}

// RisksNeeded is how many of the highest risks NewThreshold needs: a tenth, and one more to tell whether a tie runs past that.
func RisksNeeded(commits int) int { return commits/10 + 1 }

// NewThreshold takes the number of a repository's evaluated commits and their highest risks, in falling order.
// Commits of equal risk stay together: all are in, unless that would take in more than a tenth, and then all are out.
func NewThreshold(commits int, highest []float64) Threshold {
	if commits < fewestToRank || len(highest) == 0 {
		return FixedThreshold
	}
	twentieth := min((commits+19)/20, len(highest))
	risk := highest[twentieth-1]
	isLongTie := len(highest) >= RisksNeeded(commits) && highest[RisksNeeded(commits)-1] == risk
	if isLongTie {
		const smallestStep = 0.00005 // half of the last decimal that a risk has
		risk += smallestStep
	}
	if risk < neverHigh {
		return Threshold{Risk: neverHigh}
	}
	return Threshold{Risk: risk, Ranked: true}
}

// IsReachedBy reports whether a published risk, which may be nil, is high.
func (t Threshold) IsReachedBy(risk *float64) bool { return risk != nil && *risk >= t.Risk }

// FlagHighRisk adds the close read to a card whose risk is high, and makes the verdict follow. The card must not be recalibrated yet.
func FlagHighRisk(reportCard *card.Card, threshold Threshold) {
	if !threshold.IsReachedBy(reportCard.Risk) {
		return
	}
	reportCard.CloseRead = append(reportCard.CloseRead, highRiskRead(reportCard, threshold))
	reportCard.Recommendation = reportCard.Recommend()
	if reportCard.Rescoring != nil && reportCard.Rescoring.RecommendationBefore != card.NeedsWork {
		reportCard.Rescoring.RecommendationBefore = card.NeedsDiscussion
	}
}

func highRiskRead(reportCard *card.Card, threshold Threshold) card.CloseRead {
	standing := "It is much likelier to need a fix than a usual commit."
	if threshold.Ranked {
		standing = "Few of this repository’s changes are as likely to need a fix."
	}
	read := card.CloseRead{Reason: card.HighRisk, Side: card.NewSide, Message: standing, Excerpt: []card.ExcerptLine{}}
	sources := lo.Filter(reportCard.Files, func(file card.FileEntry, _ int) bool { return file.Kind == string(facts.Source) })
	if len(sources) > 0 {
		read.File = slices.MaxFunc(sources, func(a, b card.FileEntry) int { return a.Added - b.Added }).Path
	}
	causes := lo.Filter(reportCard.RiskReasons, func(reason card.RiskReason, _ int) bool { return reason.Effect > 0 })
	for i, cause := range causes {
		file, line := placeIn(cause.Text, sources)
		if line > 0 {
			read.File, read.Line = file, line
		}
		// The main cause is given, and the one that says why to start at that line.
		if i == 0 || line > 0 {
			read.Message += " " + cause.Text
		}
	}
	return read
}

// placeIn finds the line that a sentence names as `file:line`. The line is 0 if it names none, or several files have that name.
func placeIn(sentence string, files []card.FileEntry) (file string, line int) {
	for _, piece := range text.Pieces(sentence) {
		name, number, _ := strings.Cut(piece, ":")
		line, err := strconv.Atoi(number)
		named := lo.Filter(files, func(file card.FileEntry, _ int) bool { return path.Base(file.Path) == name })
		if err == nil && len(named) == 1 {
			return named[0].Path, line
		}
	}
	return "", 0
}
