package hours

import (
	"context"
	"strings"

	"quorum/backend/base/fault"
	"quorum/backend/card"
	"quorum/backend/growth/people"
	"quorum/backend/repository"
	"quorum/backend/review/cards"
	"quorum/backend/store"
)

// Service serves one repository.
type Service struct {
	Repo   *repository.Repository
	DB     *store.DB
	Cards  cards.Store
	People people.Store
}

// Enter records the time that an evaluation's work really took, or with 0 forgets it.
func (s Service) Enter(ctx context.Context, evaluationID int64, hours float64) error {
	evaluation, err := s.Cards.Get(ctx, s.Repo.ID, evaluationID)
	if err != nil {
		return err
	}
	credits, err := s.People.Credits(ctx, s.Repo.ID)
	if err != nil {
		return err
	}
	credit := credits[evaluation.Target]
	credit.Hours = hours
	return s.SetCredit(ctx, evaluationID, credit)
}

// SetCredit records what a lead says about the commit of an evaluation. The zero Credit undoes it.
func (s Service) SetCredit(ctx context.Context, evaluationID int64, credit people.Credit) error {
	const mostHours = 2000
	credit.Reason = strings.TrimSpace(credit.Reason)
	if credit.Reason == "" && (credit.Excluded || credit.To != "") {
		return fault.New(fault.Usage, "give a reason, so that the person can see why")
	}
	if !(credit.Hours >= 0 && credit.Hours <= mostHours) {
		return fault.New(fault.Usage, "the hours must be a number from 0 to %d", mostHours)
	}
	evaluation, err := s.Cards.Get(ctx, s.Repo.ID, evaluationID)
	if err != nil {
		return err
	}
	if err := s.People.SetCredit(ctx, s.Repo.ID, evaluation.Target, credit); err != nil {
		return err
	}
	return s.Tune(ctx)
}

// Tune sets the repository's scale from all the times that were entered.
func (s Service) Tune(ctx context.Context) error {
	credits, err := s.People.Credits(ctx, s.Repo.ID)
	if err != nil {
		return err
	}
	var ratios []float64
	for target, credit := range credits {
		if credit.Hours == 0 {
			continue
		}
		current, err := s.Cards.Current(ctx, s.Repo.ID, target, card.Builtin)
		if err != nil {
			return err
		}
		if current.ID == 0 {
			continue
		}
		evaluation, err := s.Cards.Get(ctx, s.Repo.ID, current.ID)
		if err != nil {
			return err
		}
		if estimate, _ := evaluation.Card.Metrics.Get(card.ActualTime); estimate > 0 && evaluation.Card.Commit != nil {
			ratios = append(ratios, credit.Hours/estimate)
		}
	}
	return s.saveScale(ctx, s.Repo.ID, Scale(ratios))
}

// saveScale records what a repository's estimates of actual time are multiplied by.
func (s Service) saveScale(ctx context.Context, repositoryID string, scale float64) error {
	return s.DB.Exec(
		ctx,
		"INSERT INTO tunings (repository_id, hours_scale) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET hours_scale = ?2",
		repositoryID,
		scale,
	)
}
