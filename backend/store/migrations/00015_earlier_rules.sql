-- +goose Up
-- Figures leave out the built-in cards of earlier rules. There are usually none, and this says so at once.
CREATE INDEX builtin_by_rules ON evaluations (rule_version) WHERE engine = 'builtin';
