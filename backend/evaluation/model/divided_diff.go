package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/llm/budget"
)

// piece is a run of one file's diff, small enough to be handed out whole.
type piece struct {
	file  *facts.File
	lines []change.HunkLine
	// name says where it is, and text is what a prompt shows.
	name, text string
	changed    int
}

// dividedDiff is a change, cut up and dealt out to the panel.
type dividedDiff struct {
	pieces []*piece
	// core goes to everyone. shares divides the rest.
	core   []*piece
	shares map[card.Role][]*piece
}

// asData fences text from the repository, which cannot close the fence itself.
func asData(title, content string) string {
	content = strings.ReplaceAll(secrets.MaskLines(title+"\n"+content), "DATA>>>", "DATA> > >")
	return "\n<<<DATA\n" + strings.TrimRight(content, "\n") + "\nDATA>>>\n"
}

// cut orders the counted files by how much review they need, and cuts their hunks into pieces of about the given size.
func cut(measured *facts.Change, pieceTokens int) []*piece {
	files := slices.DeleteFunc(slices.Clone(measured.Files), func(f *facts.File) bool { return !f.Counted() })
	rank := func(f *facts.File) int {
		if len(f.After.Changed) == 0 && (len(f.Before.Changed) == 0 || f.Status == change.Deleted) {
			return 9 // only moved, reformatted or deleted
		}
		return slices.Index([]facts.Kind{facts.Source, facts.Test, facts.Config, facts.Docs}, f.Kind)
	}
	slices.SortStableFunc(files, func(a, b *facts.File) int { return rank(a) - rank(b) })
	var pieces []*piece
	for _, file := range files {
		current, body := &piece{file: file}, strings.Builder{}
		finish := func() {
			if len(current.lines) > 0 {
				first := current.lines[0]
				current.name = fmt.Sprintf("%s:%d", file.Path, cmp.Or(first.New, first.Old))
				current.text = asData(fmt.Sprintf("File %s (%s, %s)", file.Path, file.Kind, file.Status), body.String())
				pieces = append(pieces, current)
			}
			current = &piece{file: file}
			body.Reset()
		}
		for _, hunk := range file.SafeHunks() {
			for _, line := range hunk.Lines {
				if body.Len() >= 4*pieceTokens {
					finish()
				}
				fmt.Fprintf(&body, "%s%d %s\n", line.Op, cmp.Or(line.New, line.Old), line.Text)
				current.lines = append(current.lines, line)
				if line.Op != change.Keep {
					current.changed++
				}
			}
		}
		finish()
	}
	return pieces
}

// interests lists who would best read each kind of file.
var interests = map[facts.Kind][]card.Role{
	facts.Source: {card.Peer, card.Architect, card.Author}, facts.Test: {card.SDET},
	facts.Docs: {card.Analyst}, facts.Config: {card.Architect, card.Author},
}

// distribute gives everyone the same core. Each other piece goes to the least laden of those whose field it is,
// or to anyone once they are full. What nobody has room for is left to be dropped by the budget.
func distribute(pieces []*piece, seated []card.Role, coreTokens, roomTokens int) *dividedDiff {
	m := &dividedDiff{pieces: pieces, shares: map[card.Role][]*piece{}}
	used, load := 0, map[card.Role]int{}
	lightest := func(roles []card.Role) card.Role {
		return slices.MinFunc(roles, func(a, b card.Role) int { return load[a] - load[b] })
	}
	isSeated := func(role card.Role, _ int) bool { return slices.Contains(seated, role) }
	for len(pieces) > 0 && used+budget.Tokens(pieces[0].text) <= coreTokens {
		m.core = append(m.core, pieces[0])
		used += budget.Tokens(pieces[0].text)
		pieces = pieces[1:]
	}
	for _, p := range pieces {
		role, tokens := lightest(lo.CoalesceSliceOrEmpty(lo.Filter(interests[p.file.Kind], isSeated), seated)), budget.Tokens(p.text)
		if used+load[role]+tokens > roomTokens {
			role = lightest(seated)
		}
		m.shares[role], load[role] = append(m.shares[role], p), load[role]+tokens
	}
	return m
}

// measurements states the facts of a change, without any score or author.
func measurements(measured *facts.Change, listed int) string {
	var lines, functions []string
	for _, file := range measured.Files {
		added, deleted := file.Counts()
		lines = append(lines, fmt.Sprintf("%s: %s, %s, +%d -%d", file.Path, file.Kind, file.Status, added, deleted))
		for _, fn := range file.Functions {
			if after := fn.After; after != nil && !fn.InTests && after.Complexity > 3 {
				was := "new"
				if fn.Before != nil {
					was = fmt.Sprint("was ", fn.Before.Complexity)
				}
				functions = append(
					functions,
					fmt.Sprintf(
						"%s in %s: complexity %d (%s), nesting %d, %d lines",
						fn.Name,
						file.Path,
						after.Complexity,
						was,
						after.Nesting,
						after.Length,
					),
				)
			}
		}
	}
	if len(lines) > listed {
		lines = append(lines[:listed], "and "+text.Count(len(lines)-listed, "more file"))
	}
	for _, d := range measured.Documents {
		was := "new"
		if d.Before != nil {
			was = fmt.Sprintf("was %.0f", *d.Before.Score)
		}
		lines = append(
			lines,
			fmt.Sprintf("%s, a document of the type %s: scores %.0f of 100 for its sections (%s)", d.File.Path, *d.After.Type, *d.After.Score, was),
		)
	}
	written, removed := measured.Lines()
	tests := measured.Tests
	lines = append(
		append(lines, functions[:min(len(functions), listed/2)]...),
		fmt.Sprintf("Meaningful lines: %d written, %d removed. Net new branches: %d.", written, removed, tests.NewBranches()),
		fmt.Sprintf(
			"Tests: %d written or edited, %d deleted. Assertions: +%d -%d.",
			len(tests.Cases),
			len(tests.Deleted),
			tests.AssertionsAdded,
			tests.AssertionsRemoved,
		),
	)
	return strings.Join(lines, "\n")
}

// piecesBeyondCore lists the pieces that hold some findings, and that only their finders were shown.
func (m *dividedDiff) piecesBeyondCore(findings []card.Finding) []*piece {
	return lo.Filter(m.pieces[len(m.core):], func(p *piece, _ int) bool { return slices.ContainsFunc(findings, p.holds) })
}

func (p *piece) holds(finding card.Finding) bool {
	return p.file.Path == finding.File && slices.ContainsFunc(p.lines, func(line change.HunkLine) bool {
		return finding.Line == lo.Ternary(finding.Side == card.OldSide, line.Old, line.New)
	})
}
