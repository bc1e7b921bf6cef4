package facts

import (
	"slices"

	"quorum/backend/evaluation/syntax"
)

// changedStatements lists, in order, the statements whose own words are on a changed line.
func changedStatements(side Side) []*syntax.Statement {
	var indexes []int
	for _, line := range side.Changed {
		if side.Kinds[line] != syntax.Code {
			continue
		}
		if around := side.StatementAround(line); around >= 0 {
			indexes = append(indexes, around)
		}
		first, end := side.StatementRange(line, line)
		for index := first; index < end; index++ {
			indexes = append(indexes, index)
		}
	}
	slices.Sort(indexes)
	indexes = slices.Compact(indexes)
	statements := make([]*syntax.Statement, len(indexes))
	for i, index := range indexes {
		statements[i] = side.Statement(index)
	}
	return statements
}

// findStatements fills in each side's Statements.
// A statement that both sides have, word for word, only shared a line with a change or was wrapped anew, and is left out.
func findStatements(file *File) {
	before, after := changedStatements(file.Before), changedStatements(file.After)
	file.Before.Statements = without(file.Before, before, file.After, after)
	file.After.Statements = without(file.After, after, file.Before, before)
}

// without drops from some statements those that the other side has in a function of the same name.
func without(side Side, statements []*syntax.Statement, otherSide Side, others []*syntax.Statement) []*syntax.Statement {
	if len(statements) == 0 || len(others) == 0 {
		return statements
	}
	type key struct{ function, text string }
	keyOf := func(in Side, s *syntax.Statement) key {
		if function := s.Function(); function >= 0 {
			return key{in.Functions[function].Name, s.Text}
		}
		return key{"", s.Text}
	}
	counts := make(map[key]int, len(others))
	for _, other := range others {
		counts[keyOf(otherSide, other)]++
	}
	return slices.DeleteFunc(slices.Clone(statements), func(s *syntax.Statement) bool {
		k := keyOf(side, s)
		counts[k]--
		return counts[k] >= 0
	})
}

// StatementsBetween returns the changed statements that start on the lines from first to last.
func (s Side) StatementsBetween(first, last int) []*syntax.Statement {
	byLine := func(statement *syntax.Statement, line int) int { return statement.Line - line }
	from, _ := slices.BinarySearchFunc(s.Statements, first, byLine)
	to, _ := slices.BinarySearchFunc(s.Statements, last+1, byLine)
	return s.Statements[from:max(from, to)]
}
