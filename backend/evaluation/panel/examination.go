package panel

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"quorum/backend/base/stats"
)

// Examiner is a Reviewer that can cross-examine: look beyond the change for what would clear other reviewers' findings.
type Examiner interface {
	// Examine returns at most one Examination for each finding. One that it leaves out stands, unexamined.
	Examine(ctx context.Context, round int, findings []Finding) ([]Examination, error)
}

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

// examinerOf names who checks each reviewer's findings. The author answers for the tests and the message, as in a real review.
var examinerOf = map[Role]Role{Peer: Architect, Architect: Peer, SDET: Author, Analyst: Author, Author: Peer}

// unexamined sorts, by who is to examine them, the findings that would cost points and have not been put to anyone.
func (s *session) unexamined() map[Role][]Finding {
	pending := map[Role][]Finding{}
	for _, finding := range s.findings {
		if finding.Severity == Info || s.examined[finding.ID] {
			continue
		}
		candidates := slices.Concat([]Role{examinerOf[finding.AgentRole]}, Roles[:])
		at := slices.IndexFunc(candidates, func(role Role) bool { return role != finding.AgentRole && s.examiner(role) != nil })
		if at >= 0 {
			pending[candidates[at]] = append(pending[candidates[at]], finding)
			s.examined[finding.ID] = true
		}
	}
	return pending
}

// examiner is nil for a reviewer who cannot examine, or has dropped out.
func (s *session) examiner(role Role) Examiner {
	for _, reviewer := range s.reviewers {
		examiner, can := reviewer.(Examiner)
		if can && reviewer.Role() == role && s.failed[role] == nil {
			return examiner
		}
	}
	return nil
}

// crossExamine opens a later round: it has the new findings examined, and applies the rulings.
func (s *session) crossExamine(ctx context.Context, round int, settings Settings) []Examination {
	var answers [len(Roles)][]Examination
	var errs [len(Roles)]error
	var looking sync.WaitGroup
	pending := s.unexamined()
	for i, role := range Roles {
		if len(pending[role]) == 0 {
			continue
		}
		examiner := s.examiner(role)
		look := func() { answers[i], errs[i] = examiner.Examine(ctx, round, pending[role]) }
		if settings.Parallel {
			looking.Go(look)
		} else {
			look()
		}
	}
	looking.Wait()

	var examinations []Examination
	for i, role := range Roles {
		if errs[i] != nil {
			s.failed[role] = errs[i]
			continue
		}
		for _, examination := range answers[i] {
			examination.By = role
			s.findings[examination.Finding.ID-1] = examination.Result()
			examinations = append(examinations, examination)
		}
	}
	slices.SortFunc(examinations, func(a, b Examination) int { return a.Finding.ID - b.Finding.ID })
	return examinations
}

// fromRulings tells each reviewer of its findings that did not stand as they were made, so that its scores follow.
func (l *concernList) fromRulings(examinations []Examination) {
	for _, e := range examinations {
		if e.Ruling == Upheld {
			continue
		}
		concern := Concern{
			Kind: Overruled, To: e.Finding.AgentRole,
			Text: fmt.Sprintf("Your finding %d is %s, after the %s examined it.", e.Finding.ID, e.Ruling, e.By.Name()),
		}
		l.add(concern, fmt.Sprint(e.Finding.ID))
	}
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
