package closeread

import (
	"slices"
	"sort"

	"github.com/samber/lo"

	"quorum/backend/base/linediff"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// reading is a change, cut into the pieces that it touched.
type reading struct {
	*facts.Change
	files []*editedFile
}

type editedFile struct {
	*facts.File
	class         class
	before, after *version
}

// version is one side of an edited file.
type version struct {
	facts.Side
	file   *editedFile
	old    bool
	pieces []*piece
	// outline is made when it is first needed.
	outline *syntax.Outline
}

func read(measured *facts.Change) *reading {
	// So many new migrations at once are a history that is imported or moved, and have all run long ago.
	const mostMigrations = 20
	isNewMigration := func(file *facts.File) bool { return file.Status == change.Added && migrationWords.occursIn(file.Path) }
	importsMigrations := lo.CountBy(measured.Files, isNewMigration) > mostMigrations
	r := &reading{Change: measured}
	for _, file := range measured.Files {
		f := &editedFile{File: file, class: classify(file)}
		if f.class == 0 || len(file.Edits) == 0 || importsMigrations && isNewMigration(file) {
			continue
		}
		f.before, f.after = &version{Side: file.Before, file: f, old: true}, &version{Side: file.After, file: f}
		for _, v := range f.versions() {
			if !file.Counted() {
				v.measure()
			}
		}
		for _, v := range f.versions() {
			v.pieces = v.cut()
		}
		r.files = append(r.files, f)
	}
	return r
}

func (f *editedFile) is(classes class) bool { return f.class&classes != 0 }

func (f *editedFile) versions() [2]*version { return [2]*version{f.before, f.after} }

func (v *version) other() *version {
	if v.old {
		return v.file.after
	}
	return v.file.before
}

// extent is the lines [start, end) that an edit has in this version.
func (v *version) extent(edit linediff.Edit) (start, end int) {
	if v.old {
		return edit.OldStart, edit.OldEnd
	}
	return edit.NewStart, edit.NewEnd
}

// measure reads a migration that a tool drafted. It counts as no one's work, so it comes unread, and it runs all the same.
func (v *version) measure() {
	content := v.file.New
	if v.old {
		content = v.file.Old
	}
	v.Side = facts.Side{File: syntax.Analyze(content, syntax.ForPath(v.file.Path))}
	for _, edit := range v.file.Edits {
		start, end := v.extent(edit)
		v.Statements = slices.AppendSeq(v.Statements, v.StatementsIn(start, end-1))
		for line := start; line < end; line++ {
			v.Changed = append(v.Changed, line)
		}
	}
}

// editAt indexes the first edit that ends after a line.
func (v *version) editAt(line int) int {
	return sort.Search(len(v.file.Edits), func(i int) bool {
		_, end := v.extent(v.file.Edits[i])
		return end > line
	})
}

// across maps a line to the other version. For a line that an edit wrote, it gives the start of that edit there.
func (v *version) across(line int) (there int, kept bool) {
	at := v.editAt(line)
	if at == len(v.file.Edits) {
		return line + len(v.other().Lines) - len(v.Lines), true
	}
	start, _ := v.extent(v.file.Edits[at])
	otherStart, _ := v.other().extent(v.file.Edits[at])
	if line >= start {
		return otherStart, false
	}
	return line + otherStart - start, true
}

func (v *version) cut() []*piece {
	switch {
	case v.file.is(sql):
		return v.sqlStatements()
	case v.file.is(code | tests):
		return v.touchedStatements()
	}
	return v.lines(v.Changed)
}

// touchedStatements adds to the changed statements those that only gained or lost a line, which the other version alone shows as changed.
func (v *version) touchedStatements() []*piece {
	const longestStatement = 3900
	statements := slices.Clone(v.Statements)
	for _, changed := range v.other().Statements {
		for line := changed.Line; line <= changed.LastLine && changed.Line < changed.LastLine; line++ {
			there, kept := v.other().across(line)
			if !kept || there >= len(v.Lines) {
				continue
			}
			twin := v.Statement(v.StatementAround(there))
			if twin != nil && twin.Text != changed.Text && there <= twin.LastLine {
				statements = append(statements, twin)
			}
			break
		}
	}
	slices.SortFunc(statements, func(a, b *syntax.Statement) int { return a.Index() - b.Index() })
	statements = slices.CompactFunc(statements, func(a, b *syntax.Statement) bool { return a.Index() == b.Index() })
	pieces := make([]*piece, 0, len(statements))
	for _, statement := range statements {
		if len(statement.Text) > longestStatement {
			// Its spelling is cut off, so its lines say more.
			pieces = append(pieces, v.lines(v.ChangedIn(statement.Line, statement.LastLine))...)
			continue
		}
		pieces = append(pieces, v.pieceOf(statement))
	}
	return pieces
}

func (v *version) pieceOf(statement *syntax.Statement) *piece {
	return &piece{version: v, text: statement.Text, line: statement.Line, lastLine: statement.LastLine, statement: statement}
}

// lines makes a piece of each line. An item of a list reads as if it stood beside its key.
func (v *version) lines(numbers []int) []*piece {
	const longestLine, mostLines = 1000, 5000
	var pieces []*piece
	for _, line := range numbers[:min(len(numbers), mostLines)] {
		written := v.Uncommented(line)
		if written == "" || len(written) > longestLine {
			continue
		}
		if v.file.is(settings) && isListItem(written) {
			written = v.withKey(line, written)
		}
		pieces = append(pieces, &piece{version: v, text: written, line: line, lastLine: line})
	}
	return pieces
}
