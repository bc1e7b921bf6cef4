package closeread

import (
	"fmt"
	"strconv"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/base/text"
	"quorum/backend/change"
)

// threshold is a number that a check holds the code to. Its match has two groups, the name and the number.
type threshold struct {
	match *regex.Regex
	// near must match the file's path or the setting's surroundings.
	near *regex.Regex
	// isCeiling is set where a higher number is the softer one.
	isCeiling bool
}

const amount = `(?:≔|[\s(]+|)(\d+(?:\.\d+)?)`

var (
	thresholdWords = setOf(`under minimum min coverage lines branches functions statements line branch target threshold level
		warnings complexity violations errors approving`)
	thresholds = []threshold{
		{match: loose(`((?:cov-)?fail[-_]under(?:-lines)?|min(?:imum)?[-_]?coverage|coverage[-_]?(?:min(?:imum)?|threshold))` + amount)},
		{match: loose(`\b(lines?|branch(?:es)?|functions|statements|minimum|target)` + amount), near: loose(`cov|threshold|nyc|c8|
			jacoco|<limit|limit \{`)},
		{match: loose(`\b(threshold)` + amount), near: loose(`coverlet|csproj|\.props|testcoverage`)},
		{match: loose(`(required_approving_review_count)` + amount)},
		{match: loose(`\b(level)` + amount), near: loose(`phpstan`)},
		{match: loose(`\b(threshold)` + amount), near: loose(`codecov`), isCeiling: true},
		{match: loose(`\b(max[-_]?(?:warnings|errors|complexity|allowed_?violations)|errorLevel)` + amount), isCeiling: true},
	}
)

// limit is a threshold as one version of a file sets it.
type limit struct {
	*piece
	name, written string
	value         float64
	isCeiling     bool
}

func easedThresholds(r *reading) []spot {
	var spots []spot
	for _, file := range r.files {
		if !file.is(tooling|pipeline|script) || file.Status == change.Added || file.Status == change.Deleted {
			continue
		}
		before := file.before.limits()
		if len(before) == 0 {
			continue
		}
		after := map[string][]limit{}
		for _, now := range file.after.limits() {
			after[now.name] = append(after[now.name], now)
		}
		for _, was := range before {
			if len(after[was.name]) == 0 {
				spots = append(spots, r.droppedLimit(was)...)
				continue
			}
			now := after[was.name][0]
			after[was.name] = after[was.name][1:]
			if now.value != was.value && now.value > was.value == was.isCeiling {
				spots = append(spots, now.spot(fmt.Sprintf("%s in %s goes from %s to %s", quote(now.name), text.FileName(file.Path),
					was.written, now.written)))
			}
		}
	}
	return spots
}

// droppedLimit reports a threshold that is gone, unless the change writes its number somewhere else.
func (r *reading) droppedLimit(was limit) []spot {
	for _, file := range r.files {
		for _, p := range file.after.pieces {
			if file.is(tooling|pipeline|script) && strings.Contains(p.text, was.written) && thresholdWords.occursIn(p.text) {
				return nil
			}
		}
	}
	isOff := was.value == 0 && !was.isCeiling
	if isOff || strings.Contains(was.file.New.Text, was.name) ||
		!containsAny(strings.ToLower(was.name), "under", "coverage", "warnings") {
		return nil
	}
	return []spot{was.spot(fmt.Sprintf("%s, which was %s, is removed from %s", quote(was.name), was.written,
		text.FileName(was.file.Path)))}
}

func (v *version) limits() []limit {
	var limits []limit
	for _, p := range v.pieces {
		if !thresholdWords.occursIn(p.text) {
			continue
		}
		for _, t := range thresholds {
			for _, found := range t.match.FindAllStringSubmatch(p.text, -1) {
				value, err := strconv.ParseFloat(found[2], 64)
				if err == nil && (t.near == nil || t.near.MatchString(v.file.Path+"\n"+p.surroundings())) {
					limits = append(limits, limit{piece: p, name: found[1], written: found[2], value: value, isCeiling: t.isCeiling})
				}
			}
		}
	}
	return limits
}
