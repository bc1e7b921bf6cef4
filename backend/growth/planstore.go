package growth

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"quorum/backend/base/fault"
	"quorum/backend/growth/okr"
	"quorum/backend/store"
)

// PlanStore holds every version of every plan.
type PlanStore struct{ DB *store.DB }

// PlanState says whether a plan is only an offer, is in use, or has been put away.
type PlanState string

// The states.
const (
	Draft   PlanState = "draft"
	Adopted PlanState = "adopted"
	Deleted PlanState = "deleted"
)

// StoredPlan is one version of a stored plan.
type StoredPlan struct {
	// Version is that of the Content. Save refuses a plan whose Version is not the last.
	ID, Version int64
	// RepositoryID is "" for a plan across all repositories. Person is a key.
	RepositoryID, Person, Name string
	State                      PlanState
	ImportedAs                 string
	SavedAt                    time.Time
	Content                    okr.Plan
}

const planQuery = `SELECT p.id, v.id, coalesce(p.repository_id, ''), p.person, p.name, p.state, coalesce(p.imported_as, ''), v.saved_at, v.plan
	FROM plans p JOIN plan_versions v ON v.plan_id = p.id `

const latestVersion = " v.id = (SELECT max(id) FROM plan_versions WHERE plan_id = p.id) "

func scanPlan(row store.Row) (p StoredPlan, err error) {
	var savedAt int64
	var packed []byte
	err = row.Scan(&p.ID, &p.Version, &p.RepositoryID, &p.Person, &p.Name, &p.State, &p.ImportedAs, &savedAt, &packed)
	if err != nil {
		return p, err
	}
	p.SavedAt = time.Unix(savedAt, 0)
	err = store.Unpack(packed, &p.Content)
	return p, err
}

// List lists a repository's plans, or those across all if its ID is "", the newest first.
func (s PlanStore) List(ctx context.Context, repositoryID string) ([]StoredPlan, error) {
	return store.All(
		ctx,
		s.DB.Reader,
		scanPlan,
		planQuery+"WHERE p.repository_id IS nullif(?, '') AND"+latestVersion+"ORDER BY p.id DESC",
		repositoryID,
	)
}

// Get returns a plan's latest version.
func (s PlanStore) Get(ctx context.Context, id int64) (StoredPlan, error) {
	plan, err := scanPlan(s.DB.Reader.QueryRowContext(ctx, planQuery+"WHERE p.id = ? AND"+latestVersion, id))
	if errors.Is(err, sql.ErrNoRows) {
		return plan, fault.New(fault.NotFound, "there is no plan %d", id)
	}
	return plan, err
}

// Versions lists every version of a plan, the newest first.
func (s PlanStore) Versions(ctx context.Context, id int64) ([]StoredPlan, error) {
	return store.All(ctx, s.DB.Reader, scanPlan, planQuery+"WHERE p.id = ? ORDER BY v.id DESC", id)
}

// Save adds a version, and the plan itself if its ID is 0. A new draft takes the place of the person's last.
func (s PlanStore) Save(ctx context.Context, p *StoredPlan) error {
	packed, err := store.Pack(p.Content)
	if err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *store.Tx) {
		if p.ID != 0 {
			last, _ := store.First(tx, store.ScanValue[int64], "SELECT coalesce(max(id), 0) FROM plan_versions WHERE plan_id = ?", p.ID)
			if last != p.Version {
				tx.Fail(fault.New(fault.Conflict, "the plan has been changed in another window"))
			}
		}
		if p.ID == 0 && p.State == Draft {
			tx.Exec("DELETE FROM plans WHERE state = 'draft' AND repository_id IS nullif(?, '') AND person = ?", p.RepositoryID, p.Person)
		}
		if p.ID == 0 {
			p.ID = tx.Insert(
				"INSERT INTO plans VALUES (NULL, nullif(?, ''), ?, ?, ?, nullif(?, ''))",
				p.RepositoryID,
				p.Person,
				p.Name,
				string(p.State),
				p.ImportedAs,
			)
		}
		p.Version = tx.Insert("INSERT INTO plan_versions VALUES (NULL, ?, ?, ?)", p.ID, p.SavedAt.Unix(), packed)
	})
}

// SetState puts a plan away, or brings it back.
func (s PlanStore) SetState(ctx context.Context, id int64, state PlanState) error {
	return s.DB.Exec(ctx, "UPDATE plans SET state = ? WHERE id = ?", string(state), id)
}
