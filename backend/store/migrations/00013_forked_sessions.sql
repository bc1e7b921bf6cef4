-- +goose Up
-- The calls at which a fork of a transcript could start.
CREATE TABLE transcript_openings (
    key    INTEGER NOT NULL,
    source TEXT NOT NULL REFERENCES transcript_sources ON DELETE CASCADE,
    PRIMARY KEY (key, source)
) STRICT, WITHOUT ROWID;

CREATE INDEX transcript_openings_by_source ON transcript_openings (source);
CREATE INDEX agents_by_origin ON agents (run ->> 'forkedFrom') WHERE run ->> 'forkedFrom' != '';
CREATE INDEX transcript_sources_by_edition ON transcript_sources (coalesce(progress ->> 'edition', 1));

-- The uses in which every call but the last succeeded.
ALTER TABLE run_sequences ADD COLUMN reached INTEGER NOT NULL DEFAULT 0;
