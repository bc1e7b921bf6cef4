package codewave

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/base/stats"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/render/doc"
)

// Folder is what is written for one piece of work.
type Folder struct {
	// Key tells it from other work that has no commit.
	Key string
	// Cards are its evaluations by one engine, oldest first. The last goes into results.json.
	Cards                             []*card.Card
	HTML, Summary, Conversation, Diff []byte
}

// Writer adds to a tree, which may be one that CodeWave made. What the index and histories hold already is kept.
type Writer struct {
	Root string
	// HTML draws the pages that list the tree.
	HTML    func(doc.Document) ([]byte, error)
	entries []indexEntry
}

// Writable reports whether a card has a place in the tree. One with no review would
// read as a convergence of 0 to scripts, since jq orders null below every number.
func Writable(reportCard *card.Card) bool {
	return reportCard.Status == card.Evaluated || reportCard.Status == card.Partial
}

// convergenceOf is 1 where no two reviewers scored the same pillar. Nobody disagreed, and scripts on the tree expect a number.
func convergenceOf(reportCard *card.Card) *float64 {
	return cmp.Or(reportCard.ConvergenceScore, new(1.0))
}

// Add writes one folder.
func (w *Writer) Add(folder Folder) error {
	card := folder.Cards[len(folder.Cards)-1]
	latest := resultsOf(card)
	name, previous, err := w.folderFor(card, folder.Key)
	if err != nil {
		return err
	}
	path := filepath.Join(w.Root, name)
	var kept []map[string]any
	if err := readExisting(filepath.Join(path, historyFile), &kept); err != nil {
		return err
	}
	history := mergeHistory(kept, folder.Cards)
	contents := map[string][]byte{
		"report.html": folder.HTML, "report-enhanced.html": folder.HTML, "summary.txt": folder.Summary,
		"conversation.md": folder.Conversation, "commit.diff": folder.Diff,
	}
	if previous != nil && previous.Engine == "" {
		for _, theirs := range []string{resultsFile, "report-enhanced.html", "conversation.md"} {
			if err := keepAside(filepath.Join(path, theirs)); err != nil {
				return err
			}
		}
	}
	for file, value := range map[string]any{resultsFile: latest, historyFile: history} {
		contents[file], err = text.MarshalJSON(value, true)
		if err != nil {
			return err
		}
	}
	if err := files.WriteAll(path, contents); err != nil {
		return err
	}
	w.entries = append(w.entries, indexEntry{name, latest.Metadata, latest.Timestamp, len(history), latest.Metrics})
	return nil
}

// keepAside copies a file of CodeWave's, if it is there, before one of ours takes its name.
func keepAside(path string) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return files.Write(strings.TrimSuffix(path, filepath.Ext(path))+".codewave"+filepath.Ext(path), data)
}

// folderFor takes more digits where eight are another commit's.
func (w *Writer) folderFor(card *card.Card, key string) (name string, previous *results, err error) {
	names := []string{files.Name(string(card.Origin), change.ShortHash(cmp.Or(card.Head, key[strings.LastIndexByte(key, ':')+1:])))}
	if card.Commit != nil {
		names = []string{change.ShortHash(*card.Commit), *card.Commit}
	}
	for _, name = range names {
		previous = nil
		err = readExisting(filepath.Join(w.Root, name, resultsFile), &previous)
		if err != nil || previous == nil || card.Commit == nil || !hexHash.MatchString(previous.Metadata.CommitHash) ||
			strings.HasPrefix(*card.Commit, previous.Metadata.CommitHash) {
			break
		}
	}
	return name, previous, err
}

// Close brings the index up to date with the folders that were added.
func (w *Writer) Close() error {
	if len(w.entries) == 0 {
		return nil
	}
	path := filepath.Join(w.Root, indexFile)
	var kept []json.RawMessage
	if err := readExisting(path, &kept); err != nil {
		return err
	}
	index, written := make([]any, 0, len(kept)+len(w.entries)), map[string]bool{}
	for _, entry := range w.entries {
		index, written[entry.Directory] = append(index, entry), true
	}
	for _, raw := range kept {
		var entry struct{ Directory string }
		if json.Unmarshal(raw, &entry) != nil || !written[entry.Directory] {
			index = append(index, raw)
		}
	}
	data, err := text.MarshalJSON(index, true)
	if err != nil {
		return err
	}
	if err := files.Write(path, data); err != nil {
		return err
	}
	return w.writePages(data)
}

