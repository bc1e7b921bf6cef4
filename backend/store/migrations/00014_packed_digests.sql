-- +goose Up
-- Digests are derived, so those that were plain text are made again from their cards.
DROP TABLE digests;

CREATE TABLE digests (
    evaluation_id INTEGER PRIMARY KEY REFERENCES evaluations ON DELETE CASCADE,
    version       INTEGER NOT NULL,
    digest        BLOB NOT NULL -- JSON, compressed with zstd
) STRICT;
