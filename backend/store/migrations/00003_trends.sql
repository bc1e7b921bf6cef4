-- +goose Up
-- Derived from the cards, and made again when missing or of another version.
CREATE TABLE digests (
    evaluation_id INTEGER PRIMARY KEY REFERENCES evaluations ON DELETE CASCADE,
    version       INTEGER NOT NULL,
    digest        TEXT NOT NULL -- JSON
) STRICT;

-- Commits that the user has taken off the queue.
CREATE TABLE handled (
    repository_id TEXT NOT NULL REFERENCES repositories ON DELETE CASCADE,
    target        TEXT NOT NULL,
    handled_at    INTEGER NOT NULL,
    PRIMARY KEY (repository_id, target)
) STRICT, WITHOUT ROWID;

-- For an imported evaluation, settings holds its identity, so that a second import adds nothing.
CREATE INDEX imported_evaluations ON evaluations (settings) WHERE engine = 'imported';
