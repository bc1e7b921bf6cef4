package codemap

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/base/dates"
	"quorum/backend/base/text"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/history"
)

// Move is how the health of a busy file changed in a period. Its JSON keys may be added to, and never renamed.
type Move struct {
	Path     string  `json:"path"`
	From     float64 `json:"from"`
	To       float64 `json:"to"`
	Sentence string  `json:"sentence"`

	// Changes are those that touched it in the period.
	Changes []*digest.Commit `json:"-"`
}

// IsBetter is false for a file that got worse.
func (m Move) IsBetter() bool { return m.To > m.From }

// Moves lists, largest first, the busiest files whose health moved, and was poor before or after. The period ends when the map's does.
func (s *Service) Moves(ctx context.Context, m Map, period dates.Period) []Move {
	const busiest, fewestChanges, leastMove = 30, 3, 0.15
	moves := []Move{}
	// A file that was mended has sunk in the ranking, so this goes by its changes alone.
	files := slices.SortedStableFunc(slices.Values(m.Files), func(a, b *File) int { return cmp.Compare(b.activity, a.activity) })
	for _, f := range lo.Slice(files, 0, busiest) {
		changes := history.InPeriod(f.History, period)
		if f.Health == nil || f.Changes < fewestChanges || len(changes) == 0 {
			continue
		}
		before := s.HealthAt(ctx, m.changes, f.today, period.Since)
		if before == nil || math.Abs(*f.Health-before.Score) < leastMove || min(*f.Health, before.Score) >= poorHealth {
			continue
		}
		move := Move{Path: f.Path, From: before.Score, To: *f.Health, Changes: changes}
		move.Sentence = fmt.Sprintf("The health of %s %s from %.1f to %.1f of 10.",
			text.Code(f.Path), lo.Ternary(move.IsBetter(), "rose", "fell"), move.From, move.To)
		moves = append(moves, move)
	}
	slices.SortStableFunc(moves, func(a, b Move) int { return cmp.Compare(math.Abs(b.To-b.From), math.Abs(a.To-a.From)) })
	return moves
}
