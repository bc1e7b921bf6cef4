package panel

import (
	"context"
	"errors"
	"fmt"
	"quorum/backend/card"
	"slices"
	"testing"
)

// scripted gives its answers in turn, repeating the last, and keeps what it was asked.
type scripted struct {
	role     card.Role
	answers  []card.Assessment
	failure  error
	requests []Request
}

func (s *scripted) Role() card.Role { return s.role }

func (s *scripted) Review(_ context.Context, request Request) (card.Assessment, error) {
	s.requests = append(s.requests, request)
	answer := s.answers[min(len(s.requests), len(s.answers))-1]
	if len(s.requests) > len(s.answers) {
		answer.Findings = nil
	}
	return answer, s.failure
}

type table map[card.Role]*scripted

// seat gives each reviewer, in the order of Roles, its successive values for quality.
func seat(qualities ...[]float64) table {
	seats := table{}
	for i, role := range card.Roles {
		seats[role] = &scripted{role: role}
		for _, quality := range qualities[i%len(qualities)] {
			seats[role].answers = append(seats[role].answers, card.Assessment{Metrics: card.Metrics{CodeQuality: &quality}})
		}
	}
	return seats
}

var usual = Settings{MaxRounds: 3, ConvergenceTarget: 0.75}

func (seats table) discuss(t *testing.T, settings Settings, wantStop card.StopReason, wantCalls ...int) card.Discussion {
	t.Helper()
	var reviewers []Reviewer
	for _, role := range card.Roles {
		reviewers = append(reviewers, seats[role])
	}
	discussion, err := Discuss(t.Context(), reviewers, settings)
	var calls []int
	for _, role := range card.Roles {
		calls = append(calls, len(seats[role].requests))
	}
	if err != nil || discussion.StopReason != wantStop || !slices.Equal(calls, wantCalls) {
		t.Fatalf("error %v, stopped for %q after calls %v; want %q after %v", err, discussion.StopReason, calls, wantStop, wantCalls)
	}
	return discussion
}

func TestAgreementEndsItInRoundOne(t *testing.T) {
	seat([]float64{7}, []float64{6}).discuss(t, usual, card.Converged, 1, 1, 1, 1, 1)
}

func TestOnlyAnOutlierIsAskedAgainAndItSeesTheConsensus(t *testing.T) {
	seats := seat([]float64{2, 8}, []float64{8}, []float64{8}, []float64{8}, []float64{8})
	discussion := seats.discuss(t, usual, card.Converged, 2, 1, 1, 1, 1)
	request := seats[card.Analyst].requests[1]
	if *request.Own.Metrics.CodeQuality != 2 || *request.Consensus.CodeQuality != 7.5 || request.Concerns[0].Kind != card.Outlier {
		t.Errorf("request = %+v", request)
	}
	if move := discussion.Rounds[1].Assessments[0].Moves[0]; *move.From != 2 || *move.To != 8 {
		t.Errorf("move = %+v", move)
	}
}

func TestDisagreementThatHoldsIsTheResult(t *testing.T) {
	discussion := seat(
		[]float64{3},
		[]float64{8},
		[]float64{8},
		[]float64{8},
		[]float64{8},
	).discuss(t, usual, card.NoNewConcerns, 2, 1, 1, 1, 1)
	if first, last := *discussion.Rounds[0].Convergence, *discussion.Rounds[1].Convergence; first != last || last > 0.1 {
		t.Errorf("convergence went from %v to %v", first, last)
	}
}

func TestRoundThreeAsksThoseWhomTheConsensusLeftBehind(t *testing.T) {
	story := func() table { return seat([]float64{6}, []float64{6}, []float64{6}, []float64{6}, []float64{3, 1}) }
	seats := story()
	seats.discuss(t, usual, card.NoNewConcerns, 2, 2, 2, 2, 2)
	if request := seats[card.Analyst].requests[1]; request.Round != 3 || *request.Shifts[0].From != 4.75 || *request.Shifts[0].To != 3.92 {
		t.Errorf("request = %+v", request)
	}
	story().discuss(t, Settings{MaxRounds: 2, ConvergenceTarget: 0.75}, card.MaxRounds, 1, 1, 1, 1, 2)
}

func TestAnUnseenCriticalFindingForcesRoundTwo(t *testing.T) {
	story := func() table {
		seats := seat([]float64{8})
		seats[card.Peer].answers[0].Findings = []card.Finding{{Severity: card.Critical, Pillars: []card.Metric{card.Quality}}}
		return seats
	}
	seats := story()
	seats.discuss(t, usual, card.Converged, 2, 2, 2, 2, 1)
	if evidence := seats[card.SDET].requests[1].Evidence; len(evidence) != 1 || evidence[0].AgentRole != card.Peer {
		t.Errorf("evidence = %+v", evidence)
	}
	story().discuss(t, Settings{MaxRounds: 1, ConvergenceTarget: 0.75}, card.Converged, 1, 1, 1, 1, 1)
}

