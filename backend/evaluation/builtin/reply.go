package builtin

import (
	"fmt"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/panel"
)

// reply says, in a later round, what the reviewer learned and how its scores moved.
func reply(request panel.Request, now card.Assessment) string {
	var learned []string
	for _, examination := range request.Overruled {
		learned = append(learned, fmt.Sprintf("I accept that %s is %s.", cite(examination.Finding), examination.Ruling))
	}
	if len(request.Evidence) > 0 {
		cited := lo.Map(request.Evidence, func(f card.Finding, _ int) string { return cite(f) })
		learned = append(learned, "I had not seen "+text.List(cited, 3)+".")
	}
	var moves []string
	for _, metric := range card.AllMetrics {
		before, had := request.Own.Metrics.Get(metric)
		after, has := now.Metrics.Get(metric)
		if had && !has {
			moves = append(moves, metric.Label()+" to not assessed")
		} else if after != before {
			moves = append(moves, fmt.Sprintf("%s from %s to %s", metric.Label(), metric.Format(before), metric.Format(after)))
		}
	}
	conclusion := "My scores do not rest on that, so they stand."
	if len(moves) > 0 {
		conclusion = "So I move " + text.List(moves, 4) + "."
	}
	return strings.Join(append(learned, conclusion), " ")
}

func cite(finding card.Finding) string {
	if finding.File == "" {
		return text.Code(finding.Rule)
	}
	return text.Code(finding.Rule) + " at " + text.Place(finding.File, finding.Line-1)
}
