-- +goose Up
-- Whose a paid call is. It is NULL for work outside any repository, and where that can no longer be told.
ALTER TABLE model_calls ADD COLUMN repository_id TEXT REFERENCES repositories ON DELETE CASCADE;

-- An earlier call goes to the card that the same model made next: of its commit, or within the hour of work that has none.
UPDATE model_calls SET repository_id = (
    SELECT e.repository_id FROM evaluations e
    WHERE e.id IN (SELECT id FROM evaluations WHERE engine LIKE '%/%')
        AND e.engine = model_calls.engine
        AND e.evaluated_at >= model_calls.called_at - 3600
        AND (e.target = model_calls.subject OR e.origin != 'commit' AND e.evaluated_at <= model_calls.called_at + 3600)
    ORDER BY e.target = model_calls.subject DESC, e.evaluated_at < model_calls.called_at, e.evaluated_at
    LIMIT 1
)
WHERE subject != 'okr';