func TestMajorFindingsAndDoubtsGoToThePillarsOwner(t *testing.T) {
	seats := seat([]float64{8}, []float64{7})
	seats[card.Peer].answers[0].Findings = []card.Finding{
		{Severity: card.Major, Pillars: []card.Metric{card.Complexity}},
		{Severity: card.Minor, Pillars: []card.Metric{card.Impact}},
	}
	seats[card.Peer].answers[0].Doubts = []card.Doubt{{Metric: card.Tests, Text: "Is the retry tested?"}}
	seats.discuss(t, Settings{MaxRounds: 3, ConvergenceTarget: 0.9}, card.NoNewConcerns, 1, 2, 1, 2, 1)
}

func TestConcernsWordedFromTheNumbers(t *testing.T) {
	for want, values := range map[string]map[card.Metric]float64{
		"tension developer-reviewer": {card.Impact: 7, card.Quality: 4},
		"tension sdet":               {card.Impact: 7, card.Tests: 4},
		"tension business-analyst":   {card.Impact: 4, card.Complexity: 7},
		"tension developer-author":   {card.IdealTime: 1, card.ActualTime: 3},
		"":                           {card.Impact: 6.9, card.Quality: 4, card.Tests: 4, card.IdealTime: 0.2, card.ActualTime: 0.59, card.Complexity: 7},
	} {
		seats := seat([]float64{0})
		for _, reviewer := range seats {
			reviewer.answers[0].Metrics = card.Metrics{}
			for metric, value := range values {
				reviewer.answers[0].Metrics.Set(metric, value)
			}
		}
		discussion, _ := Discuss(
			t.Context(),
			[]Reviewer{seats[card.Analyst], seats[card.SDET], seats[card.Author], seats[card.Peer]},
			Settings{MaxRounds: 2, ConvergenceTarget: 1.1},
		)
		got := ""
		for _, concern := range discussion.Rounds[len(discussion.Rounds)-1].Concerns {
			got += fmt.Sprint(concern.Kind, " ", concern.To)
		}
		if got != want {
			t.Errorf("%v: got %q, want %q", values, got, want)
		}
	}
}

func TestOutlierThresholds(t *testing.T) {
	if farApart(card.Quality, 7.1, 5.6) || !farApart(card.Quality, 7.2, 5.6) || farApart(card.ActualTime, 2, 4) ||
		!farApart(card.ActualTime, 2, 4.1) ||
		farApart(card.DebtAdded, 0, 0.1) {
		t.Error("a threshold is off")
	}
}

func TestAReviewerWhoFailsMakesTheCardPartial(t *testing.T) {
	seats := seat([]float64{8})
	seats[card.SDET].failure = errors.New("no answer")
	var reportCard card.Card
	reportCard.Conclude(seats.discuss(t, usual, card.Converged, 1, 1, 1, 1, 1))
	if reportCard.Status != card.Partial || *reportCard.Metrics.CodeQuality != 8 ||
		reportCard.Reason != "SDET (Test Automation Engineer): no answer" {
		t.Errorf("status %s, reason %q", reportCard.Status, reportCard.Reason)
	}
}

// examining rules on every finding put to it in the same way.
type examining struct {
	*scripted
	ruling card.Ruling
}

func (e examining) Examine(_ context.Context, _ int, findings []card.Finding) (examinations []card.Examination, _ error) {
	for _, finding := range findings {
		examinations = append(examinations, card.Examination{Finding: finding, Ruling: e.ruling, Text: "I looked."})
	}
	return examinations, nil
}

func TestAFindingThatCostsPointsIsCrossExaminedEvenWhenAllAgree(t *testing.T) {
	for ruling, want := range map[card.Ruling][]card.Severity{card.Upheld: {card.Major, card.Info}, card.Lowered: {card.Minor, card.Info}, card.Withdrawn: {card.Info}} {
		seats := seat([]float64{8})
		seats[card.Peer].answers[0].Findings = []card.Finding{{Severity: card.Major, DebtHours: 1}, {Severity: card.Info}}
		var reviewers []Reviewer
		for _, role := range card.Roles {
			reviewers = append(reviewers, examining{seats[role], ruling})
		}
		discussion, err := Discuss(t.Context(), reviewers, usual)
		if err != nil || len(discussion.Rounds) != 2 || len(discussion.Rounds[1].Examinations) != 1 {
			t.Fatalf("%s: %v, %+v", ruling, err, discussion.Rounds)
		}
		var left []card.Severity
		for _, finding := range discussion.Findings {
			left = append(left, finding.Severity)
		}
		examination, asked := discussion.Rounds[1].Examinations[0], seats[card.Peer].requests
		wasTold := len(asked) == 2 && len(asked[1].Overruled) == 1
		if !slices.Equal(left, want) || examination.By == card.Peer || examination.Finding.Severity != card.Major ||
			wasTold == (ruling == card.Upheld) {
			t.Errorf("%s: findings %v, examination %+v, the finder was told: %v", ruling, left, examination, wasTold)
		}
	}
}
