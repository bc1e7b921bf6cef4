package people

import (
	"context"
	"strings"

	"quorum/backend/base/fault"
	"quorum/backend/change"
	"quorum/backend/store"
)

// DecisionSummary is a decision on identities, in words.
type DecisionSummary struct {
	ID       int64  `json:"id"`
	Sentence string `json:"sentence"`
}

var rulingWords = map[DecisionKind]string{
	Same: "{b} is the same person as {a}", Distinct: "{a} and {b} are different people",
	IsBot: "{a} is a bot", IsHuman: "{a} is not a bot",
}

// Decide records something about identities. The ID that it returns undoes it.
func (s Store) Decide(ctx context.Context, decision Decision) (int64, error) {
	if words := rulingWords[decision.Kind]; words == "" || decision.A == "" || decision.A == decision.B ||
		strings.Contains(words, "{b}") && decision.B == "" {
		return 0, fault.New(fault.Usage, "choose two different people")
	}
	return s.insertDecision(ctx, decision)
}

// insertDecision records a decision, and returns its ID. One that only repeats the last is not recorded twice.
func (s Store) insertDecision(ctx context.Context, d Decision) (id int64, err error) {
	err = s.DB.Write(ctx, func(tx *store.Tx) {
		const last = "SELECT id FROM identity_decisions WHERE id = (SELECT max(id) FROM identity_decisions) AND (kind, a, b) = (?, ?, ?)"
		repeated, isRepeated := store.First(tx, store.ScanValue[int64], last, string(d.Kind), d.A, d.B)
		id = repeated
		if !isRepeated {
			id = tx.Insert("INSERT INTO identity_decisions VALUES (NULL, ?, ?, ?)", string(d.Kind), d.A, d.B)
		}
	})
	return id, err
}

// Decisions lists what the user has said about identities, oldest first.
func (s Store) Decisions(ctx context.Context) ([]Decision, error) {
	return store.All(ctx, s.DB.Reader, func(row store.Row) (d Decision, err error) {
		err = row.Scan(&d.ID, &d.Kind, &d.A, &d.B)
		return d, err
	}, "SELECT id, kind, a, b FROM identity_decisions ORDER BY id")
}

// Undecide deletes a decision.
func (s Store) Undecide(ctx context.Context, id int64) error {
	return s.DB.Exec(ctx, "DELETE FROM identity_decisions WHERE id = ?", id)
}

// IdentitiesIn lists the identities in commits, newest first.
func IdentitiesIn(commits []*change.Commit, proper func(change.Person) change.Person) (sightings []CommitIdentity) {
	index := map[change.Person]int{}
	for _, commit := range commits {
		for _, identity := range append(commit.CoAuthors(), commit.Author) {
			if _, seen := index[identity]; !seen {
				index[identity] = len(sightings)
				sightings = append(sightings, CommitIdentity{Raw: identity, Proper: proper(identity)})
			}
			sightings[index[identity]].Commits++
		}
	}
	return sightings
}

// Describe words a decision.
func (d Decision) Describe() DecisionSummary {
	return DecisionSummary{d.ID, strings.NewReplacer("{a}", d.A, "{b}", d.B).Replace(rulingWords[d.Kind])}
}
