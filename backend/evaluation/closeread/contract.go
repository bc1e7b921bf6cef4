package closeread

import (
	"strings"

	"quorum/backend/change"
)

const renamesColumn = "{file} renames the column {1} to {2}"

// renamePatterns are the breaks that a migration makes. The others are in the change's surface.
var renamePatterns = []pattern{
	{
		in: anySQL, words: "rename", inStrings: true, only: renamesForGood,
		match: loose(`\bRENAME\s+(?:COLUMN\s+)?` + sqlName + `\s+TO\s+` + sqlName),
		near:  loose(`ALTER\s+TABLE`),
		says:  renamesColumn,
	},
	{
		in: anySQL, words: "rename", inStrings: true, only: renamesForGood,
		match: loose(`\bALTER\s+TABLE\s+` + sqlName + `\s+RENAME\s+TO\s+` + sqlName),
		says:  "{file} renames the table {1} to {2}",
	},
	{
		in: migration, words: "rename", only: renamesForGood,
		match: loose(`\brename_?column\(? (?:[:"']\w+["']?, )?[:"'](\w+)["']?, [:"'](\w+)`),
		says:  renamesColumn,
	},
	{
		in: migration, words: "rename", only: renamesForGood,
		match: loose(`\bt\.rename\(? :(\w+), :(\w+)`),
		says:  renamesColumn,
	},
	{
		in: migration, words: "rename", only: renamesForGood,
		match: loose(`\bRenameColumn\(name:"(\w+)".*newName:"(\w+)"`),
		says:  renamesColumn,
	},
	{
		in: migration, words: "rename", only: renamesForGood,
		match: loose(`\bold_name=["'](\w+)["'],new_name=["'](\w+)`),
		near:  loose(`Rename(?:Field|Model)`),
		says:  "{file} renames {1} to {2} in the database",
	},
	{
		in: migration, words: "alter", only: renamesForGood,
		match: loose(`alter_column\((?:["']\w+["'],)?["'](\w+)["'].*new_column_name=["'](\w+)`),
		says:  renamesColumn,
	},
	{
		in: migration, words: "rename", only: renamesForGood,
		match: loose(`(?:\brename_?table|Schema::rename)` + firstName + nextName),
		says:  "{file} renames the table {1} to {2}",
	},
	{
		in: settings, words: "rename", only: renamesForGood,
		match: loose(`<renameColumn.*oldColumnName="(\w+)".*newColumnName="(\w+)"`),
		says:  renamesColumn,
	},
}

var standInWords = setOf("tmp temp new old backup bak")

// renamesForGood leaves out the renames by which a table or a column is rebuilt under its own name.
func renamesForGood(r *reading, m match) bool {
	from, to := bareName(m.groups[1]), bareName(m.groups[2])
	isRebuilt := standInWords.occursIn(from+" "+to) && (strings.Contains(from, to) || strings.Contains(to, from))
	return !isRebuilt && isUpHalf(r, m)
}

func brokenSurface(r *reading) []spot {
	var spots []spot
	said := set{}
	for _, broken := range r.BrokenSurface() {
		if broken.ReachesUsers() && !said[broken.Name] {
			said[broken.Name] = true
			spots = append(spots, spot{file: broken.File, line: broken.Line, old: broken.Status == change.Deleted,
				message: broken.Describe()})
		}
	}
	return spots
}
