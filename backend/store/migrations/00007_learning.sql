-- +goose Up
-- A rescored card is a new evaluation. This names the one that the panel made, whose place it takes.
ALTER TABLE evaluations ADD COLUMN rescores INTEGER NOT NULL DEFAULT 0;

CREATE TABLE finding_marks (
    repository_id TEXT NOT NULL REFERENCES repositories ON DELETE CASCADE,
    target        TEXT NOT NULL,
    finding       TEXT NOT NULL, -- a key that outlasts the card
    feedback      TEXT NOT NULL, -- JSON
    UNIQUE (repository_id, target, finding)
) STRICT;

-- Only those that the user has decided on. Proposals are derived from the marks.
CREATE TABLE constraints (
    repository_id TEXT NOT NULL REFERENCES repositories ON DELETE CASCADE,
    id            TEXT NOT NULL,
    decision      TEXT NOT NULL, -- JSON
    UNIQUE (repository_id, id)
) STRICT;
