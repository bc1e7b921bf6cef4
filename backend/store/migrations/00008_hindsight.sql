-- +goose Up
-- The published model's, so that a list can be sorted without opening its cards.
ALTER TABLE evaluations ADD COLUMN risk REAL;

-- All that follows is derived.
CREATE TABLE traces (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    repository_id TEXT NOT NULL REFERENCES repositories ON DELETE CASCADE,
    target        TEXT NOT NULL,
    trace         BLOB NOT NULL, -- JSON, compressed with zstd
    UNIQUE (repository_id, target)
) STRICT;

CREATE TABLE outcomes (
    repository_id TEXT NOT NULL REFERENCES repositories ON DELETE CASCADE,
    target        TEXT NOT NULL,
    outcome       TEXT NOT NULL, -- JSON
    PRIMARY KEY (repository_id, target)
) STRICT, WITHOUT ROWID;

CREATE TABLE tunings (
    repository_id TEXT PRIMARY KEY REFERENCES repositories ON DELETE CASCADE,
    followed      TEXT NOT NULL DEFAULT '',     -- the tip and the cards that the outcomes were found from
    recalibration TEXT NOT NULL DEFAULT 'null', -- JSON
    hours_scale   REAL NOT NULL DEFAULT 1
) STRICT;

-- Whether each model reviewer's call on a commit held. These feed confidence_calibration.
CREATE TABLE reviewer_calls (
    repository_id TEXT NOT NULL REFERENCES repositories ON DELETE CASCADE,
    type          TEXT NOT NULL,
    confidence    REAL NOT NULL,
    held          INTEGER NOT NULL
) STRICT;