func readExisting(path string, into any) error {
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return nil //nolint:nilerr // the write that follows says what is wrong with the folder
	}
	if err := readJSON(path, into); err != nil {
		return fault.New(fault.Invalid, "%w. The file was left as it is; mend or remove it", err)
	}
	return nil
}

func mergeHistory(kept []map[string]any, cards []*card.Card) (history []any) {
	for _, entry := range kept {
		if entry != nil && !slices.ContainsFunc(cards, func(reportCard *card.Card) bool {
			return entry["timestamp"] == timestamp(reportCard.EvaluatedAt) && cmp.Or(entry["engine"], any(card.Imported)) == reportCard.Engine
		}) {
			entry["evaluationNumber"], history = len(history)+1, append(history, entry)
		}
	}
	for _, card := range cards {
		history = append(history, run{
			timestamp(card.EvaluatedAt), string(card.Origin), len(history) + 1, cardMetrics(card),
			spending{tokensOf(card.Tokens), card.Tokens.TotalCost}, convergenceOf(card), card.Engine,
		})
	}
	return history
}

func tokensOf(t card.Tokens) tokens {
	return tokens{t.InputTokens, t.OutputTokens, t.InputTokens + t.OutputTokens}
}

func metricsOf(values card.Metrics) metrics {
	m := metrics{}
	for _, metric := range card.AllMetrics {
		m[string(metric)] = values.Value(metric)
	}
	return m
}

func cardMetrics(card *card.Card) metrics {
	m := metricsOf(card.Metrics.Metrics)
	m[scoreKey] = card.Metrics.CommitScore
	return m
}

func resultsOf(card *card.Card) results {
	r := results{
		Timestamp:         timestamp(card.EvaluatedAt),
		DeveloperOverview: card.DeveloperOverview,
		Agents:            []agent{},
		Metadata: metadata{
			CommitAuthor:  card.Author.Name,
			CommitDate:    card.Date.Format(time.RFC3339),
			CommitMessage: card.Subject,
			Source:        string(card.Origin),
		},
		Engine:           card.Engine,
		Recommendation:   card.Recommendation,
		Metrics:          cardMetrics(card),
		ConvergenceScore: convergenceOf(card),
		Findings:         card.Findings,
		CloseRead:        card.CloseRead,
		Label:            card.Label,
	}
	if card.Commit != nil {
		r.Metadata.CommitHash = *card.Commit
	}
	for _, round := range card.Rounds {
		r.Examinations = append(r.Examinations, round.Examinations...)
		for _, answer := range round.Assessments {
			r.Agents = append(r.Agents, agentOf(card, round.Number, answer))
		}
	}
	return r
}

func agentOf(reportCard *card.Card, round int, answer card.Assessment) agent {
	a := agent{
		Summary: answer.Summary, Details: answer.Details, Metrics: metricsOf(answer.Metrics), Concerns: append([]string{}, answer.Concerns...),
		InternalIterations: 1, AgentName: answer.AgentRole.Name(), AgentRole: string(answer.AgentRole), Round: round - 1,
	}
	for _, reason := range answer.Reasons {
		a.Details = strings.TrimSpace(fmt.Sprintf("%s\n%s: %s", a.Details, text.Capitalize(reason.Metric.Label()), reason.Text))
	}
	for _, finding := range reportCard.Findings {
		if finding.AgentRole == answer.AgentRole && finding.Severity != card.Info {
			a.Concerns = append(a.Concerns, finding.Message)
		}
	}
	if answer.Confidence != nil {
		a.ClarityScore = new(stats.Round(100**answer.Confidence, 0))
	}
	if reportCard.Model != nil {
		sum := card.NoTokens()
		for _, call := range reportCard.Model.Calls {
			if call.AgentName == a.AgentName && call.Round == round {
				sum.Add(call.Tokens)
			}
		}
		a.TokenUsage = tokensOf(sum)
	}
	return a
}
