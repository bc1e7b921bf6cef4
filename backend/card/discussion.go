package card

// StopReason says why a discussion ended.
type StopReason string

// The stop reasons, in the order in which they are tried.
const (
	Converged     StopReason = "converged"
	NoNewConcerns StopReason = "no-new-concerns"
	MaxRounds     StopReason = "max-rounds"
)

// RoundRecord is one round: the examinations and concerns that opened it, the answers of those who were asked,
// and where the panel stood afterwards.
type RoundRecord struct {
	Number       int           `json:"number"`
	Convergence  *float64      `json:"convergence"`
	Examinations []Examination `json:"examinations,omitempty"`
	Concerns     []Concern     `json:"concerns"`
	Assessments  []Assessment  `json:"assessments"`
	Consensus    Metrics       `json:"consensus"`
	Shifts       []Shift       `json:"shifts"`
}

// Discussion is the outcome of a panel run.
type Discussion struct {
	Rounds []RoundRecord
	// Findings are worst first.
	Findings   []Finding
	StopReason StopReason
	// Absent are the reviewers that the settings left off the panel.
	Absent []Role
	// Failure joins the errors of the reviewers who dropped out. Their earlier answers still count.
	Failure error
}

// ConcernKind says what raised a concern.
type ConcernKind string

// The kinds of concern.
const (
	Outlier         ConcernKind = "outlier"
	Tension         ConcernKind = "tension"
	UnclearPurpose  ConcernKind = "unclear-purpose"
	ReviewerDoubt   ConcernKind = "doubt"
	MajorFinding    ConcernKind = "major-finding"
	CriticalFinding ConcernKind = "critical-finding"
	Overruled       ConcernKind = "overruled"
)

// Concern is a question put to one reviewer.
type Concern struct {
	Kind   ConcernKind `json:"kind"`
	To     Role        `json:"to"`
	Metric Metric      `json:"metric"`
	Text   string      `json:"text"`
	// Findings are the IDs of its evidence.
	Findings []int `json:"findings"`
}
