-- +goose Up
-- The commits that a stored card of a whole change covers, so that a ranking of changes counts their work once.
CREATE TABLE landed_commits (
    repository_id TEXT NOT NULL REFERENCES repositories ON DELETE CASCADE,
    target        TEXT NOT NULL,
    PRIMARY KEY (repository_id, target)
) STRICT, WITHOUT ROWID;
