package cardview

import (
	"fmt"
	"slices"
	"strings"

	"quorum/backend/base/text"
)

// Summary is the head of the card as plain text.
func (v View) Summary() string {
	var out strings.Builder
	fmt.Fprintf(
		&out,
		"%s\n%s\n\n%s, score %s. %s\n%s\n\n",
		v.Title,
		Byline(&v.Card),
		v.Verdict.Label,
		v.Verdict.Score,
		v.Verdict.Because,
		v.Verdict.Basis,
	)
	for _, pillar := range v.Pillars {
		fmt.Fprintf(&out, "%-12s %s\n", pillar.Label, strings.TrimSuffix(pillar.Value+" ("+pillar.Scale+")", " ()"))
	}
	for _, read := range v.Card.CloseRead {
		head := fmt.Sprintf("close read, %s %s", read.Reason, place(read.File, read.Line, read.Side))
		fmt.Fprintf(&out, "\n%s\n  %s\n", strings.TrimSpace(head), read.Message)
	}
	for _, finding := range v.Card.Findings {
		fmt.Fprintf(&out, "\n%s\n  %s\n", strings.TrimSpace(string(finding.Severity)+" "+Place(finding)), finding.Message)
	}
	fmt.Fprintf(&out, "\n%s\n", strings.Join(append(slices.Clip(v.Card.Limits), v.Method), "\n"))
	return text.Printable(out.String())
}
