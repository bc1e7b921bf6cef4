-- +goose Up
-- A session is one start of the program, so that reports can show "the latest run".
ALTER TABLE model_calls ADD COLUMN session INTEGER NOT NULL DEFAULT 0;

CREATE TABLE token_records (
    id      INTEGER PRIMARY KEY,
    place   TEXT NOT NULL, -- a document's full path, or "" for a model's reply or an imported record
    at      INTEGER NOT NULL, -- milliseconds
    session INTEGER NOT NULL,
    digest  TEXT NOT NULL, -- of the text
    recipe  TEXT NOT NULL, -- a digest of the pattern, since only scores by the same one compare
    score   REAL,
    record  TEXT NOT NULL, -- JSON
    UNIQUE (place, record)
) STRICT;

CREATE TABLE feedback_records (
    id     INTEGER PRIMARY KEY,
    at     INTEGER NOT NULL, -- milliseconds
    record TEXT NOT NULL UNIQUE -- JSON, with no id
) STRICT;
