-- +goose Up
-- Replies that were paid for, and the parameters that a model rejects.
CREATE TABLE model_memory (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- Every paid call, whether or not a card came of it.
CREATE TABLE model_calls (
    id            INTEGER PRIMARY KEY,
    called_at     INTEGER NOT NULL,
    engine        TEXT NOT NULL,
    subject       TEXT NOT NULL,
    asker         TEXT NOT NULL,
    input_tokens  INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    cost          REAL -- NULL when the price is unknown
) STRICT;

CREATE TABLE retrieval_queries (
    evaluation_id INTEGER PRIMARY KEY REFERENCES evaluations ON DELETE CASCADE,
    queries       TEXT NOT NULL -- a JSON array
) STRICT;

CREATE TABLE indexed_blobs (blob TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
CREATE VIRTUAL TABLE passages USING fts5(text, blob UNINDEXED, line UNINDEXED, tokenize = 'porter unicode61');
