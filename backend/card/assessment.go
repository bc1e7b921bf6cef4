package card

// Assessment is a reviewer's answer in one round.
type Assessment struct {
	AgentRole Role     `json:"agentRole"`
	Summary   string   `json:"summary"`
	Metrics   Metrics  `json:"metrics"`
	Reasons   []Reason `json:"reasons"`
	// A model gives Details and Confidence in place of Reasons.
	Details    string   `json:"details,omitempty"`
	Confidence *float64 `json:"confidence,omitempty"`
	// Concerns are those that an imported reviewer raised, in its own words.
	Concerns []string `json:"concerns,omitempty"`
	// Moves, filled in by the engine, lists the values that differ from the reviewer's previous answer.
	Moves []Move `json:"moves"`

	// Findings holds only those that are new in this round. The engine gathers them onto the card.
	Findings []Finding `json:"-"`
	// Doubts are the reviewer's own concerns, each for the owner of its metric.
	Doubts         []Doubt `json:"-"`
	UnclearPurpose bool    `json:"-"`
}

// Reason is one step toward a reviewer's value. A metric's effects add up to it, before it is held to its range.
type Reason struct {
	Metric Metric  `json:"metric"`
	Text   string  `json:"text"`
	Effect float64 `json:"effect"`
	File   string  `json:"file,omitempty"`
	Line   int     `json:"line,omitempty"`
	Side   Side    `json:"side,omitempty"`
}

// Move is a change in one value between rounds.
type Move struct {
	Metric Metric   `json:"metric"`
	From   *float64 `json:"from"`
	To     *float64 `json:"to"`
}

// Shift is a move of the consensus, with the findings that were put to those who moved it.
type Shift struct {
	Move
	Findings []int `json:"findings"`
}

// Doubt is a concern that a reviewer raises.
type Doubt struct {
	Metric Metric `json:"metric"`
	Text   string `json:"text"`
}

// MovesBetween lists the values that differ.
func MovesBetween(before, after Metrics) []Move {
	moves := []Move{}
	for _, metric := range AllMetrics {
		from, had := before.Get(metric)
		to, has := after.Get(metric)
		if from != to || had != has {
			moves = append(moves, Move{metric, *before.field(metric), *after.field(metric)})
		}
	}
	return moves
}
