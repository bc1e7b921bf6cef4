package closeread

import (
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"quorum/backend/base/regex"
)

// boundedType matches the SQL types that a wider one can be narrowed to.
const boundedType = `n?(?:var)?char(?:acter(?:\s+varying)?)? \(\d+\)|(?:numeric|decimal) \(\d+(?:, \d+)?\)|(?:tiny|small)?int(?:eger)?\b`

var (
	number       = regex.New(`\d+`)
	statedBefore = loose(`(?:existing_type=[\w.]+\((?:length=)?|oldMaxLength:)(\d+)|existing_type=[\w.]*(text)`)
	// digits is how many of them a type holds.
	digits = map[string]int{"tinyint": 3, "smallint": 5, "int": 10, "integer": 10, "bigint": 19, "text": math.MaxInt,
		"textfield": math.MaxInt}
)

func sizeOf(columnType string) int {
	size, err := strconv.Atoi(number.FindString(columnType))
	if err != nil {
		return digits[strings.ToLower(columnType)]
	}
	return size
}

// narrows compares a column's new size with its former one. If that is unknown, only a small size is worth a look.
func narrows(r *reading, m match) bool {
	const small = 100
	if !isUpHalf(r, m) {
		return false
	}
	former := formerSize(r, m)
	return sizeOf(m.groups[2]) < former || former == 0 && sizeOf(m.groups[2]) <= small
}

// narrowsKnownSize is for a tool that repeats a column's size whatever else it alters.
func narrowsKnownSize(r *reading, m match) bool {
	return isUpHalf(r, m) && sizeOf(m.groups[2]) < formerSize(r, m)
}

// formerSize looks in the statement itself, then in the schema and the earlier migrations, latest first. It is 0 if none says.
func formerSize(r *reading, m match) int {
	const mostFiles = 150
	stated := statedBefore.FindStringSubmatch(m.text)
	if stated != nil {
		return sizeOf(stated[1] + stated[2])
	}
	column := bareName(m.groups[1])
	declared := loose(`\b` + regexp.QuoteMeta(column) + `\b["'\x60\]]?(?:[\s,]+(?:type\s+|field=)?(?:models\.|:)?(text|textfield|bigint|
		smallint|integer|int)\b|
		(?:[^\n]{0,60}?|,\s+(?:field=)?models\.\w+\([^()]*?)(?:char\(|varying\(|numeric\(|decimal\(|max_length=|limit: |
		String\((?:length=)?)(\d+)|, (\d+)\))`)
	home := path.Dir(m.file.Path)
	earlier := r.FindPaths(func(folder, name string) bool {
		isNear := folder == home || path.Dir(folder) == path.Dir(home) && name == path.Base(m.file.Path)
		return isNear && path.Join(folder, name) < m.file.Path
	})
	slices.Sort(earlier)
	earlier = append(earlier[max(0, len(earlier)-mostFiles):], path.Join(home, "../schema.rb"), path.Join(home, "../schema.sql"))
	for _, file := range slices.Backward(earlier) {
		if !r.SeesRepository() {
			break
		}
		content := r.Change.Change.BaseTree.Read(file)
		if content == nil || !strings.Contains(content.Text, column) {
			continue
		}
		found := declared.FindStringSubmatch(content.Text)
		if found != nil {
			return sizeOf(found[1] + found[2] + found[3])
		}
	}
	return 0
}
