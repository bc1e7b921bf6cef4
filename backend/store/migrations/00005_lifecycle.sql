-- +goose Up
-- The five documented tables are not STRICT, since their times are TIMESTAMP: text in UTC, as datetime() gives.
CREATE TABLE transcript_sources (
    key      TEXT PRIMARY KEY,
    path     TEXT NOT NULL,
    head     TEXT NOT NULL, -- a digest of the first line
    version  INTEGER NOT NULL, -- rises with each batch, so that two readers cannot both add one
    progress TEXT NOT NULL -- JSON
) STRICT;

CREATE INDEX transcript_sources_by_head ON transcript_sources (head);

CREATE TABLE transcript_archive (
    id     INTEGER PRIMARY KEY,
    source TEXT NOT NULL REFERENCES transcript_sources ON DELETE CASCADE,
    lines  BLOB NOT NULL -- masked, and compressed with zstd
) STRICT;

CREATE INDEX transcript_archive_by_source ON transcript_archive (source);

CREATE TABLE agents (
    id            TEXT PRIMARY KEY,
    type          TEXT NOT NULL,
    task_id       TEXT,
    status        TEXT NOT NULL,
    confidence    REAL,
    started_at    TIMESTAMP NOT NULL,
    ended_at      TIMESTAMP NOT NULL,
    tool_calls    INTEGER NOT NULL,
    errors        INTEGER NOT NULL,
    recoveries    INTEGER NOT NULL,
    input_tokens  INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    held          INTEGER NOT NULL, -- succeeded, the rule on low confidence aside
    source        TEXT NOT NULL REFERENCES transcript_sources ON DELETE CASCADE,
    key           TEXT NOT NULL,
    run           TEXT NOT NULL, -- JSON
    state         BLOB NOT NULL, -- what reading on needs
    UNIQUE (source, key)
);

CREATE INDEX agents_by_time ON agents (ended_at);
CREATE INDEX agents_by_type ON agents (type);
CREATE INDEX agents_with_confidence ON agents (type, confidence, held, input_tokens) WHERE confidence IS NOT NULL;

CREATE TABLE agent_transcripts (
    id           TEXT NOT NULL UNIQUE, -- the run's id, "#" and a number, so that its index also finds a run's snippets
    agent_id     TEXT NOT NULL,
    agent_type   TEXT NOT NULL,
    task_id      TEXT,
    snippet      TEXT NOT NULL,
    snippet_type TEXT,
    embedding    BLOB,
    metadata     TEXT,
    success_rate REAL DEFAULT 0.0,
    usage_count  INTEGER DEFAULT 0,
    created_at   TIMESTAMP DEFAULT CURRENT_TIMESTAMP,
    seq          INTEGER PRIMARY KEY -- a row id that VACUUM leaves alone, as the full-text index needs
);

-- The types of snippet and agent are indexed as words, so that "error" finds errors and a filter is as quick as a search.
-- Rows are added a batch at a time and not by a trigger, which would flush the index for each.
CREATE VIRTUAL TABLE snippet_index USING fts5(words, content = '', detail = none, columnsize = 0, tokenize = 'porter unicode61');

-- +goose StatementBegin
CREATE TRIGGER snippets_leave_the_index AFTER DELETE ON agent_transcripts
BEGIN
    INSERT INTO snippet_index (snippet_index, rowid, words) VALUES ('delete', old.seq, old.snippet || ' ' || replace(old.snippet_type, 'tool_use', '') || ' 0' || hex(old.agent_type) || '0');
END;
-- +goose StatementEnd

CREATE TABLE agent_errors (
    id         TEXT PRIMARY KEY,
    agent_id   TEXT NOT NULL REFERENCES agents ON DELETE CASCADE,
    pattern_id TEXT NOT NULL,
    agent_type TEXT NOT NULL,
    mode       TEXT NOT NULL,
    tool       TEXT NOT NULL,
    cause      TEXT NOT NULL,
    at         INTEGER NOT NULL,
    strategy   TEXT, -- NULL until it is recovered from
    example    TEXT
) STRICT;

CREATE INDEX agent_errors_by_pattern ON agent_errors (pattern_id, at, strategy);
CREATE INDEX agent_errors_by_run ON agent_errors (agent_id);

CREATE TABLE agent_failure_patterns (
    id                TEXT PRIMARY KEY,
    agent_type        TEXT NOT NULL,
    failure_mode      TEXT NOT NULL,
    root_cause        TEXT,
    recovery_strategy TEXT,
    embedding         BLOB,
    occurrence_count  INTEGER DEFAULT 1,
    last_seen         TIMESTAMP,
    resolution_rate   REAL DEFAULT 0.0,
    metadata          TEXT,
    created_at        TIMESTAMP DEFAULT CURRENT_TIMESTAMP
);

CREATE TABLE tool_patterns (
    id              TEXT PRIMARY KEY,
    agent_type      TEXT NOT NULL,
    tool_sequence   TEXT NOT NULL,
    success_rate    REAL DEFAULT 0.0,
    usage_count     INTEGER DEFAULT 0,
    avg_duration_ms REAL,
    metadata        TEXT
);

-- Each run's part of tool_patterns, so that it can be taken out again.
CREATE TABLE run_sequences (
    agent_id     TEXT NOT NULL REFERENCES agents ON DELETE CASCADE,
    tools        TEXT NOT NULL,
    uses         INTEGER NOT NULL,
    successes    INTEGER NOT NULL,
    timed        INTEGER NOT NULL,
    milliseconds INTEGER NOT NULL,
    PRIMARY KEY (agent_id, tools)
) STRICT, WITHOUT ROWID;

CREATE TABLE confidence_calibration (
    id                  TEXT PRIMARY KEY,
    agent_type          TEXT NOT NULL,
    confidence_reported REAL NOT NULL,
    confidence_actual   REAL NOT NULL,
    context_size        INTEGER,
    outcome             TEXT,
    runs                INTEGER NOT NULL DEFAULT 1
);

CREATE TABLE run_edits (
    agent_id TEXT NOT NULL REFERENCES agents ON DELETE CASCADE,
    path     TEXT NOT NULL,
    first_at INTEGER NOT NULL,
    last_at  INTEGER NOT NULL,
    PRIMARY KEY (agent_id, path)
) STRICT, WITHOUT ROWID;

CREATE INDEX run_edits_by_path ON run_edits (path);

CREATE TABLE run_commits (
    agent_id TEXT NOT NULL REFERENCES agents ON DELETE CASCADE,
    hash     TEXT NOT NULL, -- as git printed it, so usually short
    PRIMARY KEY (agent_id, hash)
) STRICT, WITHOUT ROWID;

CREATE INDEX run_commits_by_hash ON run_commits (substr(hash, 1, 7));

CREATE TABLE passage_vectors (
    passage   INTEGER PRIMARY KEY, -- a row of passages
    embedding BLOB NOT NULL
) STRICT;

-- Single values, such as which model made the vectors.
CREATE TABLE marks (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
