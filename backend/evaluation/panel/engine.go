// Package panel is the evaluation engine: five reviewers score a change, answer concerns for up to
// three rounds, and reach a consensus. It knows nothing of git, SQL, HTTP or the window.
package panel

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"quorum/backend/base/text"
	"quorum/backend/card"

	"github.com/samber/lo"
)

// Settings are the panel's stop rules, and how it is run.
type Settings struct {
	MaxRounds         int
	ConvergenceTarget float64
	// MinRounds has every reviewer answer in so many rounds, though they agree. Absent take no part.
	MinRounds int         `json:",omitempty"`
	Absent    []card.Role `json:",omitempty"`
	// Parallel asks a round's reviewers all at once. The outcome is the same.
	Parallel bool `json:"-"`
	// EvidenceOnly is for reviewers whom only a finding can move. A concern that cites none is not put to them.
	EvidenceOnly bool `json:"-"`
	// Observe, if set, is told of each answer as it comes, from any goroutine.
	Observe func(round int, answer card.Assessment) `json:"-"`
}

// Seated lists those who take part.
func (s Settings) Seated() []card.Role { return lo.Without(card.Roles[:], s.Absent...) }

// session is the state of a discussion under way.
type session struct {
	reviewers []Reviewer
	latest    map[card.Role]*card.Assessment
	failed    map[card.Role]error
	findings  []card.Finding
	seen      map[seenKey]bool
	examined  map[int]bool
	raised    map[concernKey]bool
	rounds    []card.RoundRecord
}

type seenKey struct {
	by      card.Role
	finding int
}

// Discuss runs the rounds. It returns an error only when ctx ends; a reviewer's failure is part of the outcome.
func Discuss(ctx context.Context, reviewers []Reviewer, settings Settings) (card.Discussion, error) {
	reviewers = lo.Reject(reviewers, func(r Reviewer, _ int) bool { return slices.Contains(settings.Absent, r.Role()) })
	s := &session{
		reviewers: reviewers, latest: map[card.Role]*card.Assessment{}, failed: map[card.Role]error{},
		findings: []card.Finding{}, seen: map[seenKey]bool{}, examined: map[int]bool{}, raised: map[concernKey]bool{},
	}
	var stop card.StopReason
	for round := (card.RoundRecord{Number: 1, Concerns: []card.Concern{}}); stop == ""; {
		err := s.playRound(ctx, round, settings)
		if err != nil {
			return card.Discussion{}, err
		}
		round = s.openNextRound(ctx, settings)
		stop = s.stopReason(round, settings)
	}
	if ctx.Err() != nil {
		return card.Discussion{}, ctx.Err()
	}
	s.findings = slices.DeleteFunc(s.findings, func(f card.Finding) bool { return f.Ruling == card.Withdrawn })
	slices.SortStableFunc(s.findings, func(a, b card.Finding) int { return cmp.Compare(b.Severity.Rank(), a.Severity.Rank()) })
	return card.Discussion{Rounds: s.rounds, Findings: s.findings, StopReason: stop, Absent: settings.Absent, Failure: s.failure()}, nil
}

// failure names each cause once, with the reviewers who met it.
func (s *session) failure() error {
	var causes []string
	names := map[string][]string{}
	for _, role := range card.Roles {
		if err := s.failed[role]; err != nil {
			if names[err.Error()] == nil {
				causes = append(causes, err.Error())
			}
			names[err.Error()] = append(names[err.Error()], role.Name())
		}
	}
	for i, cause := range causes {
		causes[i] = text.List(names[cause], len(card.Roles)) + ": " + cause
		if len(names[cause]) == len(s.reviewers) {
			causes[i] = "No reviewer answered: " + cause
		}
	}
	if causes == nil {
		return nil
	}
	return errors.New(strings.Join(causes, ". "))
}

// openNextRound gathers what another round would be about. No finding is examined unless there is a round left to answer in.
func (s *session) openNextRound(ctx context.Context, settings Settings) card.RoundRecord {
	next := card.RoundRecord{Number: len(s.rounds) + 1}
	if next.Number <= settings.MaxRounds {
		next.Examinations = s.crossExamine(ctx, next.Number, settings)
	}
	next.Concerns = append([]card.Concern{}, s.newConcerns(next.Examinations, settings)...)
	return next
}

func (s *session) hasConverged(settings Settings) bool {
	convergence := s.rounds[len(s.rounds)-1].Convergence
	return convergence != nil && *convergence >= settings.ConvergenceTarget
}

