package facts

import (
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/evaluation/syntax"
)

// Rename is an identifier that became another wherever the change touches it.
type Rename struct{ From, To string }

// Renames lists what a change renames, if it does nothing else to code.
func (c *Change) Renames() []Rename {
	renames, _ := findRenames(c.Select((*File).IsCode))
	return renames
}

func onlyRenames(_ *Change, code []*File) bool {
	_, isAll := findRenames(code)
	return isAll
}

// findRenames needs each old name to be declared in what changed. Otherwise "<" could become ">", or "md5" "sha1", and pass for a rename.
func findRenames(code []*File) (renames []Rename, isAll bool) {
	const most = 12
	declared := set{}
	for _, file := range code {
		before, after := file.Before.OwnStatements(), file.After.OwnStatements()
		if len(before) != len(after) || !file.After.Language.Structural() {
			return nil, false
		}
		for i := range after {
			pairs, alike := renamedWords(before[i], after[i])
			if !alike {
				return nil, false
			}
			for _, pair := range pairs {
				declared[pair.From] = declared[pair.From] || isRenamedAt(file, before[i], pair)
				if !slices.Contains(renames, pair) {
					renames = append(renames, pair)
				}
			}
			if len(renames) > most {
				return nil, false
			}
		}
	}
	for i, rename := range renames {
		clashes := slices.ContainsFunc(renames[:i], func(other Rename) bool { return other.From == rename.From || other.From == rename.To })
		if clashes || !declared[rename.From] {
			return nil, false
		}
	}
	return renames, len(renames) > 0
}

// renamedWords lists the identifiers in which two statements differ, if they differ in nothing else.
func renamedWords(before, after *syntax.Statement) (pairs []Rename, alike bool) {
	if !slices.Equal(before.Strings(), after.Strings()) {
		return nil, false
	}
	old, now := splitAtWords(before.Code), splitAtWords(after.Code)
	if len(old) != len(now) {
		return nil, false
	}
	for i := range now {
		isName := i%2 == 1 && old[i][0] > '9' && now[i][0] > '9'
		if old[i] != now[i] && !isName {
			return nil, false
		}
		if old[i] != now[i] {
			pairs = append(pairs, Rename{old[i], now[i]})
		}
	}
	return pairs, true
}

// splitAtWords gives the text between words at even places, and the words at odd ones.
func splitAtWords(code string) []string {
	var parts []string
	at := 0
	for word, rest := range syntax.Words(code) {
		end := len(code) - len(rest)
		parts = append(parts, code[at:end-len(word)], word)
		at = end
	}
	return append(parts, code[at:])
}

var assignsName = regex.New(`^(?:,\w+)*(?::[^=]*)?=[^=]`)

// isRenamedAt reports whether a statement declares the old name, and that name is gone from where it was known.
func isRenamedAt(file *File, s *syntax.Statement, rename Rename) bool {
	name := rename.From
	isType := slices.ContainsFunc(
		file.Before.Types,
		func(t syntax.Type) bool { return t.Name == name && t.Line >= s.Line && t.Line <= s.LastLine },
	)
	function := s.Function()
	if isType || function >= 0 && file.Before.Functions[function].Name == name && file.Before.Functions[function].Start <= s.LastLine {
		return !file.Before.Mentions(rename.To) || !file.After.Mentions(name)
	}
	declares := false
	for word, rest := range syntax.Words(s.Code) {
		isMember := strings.HasSuffix(s.Code[:len(s.Code)-len(rest)-len(word)], ".") && s.Keyword() != "self" && s.Keyword() != "this"
		isParameter := function >= 0 && file.Before.Functions[function].Start == s.Line && rest != "" &&
			strings.ContainsRune(",):= ", rune(rest[0]))
		declares = declares ||
			word == name && !isMember && (isParameter || assignsName.MatchString(rest) && !strings.Contains(s.Code[:len(s.Code)-len(rest)], "("))
	}
	return declares && isUsedTwice(file, name) && !wasTaken(file, s, rename)
}

// isUsedTwice keeps a setting or a key, which is assigned once and read elsewhere, from passing for a variable.
func isUsedTwice(file *File, name string) bool {
	uses := 0
	for _, s := range file.Before.Statements {
		if syntax.HasWord(s.Code, name) {
			uses++
		}
	}
	return uses >= 2
}

// wasTaken reports whether the new name was already in use in a statement's function, or in its file if it is in none.
func wasTaken(file *File, s *syntax.Statement, rename Rename) bool {
	if s.Function() < 0 {
		return file.Before.Mentions(rename.To)
	}
	fn := file.Before.Functions[s.Function()]
	for line := fn.Start; line <= fn.End; line++ {
		if syntax.HasWord(file.Before.Code(line), rename.To) {
			return true
		}
	}
	return false
}
