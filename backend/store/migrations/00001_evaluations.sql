-- +goose Up
CREATE TABLE repositories (
    id          TEXT PRIMARY KEY,
    common_dir  TEXT NOT NULL UNIQUE,
    path        TEXT NOT NULL,
    root_commit TEXT NOT NULL DEFAULT '',
    settings    TEXT NOT NULL DEFAULT '{}',
    branch      TEXT NOT NULL DEFAULT '',
    opened_at   INTEGER -- NULL unless it is among the window's recent ones
) STRICT;

CREATE TABLE visits (
    repository_id TEXT NOT NULL REFERENCES repositories ON DELETE CASCADE,
    branch        TEXT NOT NULL,
    tip           TEXT NOT NULL,
    visited_at    INTEGER NOT NULL,
    PRIMARY KEY (repository_id, branch)
) STRICT, WITHOUT ROWID;

CREATE TABLE evaluations (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    repository_id  TEXT NOT NULL REFERENCES repositories ON DELETE CASCADE,
    origin         TEXT NOT NULL,
    target         TEXT NOT NULL, -- a commit's hash, or a key for other work
    fingerprint    TEXT NOT NULL,
    engine         TEXT NOT NULL,
    rule_version   INTEGER NOT NULL,
    settings       TEXT NOT NULL, -- a digest of the settings that shaped it
    provisional    INTEGER NOT NULL, -- made without some objects, so worth trying again
    status         TEXT NOT NULL,
    evaluated_at   INTEGER NOT NULL,
    authored_at    INTEGER NOT NULL,
    score          REAL,
    convergence    REAL,
    recommendation TEXT NOT NULL,
    card           BLOB NOT NULL, -- JSON, compressed with zstd
    diff           BLOB           -- likewise, and only for work that git does not hold
) STRICT;

CREATE INDEX evaluations_by_target ON evaluations (repository_id, target);
CREATE INDEX evaluations_by_fingerprint ON evaluations (fingerprint);

-- +goose StatementBegin
CREATE TRIGGER evaluations_are_immutable
BEFORE UPDATE OF id, origin, target, fingerprint, engine, rule_version, settings, provisional, status,
    evaluated_at, authored_at, score, convergence, recommendation, card, diff ON evaluations
BEGIN
    SELECT RAISE(ABORT, 'evaluations are never overwritten');
END;
-- +goose StatementEnd

CREATE TABLE current_cards (
    evaluation_id INTEGER PRIMARY KEY REFERENCES evaluations ON DELETE CASCADE,
    repository_id TEXT NOT NULL REFERENCES repositories ON DELETE CASCADE,
    target        TEXT NOT NULL,
    engine        TEXT NOT NULL,
    UNIQUE (repository_id, target, engine)
) STRICT;