// stopReason is "" if the next round should be played.
func (s *session) stopReason(next card.RoundRecord, settings Settings) card.StopReason {
	unseenCritical := next.Number == 2 && next.Number <= settings.MaxRounds &&
		slices.ContainsFunc(next.Concerns, func(c card.Concern) bool { return c.Kind == card.CriticalFinding })
	switch {
	case len(next.Examinations) > 0 || unseenCritical || next.Number <= min(settings.MinRounds, settings.MaxRounds) && len(s.latest) > 0:
		return ""
	case s.hasConverged(settings):
		return card.Converged
	case len(next.Concerns) == 0:
		return card.NoNewConcerns
	case next.Number > settings.MaxRounds:
		return card.MaxRounds
	}
	return ""
}

// turn is one reviewer's part in a round.
type turn struct {
	role   card.Role
	answer card.Assessment
	err    error
}

func (s *session) askReviewers(ctx context.Context, round card.RoundRecord, settings Settings) []*turn {
	var turns []*turn
	var speaking sync.WaitGroup
	for _, reviewer := range s.reviewers {
		request, asked := s.requestFor(reviewer.Role(), round, settings)
		if !asked {
			continue
		}
		t := &turn{role: reviewer.Role()}
		turns = append(turns, t)
		speak := func() {
			t.answer, t.err = reviewer.Review(ctx, request)
			t.answer.AgentRole = t.role
			if t.err == nil && settings.Observe != nil {
				settings.Observe(round.Number, t.answer)
			}
		}
		if settings.Parallel {
			speaking.Go(speak)
		} else {
			speak()
		}
	}
	speaking.Wait()
	return turns
}

func (s *session) playRound(ctx context.Context, round card.RoundRecord, settings Settings) error {
	round.Assessments, round.Shifts = []card.Assessment{}, []card.Shift{}
	for _, t := range s.askReviewers(ctx, round, settings) {
		if t.err != nil {
			s.failed[t.role] = t.err
		} else {
			round.Assessments = append(round.Assessments, s.record(t.role, t.answer))
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	opinions := card.Opinions{}
	for role, assessment := range s.latest {
		opinions[role] = &assessment.Metrics
	}
	round.Consensus, round.Convergence = opinions.Consensus(), opinions.Convergence()
	if round.Number > 1 {
		for _, move := range card.MovesBetween(s.rounds[len(s.rounds)-1].Consensus, round.Consensus) {
			round.Shifts = append(round.Shifts, card.Shift{Move: move, Findings: s.causesOf(move.Metric, round)})
		}
	}
	s.rounds = append(s.rounds, round)
	return nil
}

// requestFor asks everyone in round 1, and later only those with a concern to answer.
func (s *session) requestFor(role card.Role, round card.RoundRecord, settings Settings) (request Request, asked bool) {
	request.Round = round.Number
	if round.Number == 1 {
		return request, true
	}
	for _, concern := range round.Concerns {
		if concern.To != role {
			continue
		}
		request.Concerns = append(request.Concerns, concern)
		for _, id := range concern.Findings {
			if !s.seen[seenKey{role, id}] {
				s.seen[seenKey{role, id}] = true
				request.Evidence = append(request.Evidence, s.findings[id-1])
			}
		}
	}
	isDue := round.Number <= settings.MinRounds && s.latest[role] != nil && s.failed[role] == nil
	if len(request.Concerns) == 0 && !isDue {
		return request, false
	}
	for _, examination := range round.Examinations {
		if examination.Finding.AgentRole == role && examination.Ruling != card.Upheld {
			request.Overruled = append(request.Overruled, examination)
		}
	}
	previous := s.rounds[len(s.rounds)-1]
	request.Own = *s.latest[role]
	request.Consensus = previous.Consensus
	request.Shifts = previous.Shifts
	return request, true
}

func (s *session) record(role card.Role, answer card.Assessment) card.Assessment {
	answer.Moves = []card.Move{}
	if previous := s.latest[role]; previous != nil {
		answer.Moves = card.MovesBetween(previous.Metrics, answer.Metrics)
	}
	for _, finding := range answer.Findings {
		finding.ID, finding.AgentRole = len(s.findings)+1, role
		s.findings = append(s.findings, finding)
		s.seen[seenKey{role, finding.ID}] = true
	}
	s.latest[role] = &answer
	return answer
}

// causesOf lists the findings on a metric that were put to the reviewers who then moved on it.
func (s *session) causesOf(metric card.Metric, round card.RoundRecord) []int {
	causes := []int{}
	for _, concern := range round.Concerns {
		moved := slices.ContainsFunc(round.Assessments, func(a card.Assessment) bool {
			return a.AgentRole == concern.To && slices.ContainsFunc(a.Moves, func(m card.Move) bool { return m.Metric == metric })
		})
		for _, id := range concern.Findings {
			if moved && s.findings[id-1].BearsOn(metric) && !slices.Contains(causes, id) {
				causes = append(causes, id)
			}
		}
	}
	return causes
}
