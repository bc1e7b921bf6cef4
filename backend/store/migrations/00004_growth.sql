-- +goose Up
-- A person is named by a key: an address in lower case. All of this is the user's own work, and none of it is derived.
CREATE TABLE identity_decisions (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    a    TEXT NOT NULL,
    b    TEXT NOT NULL
) STRICT;

CREATE TABLE teams (
    name TEXT PRIMARY KEY COLLATE NOCASE,
    team TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE credits (
    repository_id TEXT NOT NULL REFERENCES repositories ON DELETE CASCADE,
    target        TEXT NOT NULL,
    credit        TEXT NOT NULL, -- JSON
    PRIMARY KEY (repository_id, target)
) STRICT, WITHOUT ROWID;

CREATE TABLE plans (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    repository_id TEXT REFERENCES repositories ON DELETE CASCADE, -- NULL for a plan across all repositories
    person        TEXT NOT NULL,
    name          TEXT NOT NULL,
    state         TEXT NOT NULL, -- draft, adopted or deleted
    imported_as   TEXT           -- identifies an imported plan, so that a second import adds nothing
) STRICT;

-- Every save is kept. The last is the plan.
CREATE TABLE plan_versions (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    plan_id  INTEGER NOT NULL REFERENCES plans ON DELETE CASCADE,
    saved_at INTEGER NOT NULL,
    plan     BLOB NOT NULL -- JSON, compressed with zstd
) STRICT;

CREATE INDEX plan_versions_by_plan ON plan_versions (plan_id);

-- Nothing that writes an export reads this table.
CREATE TABLE meetings (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    person  TEXT NOT NULL,
    held_at INTEGER, -- NULL for the one to come
    notes   TEXT NOT NULL
) STRICT;
