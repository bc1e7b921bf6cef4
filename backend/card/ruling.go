package card

import "quorum/backend/base/stats"

// Ruling is what becomes of a finding that was cross-examined.
type Ruling string

// The rulings.
const (
	Upheld Ruling = "upheld"
	// Lowered takes one step off a finding's severity, and half its hours. A minor finding becomes a note, which costs nothing.
	Lowered   Ruling = "lowered"
	Withdrawn Ruling = "withdrawn"
)

// Examination is a second reviewer's look at one finding.
type Examination struct {
	// Finding is the finding as it was made. A withdrawn one is nowhere else on the card.
	Finding Finding `json:"finding"`
	By      Role    `json:"agentRole"`
	Ruling  Ruling  `json:"ruling"`
	// Text says what the examiner looked for, and what it found.
	Text string `json:"text"`
	// Evidence is nil where nothing was found.
	Evidence *Evidence `json:"evidence,omitempty"`
}

// Evidence is a place in the repository, which need not be in the diff. Line counts from 1, and is 0 for a whole file.
type Evidence struct {
	File    string        `json:"file"`
	Line    int           `json:"line"`
	Side    Side          `json:"side"`
	Excerpt []ExcerptLine `json:"excerpt"`
}

// Result is the finding as the ruling leaves it.
func (e Examination) Result() Finding {
	finding := e.Finding
	finding.Ruling = e.Ruling
	if e.Ruling != Lowered {
		return finding
	}
	finding.Severity = severities[max(0, finding.Severity.Rank()-1)]
	finding.DebtHours = stats.Round(finding.DebtHours/2, 2)
	if finding.Severity == Info {
		finding.DebtHours = 0
	}
	return finding
}

// NextFindingID is a number that no finding of the card has had.
func (c *Card) NextFindingID() int {
	last := 0
	for _, finding := range c.AllFindings() {
		last = max(last, finding.ID)
	}
	for _, round := range c.Rounds {
		for _, examination := range round.Examinations {
			last = max(last, examination.Finding.ID)
		}
	}
	return last + 1
}
