-- +goose Up
-- The stored card's, so that a list can show and filter them without opening its cards.
ALTER TABLE evaluations ADD COLUMN close_reads TEXT NOT NULL DEFAULT ''; -- the reasons, with a comma between
ALTER TABLE evaluations ADD COLUMN label TEXT NOT NULL DEFAULT '';

-- Finds the riskiest changes without reading every row.
CREATE INDEX changes_by_risk ON evaluations (repository_id, risk, target) WHERE origin IN ('commit', 'change');
