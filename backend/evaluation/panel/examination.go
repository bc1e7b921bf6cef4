package panel

import (
	"context"
	"fmt"
	"quorum/backend/card"
	"slices"
	"sync"
)

// Examiner is a Reviewer that can cross-examine: look beyond the change for what would clear other reviewers' findings.
type Examiner interface {
	// Examine returns at most one Examination for each finding. One that it leaves out stands, unexamined.
	Examine(ctx context.Context, round int, findings []card.Finding) ([]card.Examination, error)
}

// examinerOf names who checks each reviewer's findings. The author answers for the tests and the message, as in a real review.
var examinerOf = map[card.Role]card.Role{
	card.Peer:      card.Architect,
	card.Architect: card.Peer,
	card.SDET:      card.Author,
	card.Analyst:   card.Author,
	card.Author:    card.Peer,
}

// unexamined sorts, by who is to examine them, the findings that would cost points and have not been put to anyone.
func (s *session) unexamined() map[card.Role][]card.Finding {
	pending := map[card.Role][]card.Finding{}
	for _, finding := range s.findings {
		if finding.Severity == card.Info || s.examined[finding.ID] {
			continue
		}
		candidates := slices.Concat([]card.Role{examinerOf[finding.AgentRole]}, card.Roles[:])
		at := slices.IndexFunc(candidates, func(role card.Role) bool { return role != finding.AgentRole && s.examiner(role) != nil })
		if at >= 0 {
			pending[candidates[at]] = append(pending[candidates[at]], finding)
			s.examined[finding.ID] = true
		}
	}
	return pending
}

// examiner is nil for a reviewer who cannot examine, or has dropped out.
func (s *session) examiner(role card.Role) Examiner {
	for _, reviewer := range s.reviewers {
		examiner, can := reviewer.(Examiner)
		if can && reviewer.Role() == role && s.failed[role] == nil {
			return examiner
		}
	}
	return nil
}

// crossExamine opens a later round: it has the new findings examined, and applies the rulings.
func (s *session) crossExamine(ctx context.Context, round int, settings Settings) []card.Examination {
	var answers [len(card.Roles)][]card.Examination
	var errs [len(card.Roles)]error
	var looking sync.WaitGroup
	pending := s.unexamined()
	for i, role := range card.Roles {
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

	var examinations []card.Examination
	for i, role := range card.Roles {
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
	slices.SortFunc(examinations, func(a, b card.Examination) int { return a.Finding.ID - b.Finding.ID })
	return examinations
}

// fromRulings tells each reviewer of its findings that did not stand as they were made, so that its scores follow.
func (l *concernList) fromRulings(examinations []card.Examination) {
	for _, e := range examinations {
		if e.Ruling == card.Upheld {
			continue
		}
		concern := card.Concern{
			Kind: card.Overruled, To: e.Finding.AgentRole,
			Text: fmt.Sprintf("Your finding %d is %s, after the %s examined it.", e.Finding.ID, e.Ruling, e.By.Name()),
		}
		l.add(concern, fmt.Sprint(e.Finding.ID))
	}
}
